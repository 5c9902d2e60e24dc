// Finds the touches of sensors that Jolt misses. It looks for them only among bodies that can move,
// and only where those stand as a collision step begins.
#pragma once

#include "contacts.h"

#include <Jolt/Physics/PhysicsStepListener.h>

namespace gatun {

class SensorSearch final : public PhysicsStepListener {
 public:
  SensorSearch(const PhysicsSystem &system, const Bodies &bodies, Contacts &contacts)
      : system_(system), bodies_(bodies), contacts_(contacts) {}

  // Finds the static bodies that overlap one which was just placed, where either is a sensor.
  void overlapStatic(const Array<uint32> &placedSlots);

  // Sweeps the collision step before this one, and notes where the bodies stand.
  void OnStep(const PhysicsStepListenerContext &step) override;

  // Sweeps each fast body along its path in the last collision step.
  void sweep();

 private:
  struct Path {
    AABox bounds;
    uint32 slot;
  };

  struct Start {
    Vec3 position, velocity;
  };

  bool maySense(const Body &a, const Body &b) const;
  Vec3 movement(uint32 slot) const { return bodies_[slot].body->GetCenterOfMassPosition() - starts_[slot].position; }
  Vec3 velocity(uint32 slot) const;
  bool isFast(uint32 slot) const;
  void sweepPair(uint32 slot, uint32 otherSlot);

  const PhysicsSystem &system_;
  const Bodies &bodies_;
  Contacts &contacts_;
  float seconds_ = 0;
  Array<Start> starts_;
  Array<Path> paths_;
};

}  // namespace gatun
