package dev.gatun.verify;

import dev.gatun.ecs.Entity;
import dev.gatun.replay.Difference;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link SyncTest} found. Its text is for people. Immutable. Only the engine makes one, and
 * a later release may add components.
 *
 * @param ticks the last state that was reached
 * @param rollbacks the rollbacks after which everything was rerun
 * @param selectiveRollbacks those that were compared with selective resimulation
 * @param hash the hash of that state in the straight run
 * @param fault the first thing that differed, where <em>first</em> is the straight run and
 *     <em>second</em> the one that rolls back.
 * @param onlySelective whether the fault shows only in selective resimulation, which is then the
 *     second
 * @param unrecorded whether the fault is a write that history did not record, made through a
 *     segment that was kept past its chunk. Its values are then the old and the new one, and its
 *     system is the only one that writes the component, if there is just one.
 * @param areaTicks the ticks that were predicted in random areas, before they ran whole
 * @param onlyWithAreas whether the fault shows only after such ticks, in the second world
 */
public record SyncReport(
    long ticks,
    long rollbacks,
    long selectiveRollbacks,
    long hash,
    @Nullable Difference fault,
    boolean onlySelective,
    boolean unrecorded,
    long areaTicks,
    boolean onlyWithAreas) {
  /** Whether every rerun gave the states of the straight run. */
  public boolean passed() {
    return fault == null;
  }

  /**
   * Fails a test, in any test framework, unless the game {@link #passed}.
   *
   * @throws AssertionError with the fault
   */
  public void assertPassed() {
    if (!passed()) {
      throw new AssertionError(this);
    }
  }

  @Override
  public String toString() {
    if (fault == null) {
      return String.format(
              Locale.ROOT,
              "In sync over %,d ticks and %,d rollbacks, with the hash %016x.",
              ticks,
              rollbacks,
              hash)
          + (selectiveRollbacks == 0
              ? ""
              : String.format(Locale.ROOT, " %,d selective reruns agree.", selectiveRollbacks))
          + (areaTicks == 0
              ? ""
              : String.format(
                  Locale.ROOT, " %,d ticks in prediction areas left no trace.", areaTicks));
    }
    if (unrecorded) {
      return describeUnrecorded(fault);
    }
    if (onlyWithAreas) {
      return "Out of sync. "
          + fault
          + " The first ran straight through, and the second was predicted in areas before that: a system keeps something outside the world from one run of a tick to the next.";
    }
    if (onlySelective) {
      return "Out of sync. "
          + fault
          + " The first reran everything, and the second only what a correction reached: a chunk system depends on something that it does not get from its chunk or its tick.";
    }
    return "Out of sync. "
        + fault
        + " The first ran straight through, and the second is a rerun or another world.";
  }

  private static String describeUnrecorded(Difference write) {
    return "A write escaped history. At tick "
        + write.tick()
        + ", "
        + (write.entity() == Entity.NONE ? "" : "entity " + Entity.toString(write.entity()) + ": ")
        + write.subject()
        + (write.field().isEmpty() ? "" : "." + write.field())
        + " went from "
        + write.first()
        + " to "
        + write.second()
        + " through a column's segment() that was kept past its chunk"
        + (write.system() == null ? "" : ", by system \"" + write.system() + "\" or by set-up")
        + ". Ask each chunk for its own segment, and keep none.";
  }
}
