#include "bodies.h"

#include <Jolt/Core/UnorderedSet.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>

namespace gatun {
namespace {

// Jolt takes an inertia below 1e-6 for a mistake, and uses that of a ball with a radius of 1 m instead.
void keepSmallInertia(Body &body, const MassProperties &mass) {
  Mat44 axes;
  Vec3 moments;
  if (mass.mInertia.GetDiagonal3().ReduceMax() < 1e-5f && mass.DecomposePrincipalMomentsOfInertia(axes, moments) &&
      moments.ReduceMin() > 0) {
    body.GetMotionProperties()->SetInverseInertia(moments.Reciprocal(), axes.GetQuaternion());
  }
}

}  // namespace

bool Bodies::hasSensor() const {
  return std::any_of(slots_.begin(), slots_.end(), [](const Slot &slot) { return slot.record.description.sensor; });
}

float Bodies::smallestInnerRadius() const {
  float smallest = FLT_MAX;
  for (const Slot &slot : slots_) {
    const BodyDescription &body = slot.record.description;
    if (body.motion == GJ_DYNAMIC && !body.sensor) smallest = min(smallest, slot.innerRadius);
  }
  return smallest;
}

void Bodies::check(const BodyDescription &body, uint64 entity) const {
  Subject subject{"Body", entity};
  shapes_.check(body.shape, subject);
  if (body.motion > GJ_DYNAMIC) subject.refuse("has the unknown motion %d.", body.motion);
  if (body.shape.kind == GJ_MESH && (body.motion != GJ_STATIC || body.sensor)) {
    subject.refuse("is a mesh, which has no inside. Make it static and no sensor, or use a hull.");
  }
  if (body.mass != 0) subject.require("mass", body.mass, 1e-3f, 1e9f);
  subject.require("friction", body.friction, 0, 1000);
  subject.require("restitution", body.restitution, 0, 1);
  subject.require("linearDamping", body.linearDamping, 0, 1000);
  subject.require("angularDamping", body.angularDamping, 0, 1000);
  subject.require("layer", float(body.layer), 0, 31);
}

void Bodies::create(const BodyRecord &record) {
  const BodyDescription &body = record.description;
  constexpr EMotionType kMotions[] = {EMotionType::Static, EMotionType::Kinematic, EMotionType::Dynamic};
  BodyCreationSettings settings(shapes_.make(body.shape), vectorAt(record.pose), rotationAt(record.pose + 3),
                                kMotions[body.motion], body.motion == GJ_STATIC ? kStillLayer : kMovingLayer);
  settings.mCollisionGroup = CollisionGroup(&filter_, record.slot(), 0);
  settings.mFriction = body.friction;
  settings.mRestitution = body.restitution;
  settings.mLinearDamping = body.linearDamping;
  settings.mAngularDamping = body.angularDamping;
  settings.mIsSensor = body.sensor;
  if (body.continuous && !body.sensor) settings.mMotionQuality = EMotionQuality::LinearCast;
  if (body.mass != 0) {
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = body.mass;
  }
  if (!isVersion2()) {
    // Jolt cuts velocities to these in silence. A body is refused well before it reaches them.
    settings.mMaxLinearVelocity = 4 * kMaxSpeed;
    settings.mMaxAngularVelocity = 4 * kMaxSpin;
    settings.mCollideKinematicVsNonDynamic = body.sensor && body.motion == GJ_KINEMATIC;
  }
  Body *made = system_.GetBodyInterfaceNoLock().CreateBodyWithID(BodyID(record.id), settings);
  if (made == nullptr) throw std::logic_error("Jolt refused a body's id");
  if (!isVersion2() && made->IsDynamic()) keepSmallInertia(*made, settings.GetMassProperties());
  if (slots_.size() <= record.slot()) slots_.resize(record.slot() + 1);
  slots_[record.slot()] = {record, made, ++serials_, made->GetShape()->GetInnerRadius()};
  slotByEntity_[record.entity] = record.slot();
  created_.push_back(made->GetID());
}

void Bodies::addCreated() {
  if (created_.empty()) return;
  BodyInterface &jolt = system_.GetBodyInterfaceNoLock();
  int count = int(created_.size());
  jolt.AddBodiesFinalize(created_.data(), count, jolt.AddBodiesPrepare(created_.data(), count), EActivation::DontActivate);
  created_.clear();

  // Each batch takes nodes of the broad phase, and Jolt aborts the process when none is left. A
  // step gives some back, but any number of restores can come between two steps.
  addedSinceRebuild_ += count + 2 * kLayerCount;
  if (addedSinceRebuild_ > limit_ / 4 + 64) {
    system_.OptimizeBroadPhase();
    addedSinceRebuild_ = 0;
  }
}

void Bodies::remove(uint32 slot) {
  removed_.push_back(BodyID(slots_[slot].record.id));
  slotByEntity_.erase(slots_[slot].record.entity);
  slots_[slot] = {};
}

void Bodies::destroyRemoved() {
  if (removed_.empty()) return;
  BodyInterface &jolt = system_.GetBodyInterfaceNoLock();
  jolt.RemoveBodies(removed_.data(), int(removed_.size()));
  jolt.DestroyBodies(removed_.data(), int(removed_.size()));
  removed_.clear();
}

void Bodies::wakeAround(AABox bounds) {
  bounds.ExpandBy(Vec3::sReplicate(2 * system_.GetPhysicsSettings().mSpeculativeContactDistance));
  AllHitCollisionCollector<CollideShapeBodyCollector> near;
  system_.GetBroadPhaseQuery().CollideAABox(bounds, near, SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(kMovingLayer)));
  for (BodyID id : near.mHits) {
    // The broad phase's boxes depend on the past, so only the body's own may decide.
    const Body &body = *slots_[id.GetIndex()].body;
    if (body.GetWorldSpaceBounds().Overlaps(bounds)) system_.GetBodyInterfaceNoLock().ActivateBody(id);
  }
}

