// Keeps joints stable at any speed. The solver begins with each joint's impulses of the step before,
// which add energy once its bodies have swung far from where those were right. Without that warm
// start it can only take energy out, so joints that swing too fast do without.
#pragma once

#include "joints.h"

#include <Jolt/Physics/PhysicsStepListener.h>

namespace gatun {

class WarmStarts final : public PhysicsStepListener {
 public:
  WarmStarts(const Bodies &bodies, const Joints &joints) : bodies_(bodies), joints_(joints) {}

  void OnStep(const PhysicsStepListenerContext &step) override;

 private:
  uint32 groupOf(const Body &body);
  uint32 groupOf(const TwoBodyConstraint &joint);

  const Bodies &bodies_;
  const Joints &joints_;
  Array<uint32> swinging_, parents_;
  Array<bool> isCold_;
};

}  // namespace gatun
