#include "world.h"

namespace gatun {
namespace {

// Jolt is stable at 60 collision steps a second, so a longer step is divided.
constexpr float kCollisionStepsPerSecond = 60;

// Less than the half second in which a body falls asleep, so none wakes and sleeps unseen.
constexpr float kMaxStepSeconds = 0.25f;

uint scratchBytes(const gj_settings &settings) {
  return (1u << 20) + 1024u * settings.max_contacts + 256u * settings.max_bodies;
}

}  // namespace

World::World(const gj_settings &settings)
    : bodies(system, shapes, filter, settings.max_bodies),
      joints(system, bodies, settings.max_joints),
      filter(system, bodies, joints),
      columns(system, bodies),
      contacts(bodies, settings.max_contacts),
      sensors_(system, bodies, contacts),
      warmStarts_(bodies, joints),
      scratch_(scratchBytes(settings)),
      jobs_(cMaxPhysicsJobs) {
  // Jolt sizes its broad phase by the number of bodies. See Bodies::addCreated for the spare room.
  system.Init(2 * settings.max_bodies + 1024, 1, maxPairs(), max(settings.max_contacts, 4), layers, layers, layers);
  system.SetGravity(Vec3(settings.gravity_x, settings.gravity_y, settings.gravity_z));
}

// The bodies refer to the filter, which would otherwise be gone before them.
World::~World() {
  joints.restore({});
  bodies.restore(bodies.version(), {});
}

// Jolt's own suit bodies of a metre or so, under the Earth's gravity.
PhysicsSettings World::settingsFor(float collisionStepSeconds) const {
  PhysicsSettings settings;
  if (bodies.isVersion2()) return settings;
  // Jolt lets a body stay sunk by this much, which would bury a marble.
  settings.mPenetrationSlop = min(settings.mPenetrationSlop, max(bodies.smallestInnerRadius(), kMinSize) / 10);
  // Only a body at rest must not bounce, and that closes on its support by one step of gravity.
  settings.mMinVelocityForRestitution = Clamp(2 * system.GetGravity().Length() * collisionStepSeconds, 0.01f, settings.mMinVelocityForRestitution);
  return settings;
}

int32 World::step(const Table &bodyTable, const Table &jointTable, float seconds, gj_run *runs) {
  if (!(seconds > 0 && seconds <= kMaxStepSeconds)) {
    fail(GJ_BAD_INPUT, "A physics step of %g s is too long. Lower everyTicks, or raise the tick rate, to step at least 4 times a second.", seconds);
  }
  columns.read(bodyTable);
  joints.read(jointTable);
  columns.apply(seconds);
  joints.apply();
  joints.wakeJoinedTo(columns.jumped());

  columns.beforeStep();
  system.SetContactListener(contacts.beforeStep() ? &contacts : nullptr);
  int collisionSteps = max(1, int(ceil(seconds * kCollisionStepsPerSecond - 0.01f)));
  system.SetPhysicsSettings(settingsFor(seconds / collisionSteps));
  bool senses = !bodies.isVersion2() && bodies.hasSensor();
  if (senses) {
    sensors_.overlapStatic(columns.placed());
    system.AddStepListener(&sensors_);
  }
  bool hasJoints = !bodies.isVersion2() && joints.count() > 0;
  if (hasJoints) system.AddStepListener(&warmStarts_);
  EPhysicsUpdateError error = system.Update(seconds, collisionSteps, &scratch_, &jobs_);
  if (senses) system.RemoveStepListener(&sensors_);
  if (hasJoints) system.RemoveStepListener(&warmStarts_);
  if (error != EPhysicsUpdateError::None) {
    fail(GJ_OVER_LIMIT, "The bodies have too many contacts. Spread them out, or raise maxContacts (now %u).", contacts.limit());
  }
  int32 count = columns.collect(seconds, collisionSteps, runs);
  if (senses) sensors_.sweep();
  contacts.afterStep(columns);
  return count;
}

}  // namespace gatun
