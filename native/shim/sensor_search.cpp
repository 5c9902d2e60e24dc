#include "sensor_search.h"

#include <Jolt/Core/QuickSort.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace gatun {

bool SensorSearch::maySense(const Body &a, const Body &b) const {
  return &a != &b && (a.IsSensor() || b.IsSensor()) && a.GetCollisionGroup().CanCollide(b.GetCollisionGroup());
}

void SensorSearch::overlapStatic(const Array<uint32> &placedSlots) {
  for (uint32 slot : placedSlots) {
    const Body &placed = *bodies_[slot].body;
    bodies_.forEachAlong(placed.GetWorldSpaceBounds(), Vec3::sZero(), [&](const Slot &near) {
      if (!near.body->IsStatic() || !maySense(placed, *near.body)) return;
      // The other may be a mesh, which can only be the second of the two.
      const Body &sensor = placed.IsSensor() ? placed : *near.body, &other = placed.IsSensor() ? *near.body : placed;
      ClosestHitCollisionCollector<CollideShapeCollector> deepest;
      Vec3 base = sensor.GetCenterOfMassPosition();
      other.GetTransformedShape().CollideShape(sensor.GetShape(), Vec3::sOne(), sensor.GetCenterOfMassTransform(), {}, base, deepest);
      if (!deepest.HadHit()) return;
      const CollideShapeResult &hit = deepest.mHit;
      contacts_.add(sensor, other, base + 0.5f * (hit.mContactPointOn1 + hit.mContactPointOn2),
                    hit.mPenetrationAxis.NormalizedOr(Vec3::sAxisY()), 0, hit.mPenetrationDepth);
    });
  }
}

void SensorSearch::OnStep(const PhysicsStepListenerContext &step) {
  if (!step.mIsFirstStep) sweep();
  seconds_ = step.mDeltaTime;
  starts_.resize(bodies_.slotCount());
  for (uint32 slot = 0; slot < bodies_.slotCount(); slot++) {
    const Body *body = bodies_[slot].body;
    if (body != nullptr) starts_[slot] = {body->GetCenterOfMassPosition(), body->GetLinearVelocity()};
  }
}

// A continuous body that hit something in the step was moving for only a part of it.
Vec3 SensorSearch::velocity(uint32 slot) const {
  const Body &body = *bodies_[slot].body;
  Vec3 mean = movement(slot) / seconds_;
  bool stopped = body.IsDynamic() && body.GetMotionProperties()->GetMotionQuality() == EMotionQuality::LinearCast &&
                 !mean.IsClose(body.GetLinearVelocity(), 1e-4f * mean.LengthSq());
  return stopped ? starts_[slot].velocity : mean;
}

// Two bodies that each move by less than their inner radius cannot pass through each other unseen.
bool SensorSearch::isFast(uint32 slot) const {
  if (bodies_[slot].body == nullptr || bodies_[slot].body->IsStatic()) return false;
  float distance = movement(slot).Length();
  return distance > system_.GetPhysicsSettings().mLinearCastThreshold * bodies_[slot].innerRadius && distance < kMaxCoordinate;
}

void SensorSearch::sweep() {
  paths_.clear();
  for (uint32 slot = 0; slot < bodies_.slotCount(); slot++) {
    if (!isFast(slot)) continue;
    AABox bounds = bodies_[slot].body->GetWorldSpaceBounds();
    bounds.Translate(-movement(slot));
    bodies_.forEachAlong(bounds, movement(slot), [&](const Slot &near) {
      if (!isFast(near.record.slot())) sweepPair(slot, near.record.slot());
    });
    bounds.Encapsulate(bodies_[slot].body->GetWorldSpaceBounds());
    paths_.push_back({bounds, slot});
  }

  // The broad phase knows only where a fast body ended, so those are paired by their paths.
  QuickSort(paths_.begin(), paths_.end(), [](const Path &a, const Path &b) { return a.bounds.mMin.GetX() < b.bounds.mMin.GetX(); });
  for (const Path *a = paths_.begin(); a != paths_.end(); a++) {
    for (const Path *b = a + 1; b != paths_.end() && b->bounds.mMin.GetX() <= a->bounds.mMax.GetX(); b++) {
      if (a->bounds.Overlaps(b->bounds)) sweepPair(min(a->slot, b->slot), max(a->slot, b->slot));
    }
  }
}

// As seen from the other body, which then stands where it ended.
void SensorSearch::sweepPair(uint32 slot, uint32 otherSlot) {
  const Body &body = *bodies_[slot].body, &other = *bodies_[otherSlot].body;
  if (!maySense(body, other)) return;
  Vec3 along = movement(slot) - movement(otherSlot);
  RShapeCast cast(body.GetShape(), Vec3::sOne(), body.GetCenterOfMassTransform().PostTranslated(-along), along);
  Vec3 base = cast.mCenterOfMassStart.GetTranslation();
  ClosestHitCollisionCollector<CastShapeCollector> first;
  other.GetTransformedShape().CastShape(cast, {}, base, first);
  if (!first.HadHit()) return;
  const ShapeCastResult &hit = first.mHit;
  Vec3 normal = hit.mPenetrationAxis.NormalizedOr(Vec3::sAxisY());
  contacts_.add(body, other, base + hit.mContactPointOn2 - (1 - hit.mFraction) * movement(otherSlot), normal,
                (velocity(slot) - velocity(otherSlot)).Dot(normal), 0);
}

}  // namespace gatun
