package dev.gatun.ecs.trace;

import dev.gatun.memory.buffer.LongList;
import java.util.function.IntPredicate;

/**
 * How a trace holds what one chunk system did on one run of rows.
 *
 * <pre>
 * run     | header | reads ... | operations, events and messages ... |
 * read    | kind: 4 bits | lowest: 30 | highest: 30 |     entity indices, or pages of cells
 * search  | kind: 4 bits | grid: 60 |  | left, top |  | right, bottom |
 * </pre>
 *
 * The header's masks have a bit for each number modulo 64, so they may overstate.
 */
public final class TracedRun {
  public static final int LENGTH = 0;
  public static final int LOCATION = 1;

  /** A mask of fields, by ordinal. */
  public static final int SINGLETONS = 2;

  /** A mask of seats: the host's, then the players'. */
  static final int COMMANDS = 3;

  /** A mask of components, by id. */
  static final int CHANGES = 4;

  public static final int FLAGS = 5;

  /** The number of values that the reads take. */
  public static final int READS = 6;

  /** The provisional reference of the run's first spawn. */
  public static final int FIRST_SPAWN = 7;

  public static final int FIRST_OBJECT = 8;
  public static final int OBJECTS = 9;
  public static final int HEADER = 10;

  /** A flag: nothing more is kept of the run, and it always goes again. */
  public static final long UNTRACED = 1;

  /** A flag: it read messages that were not addressed to its rows. */
  public static final long WHOLE_INBOX = 2;

  static final int ENTITIES = 0;
  static final int CELLS = 1;
  static final int SEARCH = 2;
  static final int SEARCH_VALUES = 3;

  private TracedRun() {}

  static long read(int kind, int lowest, int highest) {
    return (long) kind << 60 | (long) lowest << 30 | highest;
  }

  static int kind(long read) {
    return (int) (read >>> 60);
  }

  static int lowest(long read) {
    return highest(read >>> 30);
  }

  static int highest(long read) {
    return (int) read & ((1 << 30) - 1);
  }

  /** Where the run after the one at {@code run} begins. */
  public static int next(LongList runs, int run) {
    return run + (int) runs.get(run + LENGTH);
  }

  public static int location(LongList runs, int run) {
    return (int) runs.get(run + LOCATION);
  }

  /** Whether a run read cells in a page that passes the test. */
  public static boolean readCells(LongList runs, int run, IntPredicate pages) {
    for (int at = run + HEADER, end = at + (int) runs.get(run + READS); at < end; ) {
      long read = runs.get(at);
      for (int page = lowest(read); kind(read) == CELLS && page <= highest(read); page++) {
        if (pages.test(page)) {
          return true;
        }
      }
      at += kind(read) == SEARCH ? SEARCH_VALUES : 1;
    }
    return false;
  }
}
