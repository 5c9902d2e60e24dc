package dev.gatun.ecs.trace;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.access.Tracer;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.Pages;
import java.util.Arrays;

/**
 * Writes down what a chunk system reads beyond its own rows, as the start of a {@link TracedRun}.
 */
public final class RunReads extends Tracer {
  /** Past this many values for one run, only the bounds of what it reads are kept. */
  private static final int MAX_READS = 1024;

  private static final int NOTHING = Integer.MAX_VALUE;

  private final LongList runs;

  /** Left, top, right and bottom, for each grid. */
  private final long[] searchBounds;

  /** The lowest and highest entity index, and then the same for pages of cells. */
  private final int[] bounds = new int[4];

  private int run;
  private int full;
  private int latestIndex;
  private int latestPage;
  private long singletons;
  private long commands;
  private long changes;
  private long flags;

  public RunReads(LongList runs, int grids) {
    this.runs = runs;
    searchBounds = new long[4 * grids];
  }

  /** Appends a header, and returns where it is. */
  public int begin(int location) {
    run = runs.addZeros(TracedRun.HEADER);
    runs.set(run + TracedRun.LOCATION, location);
    full = runs.size() + MAX_READS;
    Arrays.fill(bounds, NOTHING);
    Arrays.fill(searchBounds, Long.MAX_VALUE);
    latestIndex = -1;
    latestPage = -1;
    singletons = 0;
    commands = 0;
    changes = 0;
    flags = 0;
    return run;
  }

  /** Completes the reads, and returns whether there were any. */
  public boolean end() {
    for (int kind = TracedRun.ENTITIES; kind <= TracedRun.CELLS; kind++) {
      if (bounds[2 * kind] != NOTHING) {
        runs.accept(TracedRun.read(kind, bounds[2 * kind], -bounds[2 * kind + 1]));
      }
    }
    for (int at = 0; at < searchBounds.length; at += 4) {
      if (searchBounds[at] != Long.MAX_VALUE) {
        addSearch(
            at / 4,
            searchBounds[at],
            searchBounds[at + 1],
            -searchBounds[at + 2],
            -searchBounds[at + 3]);
      }
    }
    if (isUntraced()) {
      runs.truncate(run + TracedRun.HEADER);
    }
    int reads = runs.size() - run - TracedRun.HEADER;
    runs.set(run + TracedRun.SINGLETONS, singletons);
    runs.set(run + TracedRun.COMMANDS, commands);
    runs.set(run + TracedRun.CHANGES, changes);
    runs.set(run + TracedRun.FLAGS, flags);
    runs.set(run + TracedRun.READS, reads);
    return (singletons | commands | changes | flags | reads) != 0;
  }

  public boolean isUntraced() {
    return (flags & TracedRun.UNTRACED) != 0;
  }

  @Override
  public void entity(long entity) {
    int index = Entity.index(entity);
    if (index != latestIndex && index >= 0 && index < Entity.MAX_ALIVE) {
      latestIndex = index;
      add(TracedRun.ENTITIES, index);
    }
  }

  @Override
  public void read(long entity, FieldSlot field) {
    entity(entity);
  }

  @Override
  public void singleton(FieldSlot field) {
    singletons |= 1L << field.ordinal;
  }

  @Override
  public void cell(long address) {
    if (Pages.page(address) != latestPage) {
      latestPage = Pages.page(address);
      add(TracedRun.CELLS, latestPage);
    }
  }

  // Upper bounds are kept negated, so that every bound starts at the same value and only falls.
  private void add(int kind, int number) {
    if (runs.size() < full) {
      runs.accept(TracedRun.read(kind, number, number));
    } else {
      bounds[2 * kind] = Math.min(bounds[2 * kind], number);
      bounds[2 * kind + 1] = Math.min(bounds[2 * kind + 1], -number);
    }
  }

  @Override
  public void search(int grid, long left, long top, long right, long bottom) {
    if (runs.size() < full) {
      addSearch(grid, left, top, right, bottom);
    } else {
      searchBounds[4 * grid] = Math.min(searchBounds[4 * grid], left);
      searchBounds[4 * grid + 1] = Math.min(searchBounds[4 * grid + 1], top);
      searchBounds[4 * grid + 2] = Math.min(searchBounds[4 * grid + 2], -right);
      searchBounds[4 * grid + 3] = Math.min(searchBounds[4 * grid + 3], -bottom);
    }
  }

  private void addSearch(int grid, long left, long top, long right, long bottom) {
    runs.accept(TracedRun.read(TracedRun.SEARCH, 0, grid));
    runs.accept(left << 32 | (top & 0xFFFFFFFFL));
    runs.accept(right << 32 | (bottom & 0xFFFFFFFFL));
  }

  /** The command of a player, or of the host. */
  public void command(int player) {
    commands |= seatBit(player);
  }

  /** A player's bit in a mask of commands. */
  public static long seatBit(int player) {
    return 1L << (player - Tick.HOST);
  }

  public void changes(ComponentSlot component) {
    changes |= 1L << component.id;
  }

  public void wholeInbox() {
    flags |= TracedRun.WHOLE_INBOX;
  }

  @Override
  public void visit(QueryMatch match, boolean writable) {
    untraced();
  }

  @Override
  public void everything() {
    untraced();
  }

  @Override
  public void untraced() {
    flags |= TracedRun.UNTRACED;
  }
}
