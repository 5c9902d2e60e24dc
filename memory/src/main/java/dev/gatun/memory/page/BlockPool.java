package dev.gatun.memory.page;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Hands out 4 KiB blocks from slabs of native memory. One thread at a time may take and release.
 *
 * <p>A block is an {@code int}: its slab in the high half, its place there in the low half. The
 * lowest free blocks go first, so that large changes land in long runs and are copied in one call.
 */
public final class BlockPool implements AutoCloseable {
  /** All zeros, never written and never released. */
  static final int ZERO = 0;

  /** One short of the low half's range, so that consecutive numbers are always adjacent memory. */
  public static final int MAX_RUN_BLOCKS = 0xFFFF;

  private static final int MAX_SLABS = 1 << 15;
  private static final int MIN_SLAB_BLOCKS = 16;
  private static final int NONE = -1;

  /** From this size on, a request is worth keeping in one piece: see {@link PageMap#copyTo}. */
  private static final int LONG_RUN_BLOCKS = 512;

  /** Closing an arena briefly stops every thread, so only slabs this large get one of their own. */
  private static final int OWN_ARENA_BLOCKS = 256;

  private final Arena arena = Arena.ofShared();
  private final Budget budget;
  private MemorySegment[] slabs = new MemorySegment[16];
  private @Nullable Arena[] ownArenas = new Arena[16];
  private BitSet[] freeBlocks = new BitSet[16];
  private final BitSet takenSinceTrim = new BitSet();
  private int slabCount;
  private int firstSlabWithRoom;
  private long slabBytes;
  private long takenBlocks;

  BlockPool(Budget budget) {
    this.budget = budget;
    takeZeroed(1);
  }

  public Budget budget() {
    return budget;
  }

  public MemorySegment slab(int block) {
    return slabs[block >>> 16];
  }

  public static long offset(int block) {
    return (long) (block & 0xFFFF) << Pages.SHIFT;
  }

  static boolean sameSlab(int a, int b) {
    return (a ^ b) >>> 16 == 0;
  }

  /** Takes {@code count} adjacent blocks of zeros, and returns the first. */
  public int takeZeroed(int count) {
    int block = takeAdjacent(count);
    if (block == NONE) {
      return take(addSlab(count), 0, count);
    }
    for (int i = 0; i < count; i++) {
      copy(ZERO, block + i, 1);
    }
    return block;
  }

  private int takeAdjacent(int count) {
    for (int slab = firstSlabWithRoom; slab < slabCount; slab++) {
      BitSet free = freeBlocks[slab];
      for (int start = free.nextSetBit(0); start >= 0; ) {
        int end = free.nextClearBit(start);
        if (end - start >= count) {
          return take(slab, start, count);
        }
        start = free.nextSetBit(end);
      }
    }
    return NONE;
  }

  /**
   * Takes {@code count} blocks of any content into {@code blocks}, or none if the budget is spent.
   */
  void takeAny(int[] blocks, int count) {
    if (count >= LONG_RUN_BLOCKS && count <= MAX_RUN_BLOCKS) {
      int first = takeAdjacent(count);
      if (first == NONE && idleBlocks() < count && count <= allowedBlocks()) {
        first = take(addSlab(count), 0, count);
      }
      if (first != NONE) {
        for (int i = 0; i < count; i++) {
          blocks[i] = first + i;
        }
        return;
      }
    }
    while (idleBlocks() < count) {
      addSlab((int) Math.min(count - idleBlocks(), MAX_RUN_BLOCKS));
    }
    for (int taken = 0; taken < count; ) {
      BitSet free = freeBlocks[firstSlabWithRoom];
      int start = free.nextSetBit(0);
      if (start < 0) {
        firstSlabWithRoom++;
        continue;
      }
      int length = Math.min(free.nextClearBit(start) - start, count - taken);
      int block = take(firstSlabWithRoom, start, length);
      for (int i = 0; i < length; i++) {
        blocks[taken++] = block + i;
      }
    }
  }

  /** Releases the blocks from index {@code from} up to {@code to}. */
  void release(int[] blocks, int from, int to) {
    while (from < to) {
      int first = blocks[from];
      if (first == ZERO) {
        from++;
        continue;
      }
      int count = 1;
      while (from + count < to && blocks[from + count] == first + count) {
        count++;
      }
      freeBlocks[first >>> 16].set(first & 0xFFFF, (first & 0xFFFF) + count);
      firstSlabWithRoom = Math.min(firstSlabWithRoom, first >>> 16);
      takenBlocks -= count;
      from += count;
    }
  }

