package dev.gatun.replay;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.replay.file.BlockWriter;
import dev.gatun.replay.file.FileBlock;
import dev.gatun.replay.file.FileKind;
import dev.gatun.replay.file.HeapBytes;
import dev.gatun.replay.file.OutputFile;
import dev.gatun.replay.state.StateEncoder;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.engine.EngineHistory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.LongStream;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Records a running simulation as a replay: each confirmed tick's commands and hash, and now and
 * then a checkpoint. The tick's thread only encodes; another writes. If writing fails, the game
 * goes on, the replay ends at its last whole block, and {@link #failure} says why.
 */
public final class Recorder implements AutoCloseable {
  /** The usual number of ticks between two checkpoints. */
  public static final int DEFAULT_CHECKPOINT_TICKS = 600;

  private static final int BLOCK_TICKS = 64;
  private static final int BLOCK_BYTES = 1 << 13;

  private final Simulation simulation;
  private final BlockWriter writer;
  private final @Nullable OutputFile file;
  private final int checkpointTicks;
  private final CommandCodec codec;
  private final ByteBuffer command;
  private final TickListener listener = new Listener();

  /** The amended states that have yet to be recorded, ascending. */
  private final Deque<Long> amended = new ArrayDeque<>();

  private BlockWriter.@Nullable Buffer ticks;
  private long recordedState;
  private long checkpointedState;
  private long flushedState = -1;
  private boolean ended;
  private boolean closed;

  private Recorder(
      Simulation simulation,
      WritableByteChannel channel,
      @Nullable OutputFile file,
      int checkpointTicks) {
    this.simulation = simulation;
    this.file = file;
    this.checkpointTicks = checkpointTicks;
    codec = new CommandCodec(simulation.settings().commandType());
    command = ByteBuffer.allocate(codec.maxBytes());
    Bytes<byte[]> opening = HeapBytes.growing(1 << 14);
    Fingerprint.of(simulation).beginFile(FileKind.REPLAY, opening);
    writer = new BlockWriter(channel, opening);
    recordedState = simulation.confirmedTick();
    // Nobody was listening until now, so any state that is retained already may have been amended.
    LongStream.rangeClosed(recordedState + 1, simulation.history().newestTick())
        .filter(EngineHistory.of(simulation)::wasAmended)
        .forEach(amended::add);
    checkpoint(FileBlock.STATE);
    simulation.addListener(listener);
  }

  /**
   * Records into a file, from the latest confirmed state on. An earlier file of that name stays
   * whole until {@link #close} has completed the replay. Until then the replay is in {@code
   * NAME.partial}, where a failure or a kill leaves it.
   *
   * @throws IOException also if the file is read-only, or is being recorded into already
   */
  public static Recorder start(Simulation simulation, Path file) throws IOException {
    return start(simulation, file, DEFAULT_CHECKPOINT_TICKS);
  }

  /** The same with a checkpoint every so many ticks: more make a larger file, and quicker seeks. */
  public static Recorder start(Simulation simulation, Path file, int checkpointTicks)
      throws IOException {
    requireRecordable(simulation, checkpointTicks);
    OutputFile output = OutputFile.open(file, true);
    try {
      return new Recorder(simulation, output.channel(), output, checkpointTicks);
    } catch (RuntimeException | Error failure) {
      output.discard();
      throw failure;
    }
  }

  /** The same into a blocking channel, which is closed with the recorder. */
  public static Recorder start(
      Simulation simulation, WritableByteChannel channel, int checkpointTicks) {
    requireRecordable(simulation, checkpointTicks);
    return new Recorder(simulation, channel, null, checkpointTicks);
  }

  private static void requireRecordable(Simulation simulation, int checkpointTicks) {
    simulation.history().at(simulation.confirmedTick());
    Ranges.atLeast("checkpointTicks", checkpointTicks, 1);
  }

  /** Why recording has stopped, if it has. Any thread may ask. */
  public Optional<IOException> failure() {
    return Optional.ofNullable(writer.failure());
  }

  /**
   * Has all that is recorded written and forced to disk, and returns at once. While an earlier
   * flush is under way it does nothing, so a slow disk takes many ticks at a time: call it until
   * {@link #durableTick} is far enough.
   */
  public void flush() {
    if (!ended && recordedState != flushedState && writer.durableTick() == flushedState) {
      submitTicks();
      flushedState = recordedState;
      writer.force(flushedState);
    }
  }

  /** The latest state that a {@link #flush} has put on disk, or -1. Any thread may ask. */
  public long durableTick() {
    return writer.durableTick();
  }

  private void record(long tick) {
    if (ticks == null) {
      ticks = writer.begin(FileBlock.TICKS, tick);
    }
    BlockWriter.Buffer block = ticks;
    block.bytes.writeLong(simulation.history().hash(tick + 1));
    for (int player = Tick.HOST; player < simulation.settings().players(); player++) {
      codec.write(simulation.command(player, tick), command.clear());
      block.bytes.writeInt(command.position()).write(command.array(), 0, command.position());
    }
    recordedState = tick + 1;
    if (++block.ticks == BLOCK_TICKS || block.bytes.writePosition() >= BLOCK_BYTES) {
      submitTicks();
    }
    if (!amended.isEmpty() && amended.getFirst() == recordedState) {
      amended.removeFirst();
      checkpoint(FileBlock.REPLACEMENT);
    } else if (recordedState % checkpointTicks == 0) {
      checkpoint(FileBlock.STATE);
    }
  }

  private void submitTicks() {
    if (ticks != null) {
      writer.submit(ticks);
      ticks = null;
    }
  }

  private void checkpoint(int kind) {
    submitTicks();
    if (writer.failure() != null) {
      return;
    }
    BlockWriter.Buffer block = writer.begin(kind, recordedState);
    try {
      // The writer's thread makes the checksum.
      StateEncoder.write(simulation, recordedState, block.bytes, _ -> {});
      checkpointedState = recordedState;
    } catch (RuntimeException | OutOfMemoryError tooLarge) {
      writer.fail(tooLarge);
    }
    writer.submit(block);
  }

  /**
   * Completes the replay, and waits until it is on disk. An {@link App}'s is recorded up to its
   * current state, and any other simulation's up to its confirmed one. If the simulation was closed
   * first, the replay ends where that left it.
   *
   * @throws IOException if any of it could not be written
   */
  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (OutputFile output = file) {
      if (!ended) {
        writeEnd(/* upToPresent= */ true);
      }
      IOException failure = writer.failure();
      if (failure != null) {
        throw new IOException(
            "The replay is incomplete ("
                + failure
                + "). It plays up to its last whole block. Mend that cause, and record again."
                + (output == null ? "" : output.whereabouts()),
            failure);
      }
      if (output != null) {
        output.publish();
      }
    }
  }

  private void writeEnd(boolean upToPresent) {
    ended = true;
    try {
      if (upToPresent && simulation instanceof App app) {
        app.runWholeUntil(app.tick());
        app.reconcile();
        while (recordedState < app.tick()) {
          record(recordedState);
        }
      }
      if (checkpointedState != recordedState) {
        checkpoint(FileBlock.STATE);
      }
      submitTicks();
      writer.submit(writer.begin(FileBlock.END, recordedState));
    } finally {
      simulation.removeListener(listener);
      submitTicks();
      writer.finish();
    }
  }

  private final class Listener implements TickListener {
    @Override
    public void ran(long tick) {
      forgetAmendmentsFrom(tick + 1);
    }

    @Override
    public void amended(long state) {
      forgetAmendmentsFrom(state);
      if (state == recordedState) {
        checkpoint(FileBlock.REPLACEMENT);
      } else {
        amended.add(state);
      }
    }

    @Override
    public void loaded(long state) {
      amended.clear();
      recordedState = state;
      checkpoint(FileBlock.REPLACEMENT);
    }

    @Override
    public void confirmed(long tick) {
      record(tick);
    }

    @Override
    public void closing(long state) {
      writeEnd(/* upToPresent= */ false);
    }

    private void forgetAmendmentsFrom(long state) {
      while (!amended.isEmpty() && amended.getLast() >= state) {
        amended.removeLast();
      }
    }
  }
}
