// Carries the game's changes from the columns to Jolt before a step, and the step's results back.
#pragma once

#include "bodies.h"
#include "columns.h"

namespace gatun {

class BodyColumns {
 public:
  BodyColumns(PhysicsSystem &system, Bodies &bodies) : system_(system), bodies_(bodies) {}

  // Finds and checks what the game changed. It changes no body, so a refusal loses nothing.
  void read(const Table &table);

  void apply(float seconds);

  // The entities whose bodies `apply` put somewhere else, in ascending order.
  const Array<uint64> &jumped() const { return jumped_; }

  // The slots of the static bodies that `apply` made or moved. Version 2 lists none.
  const Array<uint32> &placed() const { return placed_; }

  // Notes who is awake as the step begins.
  void beforeStep();

  // Whether the step looked for the body's touches: it began awake, or is static and was just placed.
  bool wasSearched(uint32 slot) const { return searched_[slot]; }

  // Takes the poses of the bodies that moved, and says which rows `publish` will write.
  int32 collect(float seconds, int collisionSteps, gj_run *runs);

  void publish(const uint64_t *words) const;

 private:
  enum Flag : uint32 {
    kCreate = 1,
    kMove = 2,
    kSetVelocity = 4,
    kPush = 8,
    kHasVelocity = 16,
    kWritePose = 32,
    kWriteVelocity = 64,
    kClearImpulses = 128
  };

  struct Row {
    int32 chunk;
    uint32 row;
    uint32 slot;
    uint32 flags;
  };

  // The values of a row that asks for anything.
  struct Edit {
    uint32 index;
    BodyRecord wanted;
    float forces[6];
    float impulses[9];
  };

  void readRow(const Columns &columns, int32 chunk, uint32 row);
  void replaceBodies();
  void move(const Edit &edit, float seconds);
  void push(const Edit &edit, float seconds);
  bool isCoasting(const Slot &slot, float seconds, int collisionSteps) const;
  void takeMotion(Slot &slot) const;

  PhysicsSystem &system_;
  Bodies &bodies_;
  Array<Row> rows_;
  Array<Edit> edits_;
  Array<bool> kept_, searched_;
  Array<uint32> placed_;
  Array<AABox> disturbed_;
  Array<uint64> jumped_;
};

}  // namespace gatun
