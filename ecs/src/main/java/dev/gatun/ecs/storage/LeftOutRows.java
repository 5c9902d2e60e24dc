package dev.gatun.ecs.storage;

import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * A bit for each row, by location: whether its entity lies outside every prediction area. The bits
 * move with their rows, and are pages like any state, so going back to a whole state clears them.
 */
public final class LeftOutRows {
  public static final int CHUNK_WORDS = Table.ROWS / Long.SIZE;

  private final IndexedColumn words;
  private final PageMap live;
  private final List<QueryMatch> allowed = new ArrayList<>();
  private boolean isUsed;

  LeftOutRows(PageStore store) {
    words = new IndexedColumn(store, Long.BYTES, PageStore.UNHASHED);
    live = store.live();
  }

  /** Says that the rows of these tables may be left out. */
  public void allow(QueryMatch tables) {
    allowed.add(tables);
  }

  public boolean isAllowed(Table table) {
    for (int i = 0; i < allowed.size(); i++) {
      if (allowed.get(i).contains(table)) {
        return true;
      }
    }
    return false;
  }

  public boolean has(PageReader state, int location) {
    return (word(state, location) >>> location & 1) != 0;
  }

  /** The bits of the 64 rows among which a location is. */
  public long word(PageReader state, int location) {
    return words.read(state, location / Long.SIZE);
  }

  /** Copies the live bits of a whole chunk. */
  public void copyChunk(int chunk, long[] target) {
    long address = words.address(Directory.location(chunk, 0) / Long.SIZE);
    MemorySegment.copy(
        live.slab(address), Pages.LONG, live.offset(address), target, 0, CHUNK_WORDS);
  }

  public void setWord(int location, long bits) {
    isUsed = true;
    words.update(location / Long.SIZE, bits);
  }

  /** Moves a row's bit with the row, and clears it in the old place. */
  void move(int from, int to) {
    if (isUsed) {
      set(to, has(live, from));
      set(from, false);
    }
  }

  private void set(int location, boolean isLeftOut) {
    long others = word(live, location) & ~(1L << location);
    setWord(location, isLeftOut ? others | 1L << location : others);
  }
}
