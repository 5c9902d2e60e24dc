// Turns Jolt's callbacks, which come for each triangle and in no fixed order, into a sorted list
// of the pairs of bodies that began or ceased to touch.
#pragma once

#include "body_columns.h"

#include <Jolt/Physics/Collision/ContactListener.h>

namespace gatun {

// Saved as it is, with the lower entity first. Jolt itself forgets a touch when its bodies sleep.
struct Touch {
  uint64 first, second;

  bool operator<(const Touch &other) const {
    return first != other.first ? byIndex(first) < byIndex(other.first) : byIndex(second) < byIndex(other.second);
  }
};

class Contacts final : public ContactListener {
 public:
  Contacts(const Bodies &bodies, uint32 limit) : bodies_(bodies), limit_(limit) {}

  uint32 limit() const { return limit_; }

  // Returns whether any body reports contacts. If none does, Jolt need not call in.
  bool beforeStep();
  void afterStep(const BodyColumns &step);
  const Array<gj_contact> &reports() const { return reports_; }

  // A touch in this step. The normal points from `a` to `b`.
  void add(const Body &a, const Body &b, Vec3Arg point, Vec3Arg normal, float speed, float depth);

  void OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold, ContactSettings &) override;
  void OnContactPersisted(const Body &a, const Body &b, const ContactManifold &manifold, ContactSettings &settings) override {
    OnContactAdded(a, b, manifold, settings);
  }

  void save(Writer &out) const;
  void restore(Array<Touch> &saved) { touches_.swap(saved); }

 private:
  // The normal points from the first body to the second.
  struct Sighting {
    Touch pair;
    float speed, depth, point[3], normal[3];
  };

  bool reportsContacts(uint32 slot) const {
    if (slot == Bodies::kNoSlot) return false;
    const BodyDescription &body = bodies_[slot].record.description;
    return body.sensor || body.reportsContacts;
  }

  void report(const Sighting &sighting, bool ended);
  void endUnlessResting(const Touch &touch, const BodyColumns &step);

  const Bodies &bodies_;
  uint32 limit_;
  Array<Sighting> sightings_;
  Array<Touch> touches_, next_;
  Array<gj_contact> reports_;
};

}  // namespace gatun
