package dev.gatun.replication.server;

import dev.gatun.ecs.engine.EngineWorld;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes all clients' snapshots on the world's threads. The calling thread meanwhile hands over
 * those that are ready, in the clients' order, so a transport sees neither the threads nor a
 * difference.
 */
final class FanOut implements AutoCloseable {
  /** Enough that claiming them costs nothing, and few enough that the threads end together. */
  private static final int VIEWERS_PER_BLOCK = 8;

  private final EngineWorld world;
  private final List<SnapshotWriter> writers;
  private final IntConsumer lane = this::runLane;
  private final AtomicInteger claimed = new AtomicInteger();
  private AtomicIntegerArray written = new AtomicIntegerArray(0);

  private List<Viewer> viewers = List.of();
  private IntConsumer handOver = _ -> {};
  private @Nullable Thread caller;
  private long tick;
  private int blocks;
  private int handedOver;

  FanOut(EngineWorld world, Supplier<SnapshotWriter> writer) {
    this.world = world;
    writers = Stream.generate(writer).limit(world.threads()).toList();
  }

  /** Gives {@code handOver} each viewer's place in the list, once its snapshot is written. */
  void run(List<Viewer> viewers, long tick, IntConsumer handOver) {
    this.viewers = viewers;
    this.tick = tick;
    this.handOver = handOver;
    caller = Thread.currentThread();
    blocks = Math.ceilDiv(viewers.size(), VIEWERS_PER_BLOCK);
    if (written.length() < blocks) {
      written = new AtomicIntegerArray(2 * blocks);
    }
    for (int block = 0; block < blocks; block++) {
      written.setPlain(block, 0);
    }
    claimed.set(0);
    handedOver = 0;
    world.parallelFor(Math.min(blocks, writers.size()), lane);
    handOverWritten();
  }

  private void runLane(int number) {
    for (int block = claimed.getAndIncrement(); block < blocks; block = claimed.getAndIncrement()) {
      for (int i = block * VIEWERS_PER_BLOCK; i < end(block); i++) {
        writers.get(number).follow(viewers.get(i), tick);
      }
      written.set(block, 1);
      if (Thread.currentThread().equals(caller)) {
        handOverWritten();
      }
    }
  }

  private void handOverWritten() {
    for (; handedOver < blocks && written.get(handedOver) == 1; handedOver++) {
      for (int i = handedOver * VIEWERS_PER_BLOCK; i < end(handedOver); i++) {
        handOver.accept(i);
      }
    }
  }

  private int end(int block) {
    return Math.min(viewers.size(), (block + 1) * VIEWERS_PER_BLOCK);
  }

  @Override
  public void close() {
    writers.forEach(SnapshotWriter::close);
  }
}
