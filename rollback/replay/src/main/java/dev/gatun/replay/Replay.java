package dev.gatun.replay;

import dev.gatun.replay.file.ByteSource;
import dev.gatun.replay.file.FileBlock;
import dev.gatun.replay.file.FileKind;
import dev.gatun.replay.file.Payload;
import dev.gatun.replay.file.ZeroTail;
import dev.gatun.rollback.AppBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An open replay file. Opening it reads only its table of blocks. One thread at a time may use it.
 */
public final class Replay implements AutoCloseable {
  /** The recorded ticks of a block that no later state has superseded. */
  private record TickSpan(FileBlock block, long end) {}

  /**
   * One tick: the hash of the state after it, and the encoded commands of the host and each player.
   */
  record RecordedTick(long hash, List<ByteBuffer> commands) {}

  private final ByteSource source;
  private final Fingerprint fingerprint;
  private final List<FileBlock> blocks = new ArrayList<>();
  private final NavigableMap<Long, FileBlock> states = new TreeMap<>();
  private final NavigableMap<Long, TickSpan> spans = new TreeMap<>();
  private long lastTick;
  private boolean complete;

  private @Nullable FileBlock cachedBlock;
  private List<RecordedTick> cachedTicks = List.of();

  Replay(ByteSource source) throws IOException {
    this.source = source;
    FileKind.REPLAY.require(source);
    ZeroTail zeros = new ZeroTail(source);
    FileBlock first = require(zeros, FileKind.HEADER_BYTES, FileBlock.FINGERPRINT);
    fingerprint = Fingerprint.read(first.payload(source));
    FileBlock block = require(zeros, first.next(), FileBlock.STATE);
    for (lastTick = block.tick();
        block != null;
        block =
            complete || zeros.cuts(block.next()) ? null : FileBlock.find(source, block.next())) {
      add(block);
    }
    if (complete && blocks.getLast().next() < zeros.start) {
      throw source.corrupt("it goes on after its end");
    }
  }

  /**
   * Opens a replay up to its last whole block. It may have been cut short, or end in zeros.
   *
   * @throws BadFileException if it is foreign, newer or corrupt, or ends before its first state
   */
  public static Replay open(Path file) throws IOException {
    ByteSource.OfFile source = ByteSource.OfFile.open(file);
    try {
      return new Replay(source);
    } catch (IOException | RuntimeException failure) {
      source.close();
      throw failure;
    }
  }

  /**
   * Whether a file is a replay, and not a save.
   *
   * @throws BadFileException if it is neither
   */
  public static boolean isReplay(Path file) throws IOException {
    try (ByteSource.OfFile source = ByteSource.OfFile.open(file)) {
      return FileKind.of(source) == FileKind.REPLAY;
    }
  }

  private FileBlock require(ZeroTail zeros, long position, int kind) throws IOException {
    if (zeros.cuts(position)) {
      throw source.truncated(
          "it has only zeros from byte " + zeros.start + " on, before its first whole state");
    }
    return FileBlock.require(source, position, kind);
  }

  private void add(FileBlock block) {
    if (block.kind() != FileBlock.REPLACEMENT && block.tick() != lastTick) {
      throw block.outOfPlace(source);
    }
    blocks.add(block);
    switch (block.kind()) {
      case FileBlock.STATE -> states.putIfAbsent(lastTick, block);
      case FileBlock.TICKS -> {
        lastTick += block.ticks();
        spans.put(block.tick(), new TickSpan(block, lastTick));
      }
      case FileBlock.REPLACEMENT -> {
        lastTick = block.tick();
        states.tailMap(lastTick, true).clear();
        spans.tailMap(lastTick, true).clear();
        if (!spans.isEmpty()) {
          TickSpan span = spans.lastEntry().getValue();
          spans.put(spans.lastKey(), new TickSpan(span.block, Math.min(span.end, lastTick)));
        }
        states.put(lastTick, block);
      }
      case FileBlock.END -> complete = true;
      default -> throw block.outOfPlace(source);
    }
  }

