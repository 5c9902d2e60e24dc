// Ray and shape casts. Each body on the path is tested on its own, and the hits are sorted.
#include "world.h"

#include <Jolt/Core/QuickSort.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace gatun {
namespace {

gj_hit hitAt(uint64 entity, float fraction, Vec3Arg point, Vec3Arg normal) {
  // Jolt may say -0 for a cast that starts in a body.
  return {entity, fraction > 0 ? fraction : 0, point.GetX(), point.GetY(), point.GetZ(), normal.GetX(), normal.GetY(), normal.GetZ()};
}

bool castRay(const Slot &slot, const RRayCast &ray, gj_hit &hit) {
  RayCastResult result;
  if (!slot.body->GetTransformedShape().CastRay(ray, result)) return false;
  Vec3 point = ray.GetPointOnRay(result.mFraction);
  Vec3 back = (-ray.mDirection).NormalizedOr(Vec3::sAxisY());
  Vec3 normal = result.mFraction > 0 ? slot.body->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point) : back;
  hit = hitAt(slot.record.entity, result.mFraction, point, normal.Dot(back) < 0 ? -normal : normal);
  return true;
}

bool castShape(const Slot &slot, const RShapeCast &sweep, gj_hit &hit) {
  ShapeCastSettings settings;
  // A shape that starts inside a body hits it, whichever way it goes.
  settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
  settings.mReturnDeepestPoint = true;
  ClosestHitCollisionCollector<CastShapeCollector> closest;
  Vec3 base = sweep.mCenterOfMassStart.GetTranslation();
  slot.body->GetTransformedShape().CastShape(sweep, settings, base, closest);
  if (!closest.HadHit()) return false;
  hit = hitAt(slot.record.entity, closest.mHit.mFraction, base + closest.mHit.mContactPointOn2,
              (-closest.mHit.mPenetrationAxis).NormalizedOr(Vec3::sAxisY()));
  return true;
}

}  // namespace

int32 World::cast(const gj_cast &cast, gj_hit *hits) const {
  Subject subject{"cast"};
  const float pose[] = {cast.from_x, cast.from_y, cast.from_z, cast.rotation_x, cast.rotation_y, cast.rotation_z, cast.rotation_w};
  const float path[] = {cast.along_x, cast.along_y, cast.along_z};
  subject.requirePose(pose);
  subject.requireWithin("its path", path, 3, kMaxCoordinate);
  Vec3 from = vectorAt(pose), along = vectorAt(path);

  RefConst<Shape> shape;
  Mat44 start = Mat44::sRotationTranslation(rotationAt(pose + 3), from);
  AABox bounds(from, from);
  if (cast.shape != GJ_RAY) {
    ShapeDescription description{cast.shape, cast.geometry, {cast.half_x, cast.half_y, cast.half_z}, cast.radius, cast.half_length};
    shapes.check(description, subject);
    shape = shapes.make(description);
    start = start.PreTranslated(shape->GetCenterOfMass());
    bounds = shape->GetWorldSpaceBounds(start, Vec3::sOne());
  }

  int32 count = 0;
  bodies.forEachAlong(bounds, along, [&](const Slot &slot) {
    const BodyDescription &body = slot.record.description;
    if (slot.record.entity == cast.ignored_entity || !(uint32(cast.layers) >> body.layer & 1) || (body.sensor && !cast.with_sensors)) return;
    count += shape == nullptr ? castRay(slot, RRayCast(from, along), hits[count])
                              : castShape(slot, RShapeCast(shape, Vec3::sOne(), start, along, bounds), hits[count]);
  });
  QuickSort(hits, hits + count, [](const gj_hit &a, const gj_hit &b) {
    return a.fraction != b.fraction ? a.fraction < b.fraction : byIndex(a.entity) < byIndex(b.entity);
  });
  return count;
}

}  // namespace gatun
