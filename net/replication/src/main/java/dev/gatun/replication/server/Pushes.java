package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.LongList;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.Pages;
import dev.gatun.replication.Detection;
import dev.gatun.rollback.timeline.WholeStates;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * Reads from the engine's change record which rows a tick pushed. It keeps no record of its own:
 * written words and pushed rows are in the tick's delta, and structural changes in its log.
 */
final class Pushes {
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
      long word = history.latestDelta().word(address);
      return (int) (word == Delta.ABSENT ? live.read(address, Integer.BYTES) : word);
    }

    @Override
    public void copy(int page, MemorySegment target, long targetOffset) {
      live.copy(page, target, targetOffset);
      history.latestDelta().overlay(page, target, targetOffset);
    }
  }

  private final WholeStates history;
  private final Storage storage;
  private final PageMap live;
  private final Atlas atlas;
  private final Detection detection;
  private final PageReader before = new Before();
  private final LongList replaced = new LongList(2048);
  private final MemorySegment earlierPage;
  private final int[] words = new int[Pages.WORDS];

  Pushes(WholeStates history, Atlas atlas, Detection detection) {
    this.history = history;
    this.atlas = atlas;
    this.detection = detection;
    storage = history.world().storage();
    live = storage.store.live();
    earlierPage = storage.store.pool().takeScratch(Pages.BYTES);
  }

  /** The locations of watched chunks that the latest tick emptied, or gave to another entity. */
  LongList findReplaced() {
    replaced.clear();
    Delta delta = history.latestDelta();
    for (int page = 0; page < delta.size(); page++) {
      if (atlas.content(delta.page(page)) == Atlas.HANDLES) {
        for (int i = 0, count = delta.listDifferences(page, live, words); i < count; i++) {
          replaced.accept(atlas.first(delta.page(page)) + (long) words[i] / 2);
        }
      }
    }
    // Both words of a handle may differ.
    replaced.sort();
    int kept = 0;
    for (int i = 0; i < replaced.size(); i++) {
      if (i == 0 || replaced.get(i) != replaced.get(i - 1)) {
        replaced.set(kept++, replaced.get(i));
      }
    }
    replaced.truncate(kept);
    return replaced;
  }

  /** After {@link #findReplaced}, adds the rows that the latest tick pushed to an empty set. */
  void find(TickLog log, RowSet pushed) {
    if (detection == Detection.SCAN) {
      atlas.addChunks(0, Integer.MAX_VALUE, pushed);
      return;
    }
    Delta delta = history.latestDelta();
    for (int i = 0; i < delta.size(); i++) {
      if (atlas.content(delta.page(i)) > 0) {
        addWrites(delta, i, pushed);
      }
    }
    // Where another entity took a row, the row's words say nothing of what was written.
    for (int i = 0; i < replaced.size(); i++) {
      int location = (int) replaced.get(i);
      long entity = atlas.entity(live, location);
      if (entity != Entity.NONE
          && (detection == Detection.TRACKED || wasWritten(entity, location))) {
        pushed.add(location);
      } else {
        pushed.remove(location);
      }
    }
    for (int i = 0; i < log.size(); i++) {
      add(log.entity(i), pushed);
    }
    for (int i = 0; detection == Detection.EXPLICIT && i < delta.flaggedRowCount(); i++) {
      if (atlas.kind(delta.flaggedRow(i)) != null) {
        add(atlas.entity(before, delta.flaggedRow(i)), pushed);
      }
    }
  }

  private void add(long entity, RowSet pushed) {
    int location = storage.directory.find(live, entity);
    if (atlas.kind(location) != null) {
      pushed.add(location);
    }
  }

  private void addWrites(Delta delta, int index, RowSet pushed) {
    int page = delta.page(index);
    int bytes = atlas.content(page);
    int first = atlas.first(page);
    int count = delta.listDifferences(index, live, words);
    if (first >= 0 && bytes >= Integer.BYTES) {
      int shift = bytes / Long.BYTES;
      for (int i = 0; i < count; i++) {
        pushed.add(first + (words[i] >>> shift));
      }
      return;
    }
    if (count > 0) {
      before.copy(page, earlierPage, 0);
    }
    for (int i = 0; i < count; i++) {
      // A word of a narrow column holds several rows.
      int start = (words[i] * Integer.BYTES) & -bytes;
      for (int at = start; at < start + Integer.BYTES; at += bytes) {
        if (Pages.read(earlierPage, at, bytes) == live.read(Pages.address(page) + at, bytes)) {
          continue;
        }
        int number = at >>> Integer.numberOfTrailingZeros(bytes);
        if (first >= 0) {
          pushed.add(first + number);
        } else {
          add(storage.directory.handleAt(~first + number), pushed);
        }
      }
    }
  }

  private boolean wasWritten(long entity, int location) {
    int earlier = storage.directory.find(before, entity);
    if (earlier == 0 || !storage.tables.at(earlier).equals(storage.tables.at(location))) {
      return true;
    }
    for (FieldSlot field : Objects.requireNonNull(atlas.kind(location)).pushing) {
      if (storage.cells.read(before, entity, earlier, field, field.bytes)
          != storage.cells.read(live, entity, location, field, field.bytes)) {
        return true;
      }
    }
    return false;
  }
}
