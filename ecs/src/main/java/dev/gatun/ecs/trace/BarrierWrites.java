package dev.gatun.ecs.trace;

import dev.gatun.ecs.storage.TableColumn;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import dev.gatun.memory.page.WriteListener;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values that a barrier overwrites in tables. History holds a run only as the barrier
 * left it, and a rerun's barrier, which may do otherwise, needs it as the systems did.
 *
 * <pre>
 * value  | address: 60 bits | bytes: 4 |  | the old value |
 * zeros  | address: 60 bits | 0 |         | bytes |            a barrier writes only new rows in bulk
 * </pre>
 */
public final class BarrierWrites implements WriteListener {
  private final PageStore store;
  private @Nullable TickTrace trace;
  private boolean compares;

  public BarrierWrites(PageStore store) {
    this.store = store;
  }

  /**
   * Follows the writes of a barrier, or with no trace those of an edit, until {@link #end}.
   *
   * @param compares whether the written pages may come to differ from an outdated timeline's
   */
  public void begin(@Nullable TickTrace trace, boolean compares) {
    this.trace = trace;
    this.compares = compares;
    store.base().listen(this);
  }

  public void end() {
    store.base().listen(null);
  }

  @Override
  public void beforeWrite(long address, int bytes) {
    if (prepare(Pages.page(address))) {
      note(address << 4 | bytes, store.live().read(address, bytes));
    }
  }

  @Override
  public void beforeWrites(long address, long bytes) {
    boolean inTable = false;
    for (int page = Pages.page(address); page <= Pages.page(address + bytes - 1); page++) {
      inTable = prepare(page);
    }
    if (inTable) {
      note(address << 4, bytes);
    }
  }

  private boolean prepare(int page) {
    if (!(store.owner(page) instanceof TableColumn)) {
      return false;
    }
    store.lagging().catchUp(page);
    if (compares) {
      store.divergence().suspect(page);
    }
    return true;
  }

  private void note(long place, long value) {
    if (trace != null && trace.fits(trace.overwritten, 2)) {
      trace.overwritten.accept(place);
      trace.overwritten.accept(value);
    }
  }

  /** Takes back what an outdated tick's barrier did to the unmarked runs. */
  void undo(TickTrace outdated, RunMarks marks) {
    LongList log = outdated.overwritten;
    for (int at = log.size() - 2; at >= 0; at -= 2) {
      long address = log.get(at) >>> 4;
      int bytes = (int) log.get(at) & 15;
      if (bytes != 0) {
        undo(address, bytes, log.get(at + 1), marks);
      } else {
        int width = column(address).bytes;
        for (long end = address + log.get(at + 1); address < end; address += width) {
          undo(address, width, 0, marks);
        }
      }
    }
  }

  private void undo(long address, int bytes, long bits, RunMarks marks) {
    int page = Pages.page(address);
    if (!marks.isMarked(store.firstElement(page) + Pages.offset(address) / bytes)) {
      store.lagging().catchUp(page);
      store.divergence().suspect(page);
      store.update(address, bytes, bits);
    }
  }

  private TableColumn column(long address) {
    return (TableColumn) Objects.requireNonNull(store.owner(Pages.page(address)));
  }
}
