// | count | body records | count | joint records | count | touches | Jolt's own SaveState |
//
// Jolt can restore only into the bodies and constraints that it saved, so the records come first.
#include "world.h"

namespace gatun {
namespace {

// Upper bounds of what one of each adds to a state, with Jolt's part.
constexpr int64_t kBodyBytes = sizeof(BodyRecord) + 144;
constexpr int64_t kJointBytes = sizeof(JointRecord) + 64;
constexpr int64_t kPairBytes = 48;
constexpr int64_t kContactBytes = sizeof(Touch) + 208;

// Goes four floats at a time, and the last four may overlap those before. There are at least four.
inline void skipFinite(Reader &in, size_t floats) {
  const UVec4 exponent = UVec4::sReplicate(0x7f800000);
  const uint32 *words = reinterpret_cast<const uint32 *>(in.skip(floats * sizeof(float)));
  UVec4 highest = UVec4::sAnd(UVec4::sLoadInt4(words + floats - 4), exponent);
  for (size_t i = 0; i + 4 < floats; i += 4) highest = UVec4::sMax(highest, UVec4::sAnd(UVec4::sLoadInt4(words + i), exponent));
  if (UVec4::sEquals(highest, exponent).TestAnyTrue()) malformed("a number is not finite");
}

// The solver's last impulses, and a hinge's motor or a distance joint's direction.
size_t savedFloats(const JointRecord &joint) {
  return joint.description.kind == GJ_FIXED ? 3 + 3 : joint.description.kind == GJ_HINGE ? 1 + 2 + 3 + 1 + 3 : 1 + 3;
}

struct CacheUse {
  size_t pairs = 0, manifolds = 0;
};

// Jolt trusts what it reads, so this walks the layout of its version first. It takes a copy of the reader.
CacheUse checkJoltState(Reader in, const Array<BodyRecord> &bodies, const Array<JointRecord> &joints) {
  if (in.take<uint8>() != uint8(EStateRecorderState::All)) malformed("Jolt's part is partial");
  skipFinite(in, 1 + 3);  // The last step's length, and gravity.

  if (in.take<uint32>() != bodies.size()) malformed("Jolt's part has other bodies");
  for (const BodyRecord &body : bodies) {
    bool moves = body.description.motion != GJ_STATIC;
    if (in.take<uint32>() != body.id) malformed("Jolt's part has other bodies");
    if (in.take<uint8>() > moves) malformed("a static body is awake");
    skipFinite(in, 3 + 4);
    if (moves) {
      skipFinite(in, 4 * 3 + 3 * 4 + 1);  // Velocities and forces, sleep spheres, sleep timer.
      if (in.take<uint8>() != 1) malformed("a body may not sleep");
    }
  }

  CacheUse use;
  use.pairs = in.take<uint32>();
  for (size_t pair = 0; pair < use.pairs; pair++) {
    in.skip(sizeof(BodyPair));
    skipFinite(in, 3 + 3);
    for (uint32 manifolds = in.take<uint32>(); manifolds > 0; manifolds--) {
      use.manifolds++;
      in.skip(sizeof(SubShapeIDPair));
      uint16 points = in.take<uint16>();
      if (points < 1 || points > ContactConstraintManager::MaxContactPoints) malformed("a contact has a wrong number of points");
      skipFinite(in, 3 + 9 * points);
    }
  }
  uint32 continuous = in.take<uint32>();
  in.skip(continuous * sizeof(SubShapeIDPair));
  use.manifolds += continuous;

  if (in.take<uint32>() != joints.size()) malformed("Jolt's part has other joints");
  for (uint32 index = 0; index < joints.size(); index++) {
    if (in.take<uint32>() != index || in.take<uint8>() != 1) malformed("Jolt's part has other joints");
    skipFinite(in, savedFloats(joints[index]));
  }
  if (in.remaining() != 0) malformed("it goes on after its end");
  return use;
}

}  // namespace

int64_t World::maxStateBytes() const {
  return 1024 + kBodyBytes * bodies.limit() + kJointBytes * joints.limit() + kPairBytes * maxPairs() + kContactBytes * contacts.limit();
}

void World::save(Writer &out) const {
  bodies.save(out);
  joints.save(out);
  contacts.save(out);
  system.SaveState(out);
}

void World::restore(int32 version, Reader &in) {
  int32 presentVersion = bodies.version();
  // A count alone cannot refuse a state, because the contacts of sensors may pass the limit.
  Array<uint8> present;
  if (!readSaved(in)) {
    Writer counter(nullptr, 0);
    save(counter);
    present.resize(counter.length());
    Writer copy(present.data(), present.size());
    save(copy);
  }
  if (becomeSaved(version, in)) return;

  Reader back(present.data(), present.size());
  if (!present.empty()) readSaved(back);
  if (present.empty() || !becomeSaved(presentVersion, back)) throw std::logic_error("Jolt refused a state that fits its limits");
  fail(GJ_BAD_INPUT, "The saved physics state has too many contacts. Raise maxContacts (now %u).", contacts.limit());
}

bool World::readSaved(Reader &in) {
  in.takeAll(savedBodies_, bodies.limit(), "maxBodies");
  in.takeAll(savedJoints_, joints.limit(), "maxJoints");
  in.takeAll(savedTouches_, contacts.limit(), "maxContacts");
  bodies.checkSaved(savedBodies_);
  joints.checkSaved(savedJoints_, savedBodies_);
  CacheUse use = checkJoltState(in, savedBodies_, savedJoints_);
  // Both share one pool, whose overhead the room for the other half of the pairs covers.
  return use.pairs <= maxPairs() / 2 && use.manifolds <= contacts.limit();
}

bool World::becomeSaved(int32 version, Reader &in) {
  bodies.restore(version, savedBodies_);
  joints.restore(savedJoints_);
  contacts.restore(savedTouches_);
  return system.RestoreState(in);
}

}  // namespace gatun
