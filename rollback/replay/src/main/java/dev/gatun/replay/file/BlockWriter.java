package dev.gatun.replay.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Completes blocks and writes them, on a thread of its own. One other thread fills them. That one
 * waits only when every buffer is under way, and after a failure never.
 */
public final class BlockWriter {
  /** The buffers for runs of ticks, and for whole states. */
  public static final int SMALL_BUFFERS = 64;

  public static final int LARGE_BUFFERS = 2;

  /** A buffer for one block. */
  public static final class Buffer {
    public final Bytes<byte[]> bytes = HeapBytes.growing(1 << 14);
    public int ticks;

    /** If this is no block but a request to force the file, the state that the file then holds. */
    private long forcedTick = -1;

    private final BlockingQueue<Buffer> home;

    Buffer(BlockingQueue<Buffer> home) {
      this.home = home;
    }
  }

  private final BlockingQueue<Buffer> small = new ArrayBlockingQueue<>(SMALL_BUFFERS);
  private final BlockingQueue<Buffer> large = new ArrayBlockingQueue<>(LARGE_BUFFERS);
  private final BlockingQueue<Buffer> filled =
      new ArrayBlockingQueue<>(SMALL_BUFFERS + LARGE_BUFFERS + 1);
  private final Buffer last = new Buffer(small);
  private final WritableByteChannel channel;
  private final CompletableFuture<Void> served;
  private volatile @Nullable IOException failure;
  private volatile long durableTick = -1;

  public BlockWriter(WritableByteChannel channel, Bytes<byte[]> opening) {
    this.channel = channel;
    Stream.generate(() -> new Buffer(small)).limit(SMALL_BUFFERS).forEach(small::add);
    Stream.generate(() -> new Buffer(large)).limit(LARGE_BUFFERS).forEach(large::add);
    served =
        CompletableFuture.runAsync(
            () -> serve(opening), Thread.ofPlatform().daemon().name("gatun-recorder")::start);
  }

  /** A buffer with the block's header begun. */
  public Buffer begin(int kind, long tick) {
    Buffer buffer = take(kind == FileBlock.STATE || kind == FileBlock.REPLACEMENT ? large : small);
    buffer.ticks = 0;
    FileBlock.begin(buffer.bytes.clear(), kind, tick);
    return buffer;
  }

  public void submit(Buffer buffer) {
    filled.add(buffer);
  }

  /** Has the blocks submitted so far, which lead to state {@code tick}, forced to disk. */
  public void force(long tick) {
    Buffer request = take(small);
    request.forcedTick = tick;
    filled.add(request);
  }

  public long durableTick() {
    return durableTick;
  }

  public @Nullable IOException failure() {
    return failure;
  }

  /** Ends the file here, for a cause on either side. */
  public void fail(Throwable cause) {
    if (failure == null) {
      failure = cause instanceof IOException failed ? failed : new IOException(cause);
    }
  }

  /** Waits until all is written and the channel is closed, even if interrupted. */
  public void finish() {
    filled.add(last);
    served.join();
  }

  private void serve(Bytes<byte[]> opening) {
    write(opening, null);
    for (Buffer buffer = take(filled); !buffer.equals(last); buffer = take(filled)) {
      if (buffer.forcedTick < 0) {
        write(buffer.bytes, buffer);
      } else {
        forceNow(buffer.forcedTick);
        buffer.forcedTick = -1;
      }
      buffer.home.add(buffer);
    }
    try (channel) {
      if (failure == null && channel instanceof FileChannel file) {
        file.force(true);
      }
    } catch (IOException | RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  private void forceNow(long tick) {
    try {
      if (failure == null) {
        if (channel instanceof FileChannel file) {
          file.force(false);
        }
        durableTick = tick;
      }
    } catch (IOException | RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  /** Nothing may end this thread early: the tick would wait for its buffers for ever. */
  private void write(Bytes<byte[]> bytes, @Nullable Buffer block) {
    try {
      if (block != null) {
        FileBlock.end(bytes, 0, block.ticks);
      }
      if (failure == null) {
        AtomicFile.writeFully(channel, HeapBytes.array(bytes), (int) bytes.writePosition());
      }
    } catch (IOException | RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  /** An interrupt must not lose a block, so it is kept for the caller. */
  private static Buffer take(BlockingQueue<Buffer> queue) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return queue.take();
        } catch (InterruptedException later) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
