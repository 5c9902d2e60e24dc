#include "body_columns.h"

#include <Jolt/Core/QuickSort.h>

namespace gatun {
namespace {

// A new pose that a kinematic body would need more speed to reach is taken for a teleport.
constexpr float kJumpSpeed = 500;

// In metres or radians a second. Less than this is the solver's noise.
constexpr float kSlowestCoasting = 1e-4f;

BodyDescription describe(const Columns &columns, uint32 row) {
  BodyDescription body;
  body.shape.kind = columns.at<uint8>(GJ_BODY_SHAPE, row);
  body.shape.geometry = columns.at<int32>(GJ_BODY_GEOMETRY, row);
  columns.read(GJ_BODY_HALF_SIZE, row, body.shape.halfSize);
  body.shape.radius = columns.at<float>(GJ_BODY_RADIUS, row);
  body.shape.halfLength = columns.at<float>(GJ_BODY_HALF_LENGTH, row);
  body.mass = columns.at<float>(GJ_BODY_MASS, row);
  body.friction = columns.at<float>(GJ_BODY_FRICTION, row);
  body.restitution = columns.at<float>(GJ_BODY_RESTITUTION, row);
  body.linearDamping = columns.at<float>(GJ_BODY_LINEAR_DAMPING, row);
  body.angularDamping = columns.at<float>(GJ_BODY_ANGULAR_DAMPING, row);
  body.layer = columns.at<int32>(GJ_BODY_LAYER, row);
  body.ignoredLayers = columns.at<uint32>(GJ_BODY_IGNORED_LAYERS, row);
  body.motion = columns.at<uint8>(GJ_BODY_MOTION, row);
  body.sensor = columns.at<uint8>(GJ_BODY_SENSOR, row);
  body.continuous = columns.at<uint8>(GJ_BODY_CONTINUOUS, row);
  body.reportsContacts = columns.at<uint8>(GJ_BODY_REPORTS_CONTACTS, row);
  return body;
}

template <size_t N>
bool isZero(const float (&values)[N]) {
  return std::all_of(values, values + N, [](float value) { return value == 0; });
}

// Jolt's own goes by the cosine, which rounds a slow turn to none.
Vec3 spinBetween(QuatArg from, QuatArg to, float seconds) {
  Quat turn = (to * from.Conjugated()).EnsureWPositive();
  float sine = turn.GetXYZ().Length();
  return sine > 0 ? turn.GetXYZ() * (2 * ATan2(sine, turn.GetW()) / sine / seconds) : Vec3::sZero();
}

bool isWithin(Vec3Arg vector, float limit) { return Vec3::sLessOrEqual(vector.Abs(), Vec3::sReplicate(limit)).TestAllXYZTrue(); }

bool isWithinLimits(Vec3Arg velocity, Vec3Arg spin) { return isWithin(velocity, kMaxSpeed) && isWithin(spin, kMaxSpin); }

bool isSteady(Vec3Arg velocity, Vec3Arg expected) {
  return velocity.LengthSq() > Square(kSlowestCoasting) && velocity.IsClose(expected, Square(1e-4f) * velocity.LengthSq());
}

}  // namespace

void BodyColumns::read(const Table &table) {
  if (table.rows() > bodies_.limit()) {
    fail(GJ_OVER_LIMIT, "The world has %llu bodies. Destroy some, or raise maxBodies (now %u).",
         (unsigned long long)table.rows(), bodies_.limit());
  }
  rows_.clear();
  edits_.clear();
  kept_.clear();
  kept_.resize(bodies_.slotCount(), false);
  for (int32 chunk = 0; chunk < table.chunks; chunk++) {
    Columns columns = table.chunk(chunk);
    if (!columns.has(GJ_BODY_POSE)) {
      Subject{"Body", columns.at<uint64>(GJ_TABLE_ENTITY, 0)}.refuse("has no place. Give the entity a BodyPose.");
    }
    for (uint32 row = 0; row < columns.rows(); row++) readRow(columns, chunk, row);
  }
}

void BodyColumns::readRow(const Columns &columns, int32 chunk, uint32 row) {
  Edit edit{};
  BodyRecord &wanted = edit.wanted;
  wanted.entity = columns.at<uint64>(GJ_TABLE_ENTITY, row);
  wanted.description = describe(columns, row);
  columns.read(GJ_BODY_POSE, row, wanted.pose);
  uint32 slot = bodies_.slotOf(wanted.entity);
  const BodyRecord *held = slot == Bodies::kNoSlot ? nullptr : &bodies_[slot].record;
  uint8 motion = wanted.description.motion;
  uint32 flags = 0;

  if (held != nullptr && sameBits(held->description, wanted.description)) {
    kept_[slot] = true;
    if (!sameBits(held->pose, wanted.pose)) flags |= kMove;
  } else {
    bodies_.check(wanted.description, wanted.entity);
    flags |= kCreate;
  }
  if (flags != 0) Subject{"BodyPose", wanted.entity}.requirePose(wanted.pose);

  if (columns.has(GJ_BODY_VELOCITY) && motion != GJ_STATIC) {
    columns.read(GJ_BODY_VELOCITY, row, wanted.velocity);
    flags |= kHasVelocity;
  } else if (held != nullptr && motion == GJ_DYNAMIC) {
    memcpy(wanted.velocity, held->velocity, sizeof wanted.velocity);
  }
  if (motion == GJ_KINEMATIC || (motion == GJ_DYNAMIC && (flags & kCreate || !sameBits(held->velocity, wanted.velocity)))) {
    Subject subject{"BodyVelocity", wanted.entity};
    subject.requireWithin("linear", wanted.velocity, 3, bodies_.isVersion2() ? kMaxPush : kMaxSpeed);
    subject.requireWithin("angular", wanted.velocity + 3, 3, bodies_.isVersion2() ? kMaxPush : kMaxSpin);
    flags |= kSetVelocity;
  }

  if (columns.has(GJ_BODY_FORCES)) {
    columns.read(GJ_BODY_FORCES, row, edit.forces);
    columns.read(GJ_BODY_IMPULSES, row, edit.impulses);
    if (!isZero(edit.impulses)) flags |= kClearImpulses;
    if (flags & kClearImpulses || !isZero(edit.forces)) {
      Subject{"BodyPush", wanted.entity}.requireWithin("a force", edit.forces, 6, kMaxPush);
      Subject{"BodyPush", wanted.entity}.requireWithin("an impulse", edit.impulses, 9, kMaxPush);
      if (motion == GJ_DYNAMIC) flags |= kPush;
    }
  }

  if (flags & (kCreate | kMove | kSetVelocity | kPush)) {
    edit.index = rows_.size();
    edits_.push_back(edit);
  }
  rows_.push_back({chunk, row, slot, flags});
}

void BodyColumns::apply(float seconds) {
  disturbed_.clear();
  jumped_.clear();
  placed_.clear();
  replaceBodies();
  BodyInterface &jolt = system_.GetBodyInterfaceNoLock();
  for (const Edit &edit : edits_) {
    const Row &row = rows_[edit.index];
    Slot &slot = bodies_[row.slot];
    BodyID id = slot.body->GetID();
    if (row.flags & kCreate) {
      jolt.ActivateBody(id);
      if (slot.body->IsStatic()) disturbed_.push_back(slot.body->GetWorldSpaceBounds());
    }
    if (row.flags & kSetVelocity) {
      jolt.SetLinearAndAngularVelocity(id, vectorAt(edit.wanted.velocity), vectorAt(edit.wanted.velocity + 3));
      memcpy(slot.record.velocity, edit.wanted.velocity, sizeof slot.record.velocity);
    }
    if (row.flags & kMove) move(edit, seconds);
    if (row.flags & kPush) push(edit, seconds);
    if (bodies_.isVersion2()) continue;
    if (slot.body->IsStatic()) {
      placed_.push_back(row.slot);
    } else if (row.flags & kMove || !isZero(edit.wanted.velocity)) {
      // This restarts the timer by which Jolt would take a slow body for one at rest, and stop it.
      jolt.ActivateBody(id);
    }
  }
  for (const AABox &bounds : disturbed_) bodies_.wakeAround(bounds);
  QuickSort(jumped_.begin(), jumped_.end());
}

// A body whose description changed is made again in its slot. A new one takes the lowest free slot.
void BodyColumns::replaceBodies() {
  // A sensor that is made again keeps its touches, and learns that one has ended only from a waking body.
  for (const Edit &edit : edits_) {
    const Row &row = rows_[edit.index];
    if (row.flags & kCreate && row.slot != Bodies::kNoSlot && bodies_[row.slot].body->IsSensor()) {
      disturbed_.push_back(bodies_[row.slot].body->GetWorldSpaceBounds());
    }
  }

  // Jolt's contact cache still names the bodies that leave now, so their successors need other ids.
  Array<uint8> sequences;
  for (uint32 slot = 0; slot < kept_.size(); slot++) {
    const Body *body = bodies_[slot].body;
    if (body == nullptr || kept_[slot]) continue;
    if (!body->IsSensor()) disturbed_.push_back(body->GetWorldSpaceBounds());
    sequences.resize(kept_.size(), 0);
    sequences[slot] = body->GetID().GetSequenceNumber() + 1;
    bodies_.remove(slot);
  }
  bodies_.destroyRemoved();

  for (const Edit &edit : edits_) {
    if (rows_[edit.index].slot != Bodies::kNoSlot) kept_[rows_[edit.index].slot] = true;
  }
  uint32 lowestFree = 0;
  for (Edit &edit : edits_) {
    Row &row = rows_[edit.index];
    if (!(row.flags & kCreate)) continue;
    if (row.slot == Bodies::kNoSlot) {
      while (lowestFree < kept_.size() && kept_[lowestFree]) lowestFree++;
      row.slot = lowestFree++;
    }
    edit.wanted.id = BodyID(row.slot, row.slot < sequences.size() ? sequences[row.slot] : 0).GetIndexAndSequenceNumber();
    bodies_.create(edit.wanted);
  }
  bodies_.addCreated();
}

void BodyColumns::move(const Edit &edit, float seconds) {
  BodyInterface &jolt = system_.GetBodyInterfaceNoLock();
  Slot &slot = bodies_[rows_[edit.index].slot];
  const Body &body = *slot.body;
  Vec3 position = vectorAt(edit.wanted.pose);
  Quat rotation = rotationAt(edit.wanted.pose + 3);
  memcpy(slot.record.pose, edit.wanted.pose, sizeof slot.record.pose);
  if (body.IsKinematic()) {
    if ((position - body.GetPosition()).Length() <= kJumpSpeed * seconds) {
      jolt.MoveKinematic(body.GetID(), position, rotation, seconds);
      if (!bodies_.isVersion2()) slot.body->SetAngularVelocityClamped(spinBetween(body.GetRotation(), rotation, seconds));
      return;
    }
    jolt.SetLinearAndAngularVelocity(body.GetID(), Vec3::sZero(), Vec3::sZero());
  }
  disturbed_.push_back(body.GetWorldSpaceBounds());
  jolt.SetPositionAndRotation(body.GetID(), position, rotation, EActivation::Activate);
  jumped_.push_back(slot.record.entity);
  disturbed_.push_back(body.GetWorldSpaceBounds());
}

void BodyColumns::push(const Edit &edit, float seconds) {
  Body &body = *bodies_[rows_[edit.index].slot].body;
  system_.GetBodyInterfaceNoLock().ActivateBody(body.GetID());
  body.AddForce(vectorAt(edit.forces));
  body.AddTorque(vectorAt(edit.forces + 3));
  Vec3 throughOrigin = vectorAt(edit.impulses + 6);
  Vec3 lever = -(body.GetRotation() * body.GetShape()->GetCenterOfMass());
  body.AddImpulse(vectorAt(edit.impulses) + throughOrigin);
  body.AddAngularImpulse(vectorAt(edit.impulses + 3) + lever.Cross(throughOrigin));
  if (bodies_.isVersion2()) return;

  Vec3 velocity = body.GetLinearVelocity(), spin = body.GetAngularVelocity();
  Vec3 gained = seconds * body.GetMotionProperties()->GetInverseMass() * body.GetAccumulatedForce();
  Vec3 spinGained = seconds * body.GetInverseInertia().Multiply3x3(body.GetAccumulatedTorque());
  if (!isWithinLimits(velocity, spin) || !isWithinLimits(velocity + gained, spin + spinGained)) {
    Subject{"BodyPush", edit.wanted.entity}.refuse(
        "would take it past %g m/s or %g radians a second. Push less, or give it more mass.", kMaxSpeed, kMaxSpin);
  }
}

void BodyColumns::beforeStep() {
  searched_.clear();
  searched_.resize(bodies_.slotCount(), false);
  for (uint32 slot : placed_) searched_[slot] = true;
  const BodyID *awake = system_.GetActiveBodiesUnsafe(EBodyType::RigidBody);
  for (uint32 i = system_.GetNumActiveBodies(EBodyType::RigidBody); i-- > 0;) searched_[awake[i].GetIndex()] = true;
}

int32 BodyColumns::collect(float seconds, int collisionSteps, gj_run *runs) {
  struct Group {
    uint32 flag;
    int32 firstColumn, columns;
    gj_run *open;
  } groups[] = {{kWritePose, GJ_BODY_POSE, 7, nullptr},
                {kWriteVelocity, GJ_BODY_VELOCITY, 6, nullptr},
                {kClearImpulses, GJ_BODY_IMPULSES, 9, nullptr}};
  int32 count = 0;
  for (Row &row : rows_) {
    Slot &slot = bodies_[row.slot];
    // A kinematic body that the game placed, or gave no velocity, is where its columns say.
    bool simulated = slot.body->IsDynamic() || (!(row.flags & kMove) && !isZero(slot.record.velocity));
    if (simulated && (wasSearched(row.slot) || slot.body->IsActive())) {
      if (!bodies_.isVersion2() && isCoasting(slot, seconds, collisionSteps)) slot.body->ResetSleepTimer();
      takeMotion(slot);
      row.flags |= kWritePose;
      if (row.flags & kHasVelocity && slot.body->IsDynamic()) row.flags |= kWriteVelocity;
    }
    for (Group &group : groups) {
      if (!(row.flags & group.flag)) continue;
      if (group.open == nullptr || group.open->chunk != row.chunk || group.open->first_row + group.open->rows != int32(row.row)) {
        group.open = &runs[count++];
        *group.open = {row.chunk, group.firstColumn, group.columns, int32(row.row), 0};
      }
      group.open->rows++;
    }
  }
  return count;
}

// Whether the step left the body's velocity or spin to itself, as in flight or on ice. Jolt would
// stop any body that stays below about 6 cm/s. The record must still be from before the step.
bool BodyColumns::isCoasting(const Slot &slot, float seconds, int collisionSteps) const {
  if (!slot.body->IsDynamic()) return false;
  const BodyDescription &body = slot.record.description;
  float step = seconds / collisionSteps;
  Vec3 sliding = vectorAt(slot.record.velocity), falling = sliding, spinning = vectorAt(slot.record.velocity + 3);
  for (int i = 0; i < collisionSteps; i++) {
    sliding *= max(0.0f, 1 - body.linearDamping * step);
    falling = (falling + step * system_.GetGravity()) * max(0.0f, 1 - body.linearDamping * step);
    spinning *= max(0.0f, 1 - body.angularDamping * step);
  }
  Vec3 velocity = slot.body->GetLinearVelocity();
  return isSteady(velocity, sliding) || isSteady(velocity, falling) || isSteady(slot.body->GetAngularVelocity(), spinning);
}

void BodyColumns::takeMotion(Slot &slot) const {
  const Body &body = *slot.body;
  Vec3 position = body.GetPosition();
  if (!isWithin(position, kMaxCoordinate) || body.GetRotation().IsNaN() ||
      !isWithinLimits(body.GetLinearVelocity(), body.GetAngularVelocity())) {
    Subject{"Body", slot.record.entity}.refuse(
        "left the numbers that physics can compute with. Destroy bodies that fall for ever, and join none that cannot meet.");
  }
  store(position, slot.record.pose);
  store(body.GetRotation(), slot.record.pose + 3);
  if (body.IsDynamic()) {
    store(body.GetLinearVelocity(), slot.record.velocity);
    store(body.GetAngularVelocity(), slot.record.velocity + 3);
  }
}

void BodyColumns::publish(const uint64_t *words) const {
  constexpr float kNoImpulses[9] = {};
  for (const Row &row : rows_) {
    Columns columns{words + size_t(row.chunk) * GJ_BODY_WORDS};
    const BodyRecord &record = bodies_[row.slot].record;
    if (row.flags & kWritePose) columns.write(GJ_BODY_POSE, row.row, record.pose);
    if (row.flags & kWriteVelocity) columns.write(GJ_BODY_VELOCITY, row.row, record.velocity);
    if (row.flags & kClearImpulses) columns.write(GJ_BODY_IMPULSES, row.row, kNoImpulses);
  }
}

}  // namespace gatun