  void copy(int from, int to, int count) {
    MemorySegment.copy(slab(from), offset(from), slab(to), offset(to), (long) count * Pages.BYTES);
  }

  /** Copies one block to any segment. */
  void copyTo(int block, MemorySegment target, long targetOffset) {
    MemorySegment.copy(slab(block), offset(block), target, targetOffset, Pages.BYTES);
  }

  /** Reads the value at an address from a block that holds its page. */
  long read(int block, long address, int bytes) {
    return Pages.read(slab(block), offset(block) + Pages.offset(address), bytes);
  }

  /** Memory for a view's own use, held until the pool closes. Any thread may ask. */
  public synchronized MemorySegment takeScratch(long bytes) {
    budget.require(bytes);
    budget.addNative(bytes);
    return arena.allocate(bytes, 64);
  }

  /** Zeroes part of any segment, without the slice that its own fill would need. */
  public void zero(MemorySegment target, long offset, long bytes) {
    for (long at = 0; at < bytes; at += Pages.BYTES) {
      MemorySegment.copy(slab(ZERO), 0, target, offset + at, Math.min(Pages.BYTES, bytes - at));
    }
  }

  /** Gives the large slabs back to the operating system that have been idle since the last call. */
  void trim() {
    for (int slab = 0; slab < slabCount; slab++) {
      Arena own = ownArenas[slab];
      long bytes = slabs[slab].byteSize();
      if (own != null
          && !takenSinceTrim.get(slab)
          && freeBlocks[slab].nextClearBit(0) == bytes / Pages.BYTES) {
        own.close();
        ownArenas[slab] = null;
        slabs[slab] = MemorySegment.NULL;
        freeBlocks[slab].clear();
        slabBytes -= bytes;
        budget.addNative(-bytes);
      }
    }
    takenSinceTrim.clear();
  }

  long takenBytes() {
    return takenBlocks * Pages.BYTES;
  }

  /** How many more blocks can be taken within the budget. */
  long obtainableBlocks() {
    return idleBlocks() + allowedBlocks();
  }

  private long idleBlocks() {
    return slabBytes / Pages.BYTES - takenBlocks;
  }

  private long allowedBlocks() {
    return slabCount == MAX_SLABS ? 0 : budget.leftBytes() / Pages.BYTES;
  }

  private int take(int slab, int start, int count) {
    freeBlocks[slab].clear(start, start + count);
    takenSinceTrim.set(slab);
    takenBlocks += count;
    return slab << 16 | start;
  }

  @SuppressWarnings("MustBeClosedChecker") // By trim or close.
  private int addSlab(int neededBlocks) {
    budget.require((long) neededBlocks * Pages.BYTES);
    // Growing by a thirty-second keeps both the idle memory and the number of slabs small.
    int usualBlocks = Math.clamp(slabBytes / Pages.BYTES / 32, MIN_SLAB_BLOCKS, MAX_RUN_BLOCKS);
    int blocks = (int) Math.max(neededBlocks, Math.min(usualBlocks, allowedBlocks()));
    long bytes = (long) blocks * Pages.BYTES;
    int slab = unusedSlab();
    Arena own = blocks >= OWN_ARENA_BLOCKS ? Arena.ofShared() : null;
    slabs[slab] = (own == null ? arena : own).allocate(bytes, Pages.BYTES);
    ownArenas[slab] = own;
    freeBlocks[slab].set(0, blocks);
    firstSlabWithRoom = Math.min(firstSlabWithRoom, slab);
    slabBytes += bytes;
    budget.addNative(bytes);
    return slab;
  }

  private int unusedSlab() {
    for (int slab = 0; slab < slabCount; slab++) {
      if (slabs[slab].byteSize() == 0) {
        return slab;
      }
    }
    if (slabCount == MAX_SLABS) {
      throw new IllegalStateException(
          "A world takes native memory in at most "
              + MAX_SLABS
              + " pieces. Split it into several worlds.");
    }
    if (slabCount == slabs.length) {
      slabs = Arrays.copyOf(slabs, slabCount * 2);
      ownArenas = Arrays.copyOf(ownArenas, slabCount * 2);
      freeBlocks = Arrays.copyOf(freeBlocks, slabCount * 2);
    }
    slabs[slabCount] = MemorySegment.NULL;
    freeBlocks[slabCount] = new BitSet();
    return slabCount++;
  }

  @Override
  public void close() {
    for (Arena own : ownArenas) {
      if (own != null) {
        own.close();
      }
    }
    arena.close();
  }
}
