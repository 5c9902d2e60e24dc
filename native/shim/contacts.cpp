#include "contacts.h"

#include <Jolt/Core/QuickSort.h>

namespace gatun {

bool Contacts::beforeStep() {
  sightings_.clear();
  reports_.clear();
  for (uint32 slot = 0; slot < bodies_.slotCount(); slot++) {
    if (reportsContacts(slot)) return true;
  }
  return false;
}

void Contacts::OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold, ContactSettings &) {
  if (!reportsContacts(a.GetID().GetIndex()) && !reportsContacts(b.GetID().GetIndex())) return;
  Vec3 sum = Vec3::sZero();
  uint points = manifold.mRelativeContactPointsOn1.size();
  for (uint i = 0; i < points; i++) sum += manifold.mRelativeContactPointsOn1[i] + manifold.mRelativeContactPointsOn2[i];
  Vec3 point = manifold.mBaseOffset + sum / float(2 * max(points, 1u));
  Vec3 normal = manifold.mWorldSpaceNormal;
  add(a, b, point, normal, (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal), manifold.mPenetrationDepth);
}

void Contacts::add(const Body &a, const Body &b, Vec3Arg point, Vec3Arg normal, float speed, float depth) {
  Sighting sighting;
  sighting.pair = {bodies_[a.GetID().GetIndex()].record.entity, bodies_[b.GetID().GetIndex()].record.entity};
  sighting.speed = speed;
  sighting.depth = depth;
  bool reversed = byIndex(sighting.pair.second) < byIndex(sighting.pair.first);
  if (reversed) std::swap(sighting.pair.first, sighting.pair.second);
  store(point, sighting.point);
  store(reversed ? -normal : normal, sighting.normal);
  if (sighting.speed == sighting.speed && sighting.depth == sighting.depth) sightings_.push_back(sighting);
}

void Contacts::afterStep(const BodyColumns &step) {
  // A total order, in which a pair's hardest sighting comes first.
  QuickSort(sightings_.begin(), sightings_.end(), [](const Sighting &a, const Sighting &b) {
    if (!sameBits(a.pair, b.pair)) return a.pair < b.pair;
    if (a.speed != b.speed) return a.speed > b.speed;
    if (a.depth != b.depth) return a.depth > b.depth;
    return memcmp(&a, &b, sizeof a) < 0;
  });
  next_.clear();
  const Touch *old = touches_.begin();
  for (const Sighting &sighting : sightings_) {
    if (!next_.empty() && sameBits(next_.back(), sighting.pair)) continue;
    while (old != touches_.end() && *old < sighting.pair) endUnlessResting(*old++, step);
    if (old != touches_.end() && sameBits(*old, sighting.pair)) {
      old++;
    } else {
      report(sighting, false);
    }
    next_.push_back(sighting.pair);
  }
  while (old != touches_.end()) endUnlessResting(*old++, step);
  if (next_.size() > limit_) {
    fail(GJ_OVER_LIMIT, "%u pairs of bodies report a contact. Raise maxContacts (now %u).", unsigned(next_.size()), limit_);
  }
  touches_.swap(next_);
}

void Contacts::endUnlessResting(const Touch &touch, const BodyColumns &step) {
  uint32 first = bodies_.slotOf(touch.first), second = bodies_.slotOf(touch.second);
  // A body that woke within the step, as a bullet's target does, may have missed the search for contacts.
  bool resting = first != Bodies::kNoSlot && second != Bodies::kNoSlot && !step.wasSearched(first) && !step.wasSearched(second);
  if (resting && (reportsContacts(first) || reportsContacts(second))) {
    next_.push_back(touch);
  } else {
    report({touch, 0, 0, {}, {}}, true);
  }
}

void Contacts::report(const Sighting &seen, bool ended) {
  const float *p = seen.point, *n = seen.normal;
  if (reportsContacts(bodies_.slotOf(seen.pair.first))) {
    reports_.push_back({seen.pair.first, seen.pair.second, ended, seen.speed, p[0], p[1], p[2], 0 - n[0], 0 - n[1], 0 - n[2]});
  }
  if (reportsContacts(bodies_.slotOf(seen.pair.second))) {
    reports_.push_back({seen.pair.second, seen.pair.first, ended, seen.speed, p[0], p[1], p[2], n[0], n[1], n[2]});
  }
}

void Contacts::save(Writer &out) const {
  out.Write(uint32(touches_.size()));
  for (const Touch &touch : touches_) out.WriteBytes(&touch, sizeof touch);
}

}  // namespace gatun
