package dev.gatun.ecs.storage;

import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Where the parts of one column lie in live memory, for access by handle. Going by address instead
 * doubles its cost.
 *
 * <p>Parts that were taken together share a slab. Reading those through that one segment lets the
 * compiler lift the segment's checks out of a game's loop.
 */
@SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
public final class LiveColumn {
  private static final int ABSENT = -1;

  private MemorySegment[] slabs = new MemorySegment[0];
  private int[] offsets = new int[0];
  private MemorySegment mainSlab = MemorySegment.NULL;
  private int mainCount;
  private MemorySegment latestSlab = MemorySegment.NULL;
  private int latestCount;

  LiveColumn() {}

  public boolean has(int part) {
    return part < offsets.length && offsets[part] != ABSENT;
  }

  public MemorySegment slab(int part) {
    return slabs[part];
  }

  /** Where a part begins in its slab. */
  public int offset(int part) {
    return offsets[part];
  }

  public long read(int part, int offset, int bytes) {
    long at = (long) offsets[part] + offset;
    return slabs[part] == mainSlab
        ? Pages.read(mainSlab, at, bytes)
        : Pages.read(slabs[part], at, bytes);
  }

  /** The same, for a loop that stays in one part. */
  public long readPart(int part, int offset, int bytes) {
    return Pages.read(slabs[part], (long) offsets[part] + offset, bytes);
  }

  /** Writes without marking. */
  public void write(int part, int offset, int bytes, long bits) {
    Pages.write(slabs[part], (long) offsets[part] + offset, bytes, bits);
  }

  void set(int part, PageMap live, long address) {
    if (part >= slabs.length) {
      int known = slabs.length;
      slabs = Arrays.copyOf(slabs, 2 * part + 1);
      offsets = Arrays.copyOf(offsets, slabs.length);
      Arrays.fill(offsets, known, slabs.length, ABSENT);
    }
    slabs[part] = live.slab(address);
    offsets[part] = (int) live.offset(address);
    latestCount = slabs[part] == latestSlab ? latestCount + 1 : 1;
    latestSlab = slabs[part];
    if (latestCount >= mainCount) {
      mainSlab = latestSlab;
      mainCount = latestCount;
    }
  }
}
