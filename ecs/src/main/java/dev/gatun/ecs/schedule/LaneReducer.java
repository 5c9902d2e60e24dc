package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Reducer;
import dev.gatun.ecs.Reduction;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.Storage;

/** One lane's part of all its system's reductions. */
public final class LaneReducer implements Reducer {
  private final Storage storage;
  private final SystemDeclaration system;
  private final Permit permit;
  private final Accumulator[] parts;

  LaneReducer(Storage storage, SystemDeclaration system, Permit permit) {
    this.storage = storage;
    this.system = system;
    this.permit = permit;
    parts =
        system.reductions().entrySet().stream()
            .map(each -> new Accumulator(each.getKey(), each.getValue(), storage.numbers))
            .toArray(Accumulator[]::new);
  }

  void clear() {
    for (Accumulator part : parts) {
      part.clear();
    }
  }

  @Override
  public void includeBits(Field result, long bits) {
    permit.requireOpen();
    for (Accumulator part : parts) {
      if (part.field.equals(result)) {
        if (part.kind == Reduction.COUNT) {
          throw new IllegalStateException(
              result
                  + " is a COUNT of all rows, and takes no values. To count some, declare a SUM and include a 1 for each.");
        }
        part.include(bits);
        return;
      }
    }
    throw system.undeclared(
        "included a value in " + result, "reduces with SUM, MINIMUM or MAXIMUM for that field");
  }

  void countRows(int rows) {
    for (Accumulator part : parts) {
      if (part.kind == Reduction.COUNT) {
        part.include(rows);
      }
    }
  }

  void include(LaneReducer other) {
    for (int i = 0; i < parts.length; i++) {
      parts[i].include(other.parts[i]);
    }
  }

  /** Writes the results to their singletons. No system may be running. */
  void store() {
    for (Accumulator part : parts) {
      storage.cells.writeSingleton(storage.schema.slot(part.field), part.result());
    }
  }
}
