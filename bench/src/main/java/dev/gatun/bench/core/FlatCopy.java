package dev.gatun.bench.core;

import com.dynatrace.hash4j.hashing.ByteAccess;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What an engine that treats all live bytes alike can do at best. */
@State(Scope.Thread)
public class FlatCopy extends Measured {
  /** Whose live bytes these stand for. */
  public enum Size {
    WORLD(ENTITIES * 16L * 4),
    LISTS(Lists.LISTS * 32L * Integer.BYTES),
    GRID((long) Grids.SIDE * Grids.SIDE);

    final long bytes;

    Size(long bytes) {
      this.bytes = bytes;
    }
  }

  private static final Hasher64 XXH3 = Hashing.xxh3_64();
  private static final ByteAccess<MemorySegment> SEGMENTS =
      new ByteAccess<>() {
        @Override
        public byte getByte(MemorySegment data, long at) {
          return data.get(ValueLayout.JAVA_BYTE, at);
        }

        @Override
        public int getInt(MemorySegment data, long at) {
          return data.get(ValueLayout.JAVA_INT_UNALIGNED, at);
        }

        @Override
        public long getLong(MemorySegment data, long at) {
          return data.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
        }
      };

  @Param Size variant = Size.WORLD;

  private final Arena arena = Arena.ofShared();
  private long bytes;
  private MemorySegment live;
  private MemorySegment ring;
  private long slot = -1;
  private @Nullable Long hash;

  @Setup
  public void fill() {
    bytes = variant.bytes;
    live = arena.allocate(bytes, 4096);
    ring = arena.allocate(bytes * HISTORY_TICKS, 4096);
    SplittableRandom random = new SplittableRandom(1);
    for (long at = 0; at < bytes; at += Long.BYTES) {
      live.set(ValueLayout.JAVA_LONG, at, random.nextLong());
    }
  }

  @Benchmark
  public void intoRing() {
    MemorySegment.copy(live, 0, ring, nextSlot(), bytes);
  }

  @Benchmark
  public void outOfRing() {
    MemorySegment.copy(ring, nextSlot(), live, 0, bytes);
  }

  @Benchmark
  public void xxh3() {
    hash = XXH3.hashBytesToLong(live, 0, bytes, SEGMENTS);
  }

  private long nextSlot() {
    slot = (slot + 1) % HISTORY_TICKS;
    return slot * bytes;
  }

  @TearDown
  public void verify() {
    if (hash != null) {
      check(
          hash == XXH3.hashBytesToLong(live.toArray(ValueLayout.JAVA_BYTE)),
          "the hash of all live bytes");
    } else {
      check(ring.asSlice(slot * bytes, bytes).mismatch(live) < 0, "an exact copy");
    }
    arena.close();
  }
}
