package dev.gatun.ecs.trace;

import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import java.util.BitSet;
import java.util.List;

/**
 * Follows an exclusive system. It always runs again, so the rows that it writes must too, and those
 * whose values it takes from an earlier chunk system of the same tick.
 */
public final class ExclusiveTracer extends CatchUpTracer {
  /** Stops the system, which has reached rows that earlier systems of this attempt passed over. */
  private static final class TooLate extends Error {
    private static final long serialVersionUID = 1L;

    TooLate() {
      super(
          "This attempt at a selective rerun is void. The tick will be tried again.",
          null,
          false,
          false);
    }
  }

  private final TooLate tooLate = new TooLate();
  private final RunMarks marks;
  private final int system;
  private final ComponentSlot[] fresh;
  private final boolean[] isFresh;
  private final BitSet blocks = new BitSet();
  private int latestBlock;

  /** {@code fresh} are the components that earlier chunk systems write. */
  public ExclusiveTracer(Storage storage, RunMarks marks, int system, List<Component<?>> fresh) {
    super(storage);
    this.marks = marks;
    this.system = system;
    this.fresh = fresh.stream().map(storage.schema::slot).toArray(ComponentSlot[]::new);
    isFresh = new boolean[storage.schema.componentCount()];
    for (ComponentSlot component : this.fresh) {
      isFresh[component.id] = true;
    }
  }

  public void clear() {
    blocks.clear();
    latestBlock = 0;
  }

  public void addTo(TickTrace trace) {
    for (int block = blocks.nextSetBit(0);
        block >= 0 && trace.fits(trace.touched, 1);
        block = blocks.nextSetBit(block + 1)) {
      trace.touched.accept((long) system << 32 | (long) block * RunMarks.BLOCK_ROWS);
    }
  }

  @Override
  public void read(long entity, FieldSlot field) {
    if (isFresh[field.component.id]) {
      write(storage.directory.find(storage.store.live(), entity));
    } else {
      super.read(entity, field);
    }
  }

  @Override
  public void write(int location) {
    if (location != 0 && location / RunMarks.BLOCK_ROWS != latestBlock) {
      touch(location);
      proceed();
      latestBlock = location / RunMarks.BLOCK_ROWS;
    }
  }

  @Override
  public void visit(QueryMatch match, boolean writable) {
    boolean touches = writable;
    for (ComponentSlot component : fresh) {
      touches |= match.offers(component);
    }
    if (touches) {
      for (int i = 0; i < match.tableCount(); i++) {
        touch(match.table(i));
      }
      proceed();
    } else {
      super.visit(match, false);
    }
  }

  @Override
  public void everything() {
    for (int id = 0; id < storage.tables.count(); id++) {
      touch(storage.tables.table(id));
    }
    proceed();
  }

  private void touch(Table table) {
    for (int row = 0, size = table.size(storage.store.live());
        row < size;
        row += Table.runRows(size)) {
      touch(table.location(row));
    }
  }

  private void touch(int location) {
    blocks.set(location / RunMarks.BLOCK_ROWS);
    if (marks.isSelective()) {
      marks.mark(location, system, Cause.EXCLUSIVE);
    }
  }

  private void proceed() {
    if (marks.isSelective() && !marks.catchUp()) {
      throw tooLate;
    }
  }
}
