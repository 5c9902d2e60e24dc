package dev.gatun.ecs.engine;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.IndexedColumn;
import dev.gatun.ecs.storage.Table;
import dev.gatun.ecs.storage.TableColumn;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says exactly which rows of some tables the latest tick changed. It keeps no record of its own,
 * and reads the delta that history has of that tick.
 */
public final class TickChanges {
  /** The state that the tick began with. */
  private final class Before implements PageReader {
    @Override
    public long read(long address, int bytes) {
      return Pages.fromWords(
          address,
          bytes,
          word(address & -Integer.BYTES),
          bytes == Long.BYTES ? word(address + Integer.BYTES) : 0);
    }

    private int word(long address) {
      long word = latest.get().word(address);
      return (int) (word == Delta.ABSENT ? live.read(address, Integer.BYTES) : word);
    }

    @Override
    public void copy(int page, MemorySegment target, long targetOffset) {
      live.copy(page, target, targetOffset);
      latest.get().overlay(page, target, targetOffset);
    }
  }

  private final StateReader now;
  private final StateReader before;
  private final Supplier<Delta> latest;
  private final PageStore store;
  private final PageMap live;
  private final List<IndexedColumn> coldColumns = new ArrayList<>();
  private final LongList replaced = new LongList(2048);
  private final MemorySegment earlierPage;
  private final int[] words = new int[Pages.WORDS];

  /** For each watched table, the ordinals of the fields that are watched in it. */
  private @Nullable BitSet[] fieldsByTable = new BitSet[0];

  /** Only history calls this, since only it has the deltas. */
  public TickChanges(WorldView world, Supplier<Delta> latest) {
    this.latest = latest;
    now = new StateReader(world);
    before = now.over(new Before());
    store = now.storage.store;
    live = store.live();
    earlierPage = store.pool().takeScratch(Pages.BYTES);
  }

  /** Reads the state that the latest tick began with. */
  public StateReader before() {
    return before;
  }

  /**
   * Watches a table's rows, and these fields of theirs. A cold field is watched in all such tables.
   */
  public void watch(int table, List<Field> fields) {
    BitSet ordinals = new BitSet();
    for (Field field : fields) {
      FieldSlot slot = now.storage.schema.slot(field);
      ordinals.set(slot.ordinal);
      if (slot.component.home == ComponentSlot.Home.COLD && !coldColumns.contains(slot.byIndex)) {
        coldColumns.add(slot.byIndex);
      }
    }
    fieldsByTable = Arrays.copyOf(fieldsByTable, now.storage.tables.count());
    fieldsByTable[table] = ordinals;
  }

  private @Nullable BitSet watched(Table table) {
    return table.id < fieldsByTable.length ? fieldsByTable[table.id] : null;
  }

  /**
   * The locations that the tick emptied, or gave to another entity, ascending. The list is reused.
   */
  public LongList replaced() {
    replaced.clear();
    Delta delta = latest.get();
    for (int entry = 0; entry < delta.size(); entry++) {
      int page = delta.page(entry);
      if (store.owner(page) instanceof TableColumn column
          && column.field == null
          && watched(column.table) != null) {
        for (int i = 0, count = delta.listDifferences(entry, live, words); i < count; i++) {
          replaced.accept(store.firstElement(page) + (long) words[i] / 2);
        }
      }
    }
    // Both words of a handle may differ.
    replaced.sortDistinct();
    return replaced;
  }

  /** Gives the locations at which a watched field has another value, some more than once. */
  public void forEachWritten(IntConsumer locations) {
    Delta delta = latest.get();
    for (int entry = 0; entry < delta.size(); entry++) {
      Object owner = store.owner(delta.page(entry));
      if (owner instanceof TableColumn column) {
        BitSet fields = watched(column.table);
        if (fields != null && column.field != null && fields.get(column.field.ordinal)) {
          addWrites(delta, entry, column.bytes, false, locations);
        }
      } else if (owner instanceof IndexedColumn column && coldColumns.contains(column)) {
        addWrites(delta, entry, column.bytes(), true, locations);
      }
    }
  }

  private void addWrites(Delta delta, int entry, int bytes, boolean isCold, IntConsumer locations) {
    int page = delta.page(entry);
    int first = store.firstElement(page);
    int count = delta.listDifferences(entry, live, words);
    if (!isCold && bytes >= Integer.BYTES) {
      int shift = bytes / Long.BYTES;
      for (int i = 0; i < count; i++) {
        locations.accept(first + (words[i] >>> shift));
      }
      return;
    }
    if (count > 0) {
      before.pages.copy(page, earlierPage, 0);
    }
    for (int i = 0; i < count; i++) {
      // A word of a narrow column holds several rows.
      int start = (words[i] * Integer.BYTES) & -bytes;
      for (int at = start; at < start + Integer.BYTES; at += bytes) {
        if (Pages.read(earlierPage, at, bytes) == live.read(Pages.address(page) + at, bytes)) {
          continue;
        }
        int element = first + (at >>> Integer.numberOfTrailingZeros(bytes));
        if (isCold) {
          addIfWatched(now.storage.directory.locationAt(element), locations);
        } else {
          locations.accept(element);
        }
      }
    }
  }

  /** Gives the present locations of the entities that the tick's systems pushed. */
  public void forEachPushed(IntConsumer locations) {
    Delta delta = latest.get();
    for (int i = 0; i < delta.flaggedRowCount(); i++) {
      if (watched(now.storage.tables.at(delta.flaggedRow(i))) != null) {
        addIfWatched(now.locate(before.entityAt(delta.flaggedRow(i))), locations);
      }
    }
  }

  private void addIfWatched(int location, IntConsumer locations) {
    if (location != 0 && watched(now.storage.tables.at(location)) != null) {
      locations.accept(location);
    }
  }
}
