// One simulation.
#pragma once

#include "filters.h"
#include "sensor_search.h"
#include "warm_starts.h"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>

namespace gatun {

class World {
 public:
  JPH_OVERRIDE_NEW_DELETE

  explicit World(const gj_settings &settings);
  ~World();

  int32 step(const Table &bodyTable, const Table &jointTable, float seconds, gj_run *runs);

  // In casts.cpp.
  int32 cast(const gj_cast &cast, gj_hit *hits) const;

  // In saved_state.cpp.
  int64_t maxStateBytes() const;
  void save(Writer &out) const;
  void restore(int32 version, Reader &in);

  // Set when something was thrown through Jolt, which may have left it locked or half changed.
  bool broken = false;

  Layers layers;
  PhysicsSystem system;
  Shapes shapes;
  Bodies bodies;
  Joints joints;
  PairFilter filter;
  BodyColumns columns;
  Contacts contacts;

 private:
  // Bodies whose boxes overlap, whether they touch or not.
  uint32 maxPairs() const { return 4 * contacts.limit() + 1024; }

  PhysicsSettings settingsFor(float collisionStepSeconds) const;

  // Checks a state and takes its records, with no change to the world. Returns whether its contacts are sure to fit.
  bool readSaved(Reader &in);

  // Returns whether they did fit. If not, the world is half changed.
  bool becomeSaved(int32 version, Reader &in);

  SensorSearch sensors_;
  WarmStarts warmStarts_;
  TempAllocatorImplWithMallocFallback scratch_;
  JobSystemSingleThreaded jobs_;
  Array<BodyRecord> savedBodies_;
  Array<JointRecord> savedJoints_;
  Array<Touch> savedTouches_;
};

}  // namespace gatun

struct gj_world : gatun::World {
  using World::World;
};