void Bodies::wake(uint64 entity) {
  uint32 slot = slotOf(entity);
  if (slot != kNoSlot) system_.GetBodyInterfaceNoLock().ActivateBody(BodyID(slots_[slot].record.id));
}

void Bodies::save(Writer &out) const {
  out.Write(uint32(slotByEntity_.size()));
  for (const Slot &slot : slots_) {
    if (slot.body != nullptr) out.WriteBytes(&slot.record, sizeof(BodyRecord));
  }
}

void Bodies::checkSaved(const Array<BodyRecord> &records) const {
  bool allKnown = true;
  for (size_t i = 0; i < records.size(); i++) {
    const BodyRecord &record = records[i];
    if (record.slot() >= limit_) {
      fail(GJ_BAD_INPUT, "The saved physics state needs a maxBodies of %u. Raise it (now %u).", record.slot() + 1, limit_);
    }
    if ((record.id & BodyID::cBroadPhaseBit) || (i > 0 && record.slot() <= records[i - 1].slot())) {
      malformed("its body ids are out of order");
    }
    const Slot *held = record.slot() < slots_.size() ? &slots_[record.slot()] : nullptr;
    if (held == nullptr || held->body == nullptr || held->record.entity != record.entity ||
        held->record.id != record.id || !sameBits(held->record.description, record.description)) {
      check(record.description, record.entity);
      Subject{"BodyPose", record.entity}.requirePose(record.pose);
      allKnown = false;
    }
  }
  if (allKnown) return;
  UnorderedSet<uint64> entities;
  for (const BodyRecord &record : records) {
    if (!entities.insert(record.entity).second) malformed("an entity has two bodies");
  }
}

void Bodies::restore(int32 version, const Array<BodyRecord> &records) {
  // Bodies get their settings when they are made.
  bool sameSettings = version == version_;
  version_ = version;
  const BodyRecord *next = records.begin();
  for (uint32 slot = 0; slot < slots_.size(); slot++) {
    const BodyRecord *saved = next != records.end() && next->slot() == slot ? next++ : nullptr;
    BodyRecord &held = slots_[slot].record;
    if (slots_[slot].body == nullptr) continue;
    if (sameSettings && saved != nullptr && saved->entity == held.entity && saved->id == held.id &&
        sameBits(saved->description, held.description)) {
      held = *saved;
    } else {
      remove(slot);
    }
  }
  destroyRemoved();
  for (const BodyRecord &record : records) {
    if (record.slot() >= slots_.size() || slots_[record.slot()].body == nullptr) create(record);
  }
  addCreated();
}

}  // namespace gatun