  /** The game and the match that were recorded. */
  public Fingerprint fingerprint() {
    return fingerprint;
  }

  /** The first state. */
  public long firstTick() {
    return states.firstKey();
  }

  /** The last state that can be reached. */
  public long lastTick() {
    return lastTick;
  }

  /** False if the writer never finished, as when it was killed or its disk was full. */
  public boolean isComplete() {
    return complete;
  }

  /** The states that are stored whole, ascending. */
  public List<Long> checkpoints() {
    return List.copyOf(states.keySet());
  }

  /** The latest checkpoint that is not after state {@code tick}. */
  public Snapshot checkpoint(long tick) throws IOException {
    FileBlock block = Objects.requireNonNull(states.get(checkpointTick(tick)));
    return Snapshot.of(fingerprint, block.tick(), block.payload(source));
  }

  /**
   * The number of the latest checkpoint that is not after state {@code tick}.
   *
   * @throws IllegalArgumentException if the replay has no such state
   */
  public long checkpointTick(long tick) {
    if (tick < firstTick() || tick > lastTick) {
      throw new IllegalArgumentException(
          "This replay has no state "
              + tick
              + ". Choose from "
              + firstTick()
              + " to "
              + lastTick
              + (complete ? "." : ", where it was cut short."));
    }
    return Objects.requireNonNull(states.floorKey(tick));
  }

  /** The checkpoint after state {@code tick}, or {@link Long#MAX_VALUE}. */
  long nextCheckpoint(long tick) {
    return Objects.requireNonNullElse(states.higherKey(tick), Long.MAX_VALUE);
  }

  boolean isReplaced(long state) {
    FileBlock block = states.get(state);
    return block != null && block.kind() == FileBlock.REPLACEMENT;
  }

  /**
   * Reads every block, where playing reads only those that it needs.
   *
   * @throws BadFileException if one is corrupt
   */
  public void check() throws IOException {
    for (FileBlock block : blocks) {
      if (block.kind() == FileBlock.TICKS) {
        readTicks(block);
      } else if (block.kind() != FileBlock.END) {
        Snapshot.of(fingerprint, block.tick(), block.payload(source));
      }
    }
  }

  /** One tick, or null where the match jumped ahead by loading a state. */
  @Nullable RecordedTick tick(long tick) throws IOException {
    Map.Entry<Long, TickSpan> span = spans.floorEntry(tick);
    if (span == null || tick >= span.getValue().end) {
      return null;
    }
    if (!span.getValue().block.equals(cachedBlock)) {
      cachedTicks = readTicks(span.getValue().block);
      cachedBlock = span.getValue().block;
    }
    return cachedTicks.get((int) (tick - span.getKey()));
  }

  private List<RecordedTick> readTicks(FileBlock block) throws IOException {
    Payload in = block.payload(source);
    List<RecordedTick> ticks = new ArrayList<>();
    while (ticks.size() < block.ticks()) {
      RecordedTick tick = new RecordedTick(in.readLong(), new ArrayList<>());
      while (tick.commands.size() <= fingerprint.players()) {
        tick.commands.add(in.readBytes());
      }
      ticks.add(tick);
    }
    in.requireEnd();
    return ticks;
  }

  BadFileException corrupt(String detail) {
    return source.corrupt(detail);
  }

  /**
   * Begins to play at the first state. Close the playback before the replay.
   *
   * @throws IllegalArgumentException with the differences, if the game is not the recorded one
   */
  public Playback play(AppBuilder builder) throws IOException {
    return play(builder, firstTick());
  }

  /** Begins to play at any state. */
  public Playback play(AppBuilder builder, long tick) throws IOException {
    return new Playback(this, builder, tick);
  }

  @Override
  public void close() throws IOException {
    if (source instanceof ByteSource.OfFile file) {
      file.close();
    }
  }
}
