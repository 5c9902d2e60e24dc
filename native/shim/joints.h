// Jolt's constraints. The solver's result depends on their order, so it is that of their entities.
#pragma once

#include "bodies.h"
#include "columns.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace gatun {

struct JointDescription {
  uint64 first, second;
  uint16 kind, collide;
  float firstAnchor[3], secondAnchor[3], axis[3];
  float min, max;
};

// Saved as it is. The rest pose is the second body's, seen from the first, when they were joined.
struct JointRecord {
  uint64 entity;
  JointDescription description;
  float restPose[7];
  float restDistance;
};
static_assert(sizeof(JointRecord) == 8 + 16 + 4 + 44 + 32, "a saved record has no padding");

class Joints {
 public:
  Joints(PhysicsSystem &system, Bodies &bodies, uint32 limit) : system_(system), bodies_(bodies), limit_(limit) {}

  uint32 limit() const { return limit_; }
  uint32 count() const { return held_.size(); }
  TwoBodyConstraint &constraint(uint32 index) const { return static_cast<TwoBodyConstraint &>(*held_[index].constraint); }

  // Checks the columns, and changes nothing.
  void read(const Table &table);

  // Follows the bodies' own changes. A joint holds while both of its bodies exist.
  void apply();

  // Jolt solves no joint whose bodies are static or asleep, even if one of them has jumped.
  void wakeJoinedTo(const Array<uint64> &sortedEntities);

  bool keepApart(uint32 slot, uint32 otherSlot) const {
    return !apart_.empty() && std::binary_search(apart_.begin(), apart_.end(), pairKey(slot, otherSlot));
  }

  void save(Writer &out) const;
  void checkSaved(const Array<JointRecord> &records, const Array<BodyRecord> &bodies) const;
  void restore(const Array<JointRecord> &records);

 private:
  struct Held {
    JointRecord record;
    Ref<Constraint> constraint;
    uint64 firstSerial, secondSerial;
  };

  static uint64 pairKey(uint32 a, uint32 b) { return uint64(min(a, b)) << 32 | max(a, b); }

  bool exists(uint64 entity) const { return entity == 0 || bodies_.slotOf(entity) != Bodies::kNoSlot; }
  uint64 serialOf(uint64 entity) const { return entity == 0 ? 0 : bodies_[bodies_.slotOf(entity)].serial; }
  Body &bodyOf(uint64 entity) const { return entity == 0 ? Body::sFixedToWorld : *bodies_[bodies_.slotOf(entity)].body; }
  const Held *find(uint64 entity) const;
  void measureRest(JointRecord &record) const;
  Ref<Constraint> build(const JointRecord &record) const;
  void become(const Array<JointRecord> &records, bool wake);

  PhysicsSystem &system_;
  Bodies &bodies_;
  uint32 limit_;
  Array<JointRecord> wanted_;
  Array<Held> held_, next_;
  Array<uint64> apart_;
};

}  // namespace gatun
