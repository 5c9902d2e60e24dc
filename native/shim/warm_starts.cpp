#include "warm_starts.h"

namespace gatun {
namespace {

// In radians, within one collision step.
constexpr float kMaxSwing = 0.5f;

// How fast the directions turn in which a joint holds a body. Those of a wheel on its axle do not.
float swingOf(const Body &body, EConstraintSubType kind, Mat44Arg jointInBody, float innerRadius) {
  Vec3 spin = body.GetRotation().InverseRotate(body.GetAngularVelocity());
  if (kind == EConstraintSubType::Fixed) return spin.Length();
  Vec3 lever = jointInBody.GetTranslation();
  float ofLever = spin.Cross(lever).Length() / max(lever.Length(), max(innerRadius, kMinSize));
  return kind == EConstraintSubType::Hinge ? max(ofLever, spin.Cross(jointInBody.GetAxisX()).Length()) : ofLever;
}

}  // namespace

void WarmStarts::OnStep(const PhysicsStepListenerContext &step) {
  swinging_.clear();
  for (uint32 index = 0; index < joints_.count(); index++) {
    const TwoBodyConstraint &joint = joints_.constraint(index);
    auto swings = [&](const Body &body, Mat44Arg jointInBody) {
      return body.IsDynamic() &&
             swingOf(body, joint.GetSubType(), jointInBody, bodies_[body.GetID().GetIndex()].innerRadius) * step.mDeltaTime > kMaxSwing;
    };
    if (joint.IsActive() && (swings(*joint.GetBody1(), joint.GetConstraintToBody1Matrix()) ||
                             swings(*joint.GetBody2(), joint.GetConstraintToBody2Matrix()))) {
      swinging_.push_back(index);
    }
  }
  if (swinging_.empty()) return;

  // The impulses along a chain balance each other, so all that are connected go together.
  parents_.resize(bodies_.slotCount());
  for (uint32 slot = 0; slot < parents_.size(); slot++) parents_[slot] = slot;
  for (uint32 index = 0; index < joints_.count(); index++) {
    const Body &first = *joints_.constraint(index).GetBody1(), &second = *joints_.constraint(index).GetBody2();
    if (!first.IsDynamic() || !second.IsDynamic()) continue;
    uint32 group = groupOf(first);
    parents_[groupOf(second)] = group;
  }
  isCold_.clear();
  isCold_.resize(parents_.size(), false);
  for (uint32 index : swinging_) isCold_[groupOf(joints_.constraint(index))] = true;
  for (uint32 index = 0; index < joints_.count(); index++) {
    TwoBodyConstraint &joint = joints_.constraint(index);
    if (joint.IsActive() && isCold_[groupOf(joint)]) joint.ResetWarmStart();
  }
}

uint32 WarmStarts::groupOf(const Body &body) {
  uint32 slot = body.GetID().GetIndex();
  while (parents_[slot] != slot) slot = parents_[slot] = parents_[parents_[slot]];
  return slot;
}

// An active joint has a dynamic body.
uint32 WarmStarts::groupOf(const TwoBodyConstraint &joint) {
  return groupOf(joint.GetBody1()->IsDynamic() ? *joint.GetBody1() : *joint.GetBody2());
}

}  // namespace gatun
