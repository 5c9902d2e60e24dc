package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Scratch;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.cursor.ViewPool;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.BlockPool;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One thread's scratch memory. A lane borrows it from its first use until its share is done. */
public final class WorkerScratch implements Scratch {
  final AtomicBoolean borrowed = new AtomicBoolean();
  final ViewPool views = new ViewPool();

  private final BlockPool pool;
  private final long capacityBytes;
  private final IntArray[] ints = new IntArray[MAX_ARRAYS];
  private final LongArray[] longs = new LongArray[MAX_ARRAYS];
  private final FloatArray[] floats = new FloatArray[MAX_ARRAYS];
  private final LongList sorting;
  private MemorySegment memory = MemorySegment.NULL;
  private @Nullable Permit permit;
  private long usedBytes;
  private int arrays;

  WorkerScratch(Storage storage, long capacityBytes) {
    this.pool = storage.store.pool();
    this.capacityBytes = capacityBytes;
    sorting = storage.buffers.newList();

    Arrays.setAll(ints, _ -> new IntArray());
    Arrays.setAll(longs, _ -> new LongArray());
    Arrays.setAll(floats, _ -> new FloatArray());
  }

  void lendTo(Permit permit) {
    this.permit = permit;
  }

  @Override
  public Ints ints(int size) {
    return ints[take(ints, size, Integer.BYTES)];
  }

  @Override
  public Longs longs(int size) {
    return longs[take(longs, size, Long.BYTES)];
  }

  @Override
  public Floats floats(int size) {
    return floats[take(floats, size, Float.BYTES)];
  }

  private int take(Array[] kind, int size, int width) {
    Objects.requireNonNull(permit).requireOpen();
    if (size < 0) {
      throw new IllegalArgumentException(
          "A scratch array cannot have " + size + " values. Ask for 0 or more.");
    }
    long bytes = ((long) size * width + 7) & -Long.BYTES;
    if (arrays == MAX_ARRAYS) {
      throw new IllegalStateException(
          "Scratch memory holds " + MAX_ARRAYS + " arrays at once. Call reset() between uses.");
    }
    if (bytes > capacityBytes - usedBytes) {
      throw new IllegalStateException(
          "Scratch memory holds "
              + capacityBytes
              + " bytes in all, and this array would end at byte "
              + (usedBytes + bytes)
              + ". Call reset() between uses, or raise scratchBytes.");
    }
    if (memory.byteSize() < usedBytes + bytes) {
      // What is outgrown stays taken, so it grows in large steps.
      MemorySegment larger =
          pool.takeScratch(Math.min(capacityBytes, 8 * (usedBytes + bytes) + Pages.BYTES));
      MemorySegment.copy(memory, 0, larger, 0, usedBytes);
      memory = larger;
    }
    pool.zero(memory, usedBytes, bytes);
    kind[arrays].start = usedBytes;
    kind[arrays].size = size;
    usedBytes += bytes;
    return arrays++;
  }

  @Override
  public void reset() {
    for (; arrays > 0; arrays--) {
      ints[arrays - 1].size = -1;
      longs[arrays - 1].size = -1;
      floats[arrays - 1].size = -1;
    }
    usedBytes = 0;
  }

  abstract static class Array {
    long start;
    int size = -1;

    public final int size() {
      if (size < 0) {
        throw new IllegalStateException(
            "A scratch array was kept past a reset, or past its system's call. Ask for a new one.");
      }
      return size;
    }

    final long at(int index, int width) {
      if (index < 0 || index >= size) {
        throw new IndexOutOfBoundsException(
            "This scratch array has " + size() + " values, so none is number " + index + ".");
      }
      return start + (long) width * index;
    }
  }

  public final class IntArray extends Array implements Ints {
    @Override
    public int get(int index) {
      return memory.get(Pages.INT, at(index, Integer.BYTES));
    }

    @Override
    public void set(int index, int value) {
      memory.set(Pages.INT, at(index, Integer.BYTES), value);
    }
  }

  public final class LongArray extends Array implements Longs {
    @Override
    public long get(int index) {
      return memory.get(Pages.LONG, at(index, Long.BYTES));
    }

    @Override
    public void set(int index, long value) {
      memory.set(Pages.LONG, at(index, Long.BYTES), value);
    }

    @Override
    public void sort(int count) {
      if (count < 0 || count > size()) {
        throw new IndexOutOfBoundsException(
            "This scratch array has " + size() + " values, so it cannot sort " + count + ".");
      }
      sorting.clear();
      for (int i = 0; i < count; i++) {
        sorting.accept(get(i));
      }
      sorting.sort();
      for (int i = 0; i < count; i++) {
        set(i, sorting.get(i));
      }
      sorting.clear();
    }
  }

  public final class FloatArray extends Array implements Floats {
    @Override
    public float get(int index) {
      return memory.get(Pages.FLOAT, at(index, Float.BYTES));
    }

    @Override
    public void set(int index, float value) {
      memory.set(Pages.FLOAT, at(index, Float.BYTES), value);
    }
  }
}
