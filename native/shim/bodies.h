// Jolt's bodies, with all that is needed to make them again: Jolt saves only how they move.
#pragma once

#include "shapes.h"
#include "streams.h"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace gatun {

// Jolt's object and broad-phase layers. A game's own layers are applied by the pair filter.
enum : ObjectLayer { kStillLayer, kMovingLayer, kLayerCount };

struct BodyDescription {
  ShapeDescription shape;
  float mass, friction, restitution, linearDamping, angularDamping;
  int32 layer;
  uint32 ignoredLayers;
  uint8 motion, sensor, continuous, reportsContacts;
};

// Saved as it is. The pose and the velocity are what the columns held after the last step, so
// columns that differ from them were written by the game.
struct BodyRecord {
  uint64 entity;
  uint32 id;
  BodyDescription description;
  float pose[7];
  float velocity[6];
  uint32 unused;

  uint32 slot() const { return BodyID(id).GetIndex(); }
};
static_assert(sizeof(BodyRecord) == 8 + 4 + 60 + 28 + 24 + 4, "a saved record has no padding");

// The place of one body. Its number is the index in Jolt's id.
struct Slot {
  BodyRecord record{};
  Body *body = nullptr;

  // Tells this body from every other that the process has had here. It is not saved.
  uint64 serial = 0;

  // That of the largest ball in the shape.
  float innerRadius = 0;
};

class Bodies {
 public:
  static constexpr uint32 kNoSlot = ~uint32(0);

  Bodies(PhysicsSystem &system, const Shapes &shapes, const GroupFilter &filter, uint32 limit)
      : system_(system), shapes_(shapes), filter_(filter), limit_(limit) {}

  int32 version() const { return version_; }

  // Version 2 runs on Jolt's own settings. It is kept for the replays that recorded it.
  bool isVersion2() const { return version_ == 2; }

  uint32 limit() const { return limit_; }
  uint32 slotCount() const { return slots_.size(); }
  Slot &operator[](uint32 slot) { return slots_[slot]; }
  const Slot &operator[](uint32 slot) const { return slots_[slot]; }

  uint32 slotOf(uint64 entity) const {
    auto found = slotByEntity_.find(entity);
    return found == slotByEntity_.end() ? kNoSlot : found->second;
  }

  // Visits each body whose box a moving box meets, in an order that depends on the past. So does the
  // broad phase, which therefore only proposes bodies.
  template <class Visit>
  void forEachAlong(const AABox &bounds, Vec3Arg along, Visit visit) const {
    // The margin is far above any rounding, so whatever passes the exact test below was proposed.
    float reach = Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).ReduceMax() + along.Abs().ReduceMax();
    Vec3 margin = Vec3::sReplicate(0.01f + 1e-5f * reach);
    AllHitCollisionCollector<CastShapeBodyCollector> proposed;
    system_.GetBroadPhaseQuery().CastAABox({AABox(bounds.mMin - 2 * margin, bounds.mMax + 2 * margin), along}, proposed);
    for (const BroadPhaseCastResult &candidate : proposed.mHits) {
      const Slot &slot = slots_[candidate.mBodyID.GetIndex()];
      AABox target = slot.body->GetWorldSpaceBounds();
      target.ExpandBy(bounds.GetExtent() + margin);
      if (RayAABox(bounds.GetCenter(), RayInvDirection(along), target.mMin, target.mMax) <= 1) visit(slot);
    }
  }

  bool hasSensor() const;

  // Among the solid dynamic bodies, or FLT_MAX if there is none.
  float smallestInnerRadius() const;

  void check(const BodyDescription &description, uint64 entity) const;

  // Bodies come and go in batches, which keeps the broad phase shallow.
  void create(const BodyRecord &record);
  void addCreated();
  void remove(uint32 slot);
  void destroyRemoved();

  // Jolt wakes nothing when a body's support moves or vanishes.
  void wakeAround(AABox bounds);
  void wake(uint64 entity);

  void save(Writer &out) const;
  void checkSaved(const Array<BodyRecord> &records) const;
  void restore(int32 version, const Array<BodyRecord> &records);

 private:
  PhysicsSystem &system_;
  const Shapes &shapes_;
  const GroupFilter &filter_;
  uint32 limit_;
  int32 version_ = GJ_STATE_VERSION;
  Array<Slot> slots_;
  UnorderedMap<uint64, uint32> slotByEntity_;
  Array<BodyID> created_, removed_;
  uint64 serials_ = 0;
  size_t addedSinceRebuild_ = 0;
};

}  // namespace gatun
