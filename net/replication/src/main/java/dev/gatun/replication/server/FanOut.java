package dev.gatun.replication.server;

import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.replication.wire.NativeBytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes all clients' snapshots on the world's threads, a block of clients at a time. The calling
 * thread meanwhile hands over those that are ready, in the clients' order, so a transport sees
 * neither the threads nor a difference.
 *
 * <p>Snapshots wait in a ring of buffers that stays in the cache, as one for each client would not.
 */
final class FanOut implements AutoCloseable {
  /** Enough that their cache misses overlap, and few enough that the threads end together. */
  static final int VIEWERS_PER_BLOCK = 8;

  /** How far each of the other threads may be ahead of the handing over. */
  private static final int BLOCKS_AHEAD = 8;

  private final EngineWorld world;
  private final List<SnapshotWriter> writers;
  private final IntConsumer lane = this::runLane;
  private final int ringBlocks;
  private final List<NativeBytes> ring = new ArrayList<>();

  /** For each block of the ring, 1 while it waits to be handed over. */
  private final AtomicIntegerArray written;

  private final AtomicInteger claimed = new AtomicInteger();
  private volatile int handedOver;

  /** Ends the lanes, so that no thread waits for one that may not be running. */
  private volatile boolean isRingFull;

  private @Nullable IntFunction<Viewer> prepare;
  private ObjIntConsumer<NativeBytes> handOver = (_, _) -> {};
  private @Nullable Thread caller;
  private long tick;
  private int clients;
  private int blocks;

  FanOut(EngineWorld world, Supplier<SnapshotWriter> writer) {
    this.world = world;
    writers = Stream.generate(writer).limit(world.threads()).toList();
    ringBlocks = 1 + BLOCKS_AHEAD * (writers.size() - 1);
    written = new AtomicIntegerArray(ringBlocks);
  }

  /** See {@link Replicator#writeSnapshots}. */
  void run(
      int clients, long tick, IntFunction<Viewer> prepare, ObjIntConsumer<NativeBytes> handOver) {
    this.clients = clients;
    this.tick = tick;
    this.prepare = prepare;
    this.handOver = handOver;
    caller = Thread.currentThread();
    blocks = Math.ceilDiv(clients, VIEWERS_PER_BLOCK);
    while (ring.size() < Math.min(clients, ringBlocks * VIEWERS_PER_BLOCK)) {
      ring.add(new NativeBytes(1 << 12));
    }
    for (int block = 0; block < ringBlocks; block++) {
      written.setPlain(block, 0);
    }
    claimed.set(0);
    for (handedOver = 0; handedOver < blocks; handOverWritten()) {
      isRingFull = false;
      world.parallelFor(Math.min(blocks - handedOver, writers.size()), lane);
    }
  }

  private void runLane(int number) {
    SnapshotWriter writer = writers.get(number);
    for (int block; !isRingFull && (block = claimed.get()) < blocks; ) {
      if (block >= handedOver + ringBlocks) {
        isRingFull = true;
      } else if (claimed.compareAndSet(block, block + 1)) {
        write(writer, block * VIEWERS_PER_BLOCK, end(block));
        written.set(block % ringBlocks, 1);
        if (Thread.currentThread().equals(caller)) {
          handOverWritten();
        }
      }
    }
  }

  private void write(SnapshotWriter writer, int first, int end) {
    for (int i = first; i < end; i++) {
      writer.block[i - first] = Objects.requireNonNull(prepare).apply(i);
    }
    writer.sweep(end - first, tick);
    for (int i = first; i < end; i++) {
      writer.write(i - first, ring.get(i % ring.size()));
    }
  }

  private void handOverWritten() {
    int block = handedOver;
    while (block < blocks && written.compareAndSet(block % ringBlocks, 1, 0)) {
      for (int i = block * VIEWERS_PER_BLOCK; i < end(block); i++) {
        handOver.accept(ring.get(i % ring.size()), i);
      }
      handedOver = ++block;
    }
  }

  private int end(int block) {
    return Math.min(clients, (block + 1) * VIEWERS_PER_BLOCK);
  }

  @Override
  public void close() {
    writers.forEach(SnapshotWriter::close);
    ring.forEach(NativeBytes::close);
  }
}
