package dev.gatun.replay;

import dev.gatun.ecs.baked.SchemaText;
import dev.gatun.memory.buffer.LittleEndian;
import dev.gatun.replay.file.AtomicFile;
import dev.gatun.replay.file.ByteSource;
import dev.gatun.replay.file.FileBlock;
import dev.gatun.replay.file.FileKind;
import dev.gatun.replay.file.HeapBytes;
import dev.gatun.replay.file.Payload;
import dev.gatun.replay.file.RunningChecksum;
import dev.gatun.replay.state.SavedWorld;
import dev.gatun.replay.state.StateEncoder;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import net.openhft.chronicle.bytes.Bytes;

/**
 * One whole state of a match, encoded: a save, a replay's checkpoint, or what a late player is
 * sent. Immutable, so a game can take one between ticks and write it on another thread.
 */
public final class Snapshot {
  /**
   * Encodes saves into one buffer that it keeps, for a game that takes many. It is for one thread.
   */
  public static final class Encoder {
    private final Bytes<byte[]> out = HeapBytes.growing(1 << 14);
    private int stateStart;

    /** An encoder whose buffer grows to the largest state that it is given. */
    public Encoder() {}

    /** The {@link Snapshot#bytes} of a retained state, read-only, and valid until the next call. */
    public ByteBuffer encode(Simulation simulation, long tick) {
      int block = beginSave(Fingerprint.of(simulation), tick, out.clear());
      RunningChecksum checksum = new RunningChecksum(out);
      StateEncoder.write(simulation, tick, out, checksum::settle);
      FileBlock.end(out, block, 0, checksum.finish());
      stateStart = block + FileBlock.HEADER_BYTES;
      return ByteBuffer.wrap(HeapBytes.array(out), 0, (int) out.writePosition()).asReadOnlyBuffer();
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Encoded(byte[] array, int length) {}

  private final Fingerprint fingerprint;
  private final long tick;
  private final long hash;

  private final Supplier<Encoded> file;

  private final Supplier<SavedWorld> world;

  private Snapshot(
      Fingerprint fingerprint,
      long tick,
      long hash,
      Supplier<Encoded> file,
      Supplier<SavedWorld> world) {
    this.fingerprint = fingerprint;
    this.tick = tick;
    this.hash = hash;
    this.file = file;
    this.world = world;
  }

  /** The current state. */
  public static Snapshot of(Simulation simulation) {
    return of(simulation, simulation.tick());
  }

  /** A retained state, taken without restoring it. */
  public static Snapshot of(Simulation simulation, long tick) {
    Fingerprint fingerprint = Fingerprint.of(simulation);
    Encoder encoder = new Encoder();
    int length = encoder.encode(simulation, tick).remaining();
    byte[] array = HeapBytes.array(encoder.out);
    return new Snapshot(
        fingerprint,
        tick,
        simulation.history().hash(tick),
        () -> new Encoded(array, length),
        () ->
            decode(
                fingerprint, tick, new Payload("The snapshot", array, encoder.stateStart, length)));
  }

  /** A state that was read, and is checked now. */
  static Snapshot of(Fingerprint fingerprint, long tick, Payload state) {
    SavedWorld world = decode(fingerprint, tick, state);
    Supplier<Encoded> file =
        () -> {
          Bytes<byte[]> out = HeapBytes.growing(state.memory.byteSize() + (1 << 14));
          int block = beginSave(fingerprint, tick, out);
          FileBlock.end(out.write(state.memory.toArray(LittleEndian.BYTE)), block, 0);
          return new Encoded(HeapBytes.array(out), (int) out.writePosition());
        };
    return new Snapshot(fingerprint, tick, world.hash, file, () -> world);
  }

  private static int beginSave(Fingerprint fingerprint, long tick, Bytes<byte[]> out) {
    fingerprint.beginFile(FileKind.SAVE, out);
    return FileBlock.begin(out, FileBlock.STATE, tick);
  }

  private static SavedWorld decode(Fingerprint fingerprint, long tick, Payload state) {
    return new SavedWorld(
        SchemaText.read(fingerprint.schema()), fingerprint.numbers(), tick, state);
  }

  /**
   * Reads a save.
   *
   * @throws BadFileException if it is foreign, newer, truncated or corrupt
   */
  public static Snapshot read(Path file) throws IOException {
    try (ByteSource.OfFile source = ByteSource.OfFile.open(file)) {
      return read(source);
    }
  }

  /** Reads what {@link #bytes} gave, with the checks of {@link #read}. */
  public static Snapshot parse(byte[] bytes) {
    try {
      return read(new ByteSource.OfArray("The snapshot", bytes));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Snapshot read(ByteSource source) throws IOException {
    FileKind.SAVE.require(source);
    FileBlock first = FileBlock.require(source, FileKind.HEADER_BYTES, FileBlock.FINGERPRINT);
    FileBlock state = FileBlock.require(source, first.next(), FileBlock.STATE);
    if (state.next() != source.size()) {
      throw source.corrupt("it goes on after its state");
    }
    return of(Fingerprint.read(first.payload(source)), state.tick(), state.payload(source));
  }

  /** The number of the state. */
  public long tick() {
    return tick;
  }

  /** The hash of the state. */
  public long hash() {
    return hash;
  }

  /** The game and the match that this comes from. */
  public Fingerprint fingerprint() {
    return fingerprint;
  }

  /** The number of entities of each archetype, under its components' names. */
  public Map<String, Integer> archetypes() {
    return world().archetypes();
  }

  SavedWorld world() {
    return world.get();
  }

  /** A copy of the bytes of a save. */
  public byte[] bytes() {
    Encoded bytes = file.get();
    return Arrays.copyOf(bytes.array, bytes.length);
  }

  /**
   * Writes a save, and returns once it is on disk. An earlier file of that name is replaced whole
   * and keeps its permissions, or on a failure is left whole.
   *
   * @throws IOException also if that file is read-only, or is being recorded into
   */
  public void write(Path path) throws IOException {
    Encoded bytes = file.get();
    AtomicFile.replace(path, channel -> AtomicFile.writeFully(channel, bytes.array, bytes.length));
  }

  /** Like {@link #load(AppBuilder, Migration)}, for a game that needs no migration. */
  public Loaded load(AppBuilder builder) {
    return load(builder, new Migration());
  }

  /**
   * Makes a new app at this state, with this match's seed, players, entities, options and number
   * mode. The game's set-up does not run. Components and fields are matched by name.
   *
   * @throws IllegalArgumentException if this is another game's or a later version's, or needs a
   *     rule that is not given, as when stored values would be lost
   */
  public Loaded load(AppBuilder builder, Migration migration) {
    SnapshotLoad loading = new SnapshotLoad(this, migration, /* isPlayback= */ false);
    App app = fingerprint.configure(builder).buildAt(loading);
    try {
      migration.mapping.edits.stream()
          .filter(edit -> fingerprint.version() < edit.getKey())
          .sorted(Map.Entry.comparingByKey())
          .forEach(edit -> app.amend(tick, edit.getValue()));
      return new Loaded(app, List.copyOf(loading.notes));
    } catch (RuntimeException | Error failure) {
      app.close();
      throw failure;
    }
  }

  /**
   * Replaces the state and the history of a running app of the very same game, seed, players,
   * entities and options, as after a desync. Its views, listeners and pending input stay.
   */
  public void loadInto(App app) {
    app.load(new SnapshotLoad(this, null, /* isPlayback= */ false));
  }
}
