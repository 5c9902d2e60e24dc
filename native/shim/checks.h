// Failures, and the range checks that keep Jolt within the numbers that it can compute with.
#pragma once

#include <Jolt/Jolt.h>

#include <cstdarg>
#include <cstdio>

#include "gatun_jolt.h"

namespace gatun {

using namespace JPH;
using int32 = int32_t;

constexpr float kMinSize = 1e-3f;
constexpr float kMaxSize = 1e5f;
constexpr float kMaxCoordinate = 1e9f;
constexpr float kMaxPush = 1e12f;

// Along each axis. A falling body reaches kMaxCoordinate first, and the smallest ball can roll at any speed.
constexpr float kMaxSpeed = 1e6f;
constexpr float kMaxSpin = kMaxSpeed / kMinSize;

// Thrown only where the world is left consistent, and never through Jolt's own frames.
struct Failure {
  int32 status;
  char message[400];
};

[[noreturn, gnu::format(printf, 2, 3)]] inline void fail(int32 status, const char *format, ...) {
  Failure failure{status, {}};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(failure.message, sizeof failure.message, format, arguments);
  va_end(arguments);
  throw failure;
}

// What is being checked: an entity's component, or with no entity, a cast or a piece of geometry.
struct Subject {
  const char *kind;
  uint64 entity = 0;

  [[noreturn, gnu::format(printf, 2, 3)]] void refuse(const char *format, ...) const {
    char reason[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (entity == 0) fail(GJ_BAD_INPUT, "The %s %s", kind, reason);
    fail(GJ_BAD_INPUT, "The %s of entity %u#%u %s", kind, uint32(entity), uint32(entity >> 32), reason);
  }

  void require(const char *name, float value, float min, float max) const {
    if (value != value) refuse("has NaN in %s. Give a number from %g to %g.", name, min, max);
    if (value < min || value > max) refuse("has %g in %s. Give a number from %g to %g.", value, name, min, max);
  }

  void requireWithin(const char *name, const float *values, size_t count, float limit) const {
    for (size_t i = 0; i < count; i++) require(name, values[i], -limit, limit);
  }

  // A position and a rotation. Four zeros, which is how fields start, are no rotation.
  void requirePose(const float *pose) const {
    requireWithin("position", pose, 3, kMaxCoordinate);
    requireWithin("rotation", pose + 3, 4, kMaxCoordinate);
    float length = Vec4(pose[3], pose[4], pose[5], pose[6]).Length();
    if (length != 0 && abs(length - 1) > 0.1f) {
      refuse("has a rotation of length %g. Give a unit quaternion and not angles, or four zeros for none.", length);
    }
  }
};

inline Vec3 vectorAt(const float *xyz) { return Vec3(xyz[0], xyz[1], xyz[2]); }

inline Quat rotationAt(const float *xyzw) {
  Quat rotation(xyzw[0], xyzw[1], xyzw[2], xyzw[3]);
  return rotation.LengthSq() == 0 ? Quat::sIdentity() : rotation.Normalized();
}

inline void store(Vec3Arg vector, float *xyz) {
  for (int i = 0; i < 3; i++) xyz[i] = vector[i];
}

inline void store(QuatArg rotation, float *xyzw) {
  for (int i = 0; i < 4; i++) xyzw[i] = rotation.GetXYZW()[i];
}

template <class T>
bool sameBits(const T &a, const T &b) {
  return memcmp(&a, &b, sizeof(T)) == 0;
}

// A total order of handles, by index first, as the rest of the engine has it.
inline uint64 byIndex(uint64 entity) { return entity << 32 | entity >> 32; }

}  // namespace gatun
