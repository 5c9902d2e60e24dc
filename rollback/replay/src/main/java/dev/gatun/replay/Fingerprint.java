package dev.gatun.replay;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.baked.SchemaText;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.replay.file.ByteSource;
import dev.gatun.replay.file.FileBlock;
import dev.gatun.replay.file.FileKind;
import dev.gatun.replay.file.HeapBytes;
import dev.gatun.replay.file.Payload;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Settings;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.MatchOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.openhft.chronicle.bytes.Bytes;

/**
 * All that a save, a replay or a peer must say of the game and the match that it comes from.
 * Immutable. Only the engine makes one, and a later release may add components.
 *
 * @param entities the size that the host asked for, or -1 if it left that to the game
 * @param hashScheme the number of the engine's way of hashing a state
 * @param schema the schema's text, less volatile components
 * @param assets the digest of each asset and prefab
 * @param options the match's {@link AppBuilder#options}
 */
public record Fingerprint(
    String game,
    int version,
    long seed,
    int players,
    int entities,
    int ticksPerSecond,
    int hashScheme,
    Numbers.Mode numbers,
    String schema,
    SortedMap<String, Long> assets,
    Map<String, String> options) {

  /** Copies the digests and the options. */
  public Fingerprint {
    assets = Collections.unmodifiableSortedMap(new TreeMap<>(assets));
    options = MatchOptions.copyOf(options);
  }

  /** The fingerprint of a running match. */
  public static Fingerprint of(Simulation simulation) {
    Settings settings = simulation.settings();
    return new Fingerprint(
        settings.game(),
        settings.version(),
        settings.seed(),
        settings.players(),
        settings.entities(),
        settings.ticksPerSecond(),
        EngineHistory.HASH_SCHEME,
        simulation.view().numbers().mode(),
        settings.schema(),
        simulation.view().assets().digests(),
        settings.options());
  }

  /** One number for the schema, the number mode and all assets. */
  public long digest() {
    long digest = SplitMix.key(SplitMix.key(0, schema), numbers.name());
    for (Map.Entry<String, Long> asset : assets.entrySet()) {
      digest = SplitMix.key(SplitMix.key(digest, asset.getKey()), asset.getValue());
    }
    return digest;
  }

  /**
   * How the game of {@code other} differs from this one's, a sentence each. Seed, players, entities
   * and options are the match's and not the game's, and are not compared.
   */
  public List<String> changesIn(Fingerprint other) {
    List<String> changes = new ArrayList<>();
    note(changes, "the game", game, other.game);
    note(changes, "the game's version", version, other.version);
    note(changes, "the tick rate", ticksPerSecond, other.ticksPerSecond);
    note(changes, "the engine's hash scheme", hashScheme, other.hashScheme);
    note(changes, "the number mode", numbers, other.numbers);
    if (!schema.equals(other.schema)) {
      changes.addAll(SchemaText.read(schema).changesIn(SchemaText.read(other.schema)));
    }
    changes.addAll(assetChangesIn(other));
    return changes;
  }

  /** Like {@link #changesIn}, followed by how the seed, players, entities and options differ. */
  public List<String> matchChangesIn(Fingerprint other) {
    List<String> changes = new ArrayList<>(changesIn(other));
    note(changes, "the seed", seed, other.seed);
    note(changes, "the number of players", players, other.players);
    note(changes, "the number of entities asked for", entities, other.entities);
    note(changes, "the set of options", options, other.options);
    return changes;
  }

  /** What a save can be loaded in spite of, but its player may want to know. */
  List<String> notableChangesIn(Fingerprint other) {
    List<String> changes = new ArrayList<>(assetChangesIn(other));
    note(changes, "the tick rate", ticksPerSecond, other.ticksPerSecond);
    return changes;
  }

  private List<String> assetChangesIn(Fingerprint other) {
    return Stream.concat(assets.keySet().stream(), other.assets.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(assets.get(name), other.assets.get(name)))
        .map(
            name ->
                "the asset "
                    + name
                    + " was "
                    + (!assets.containsKey(name)
                        ? "added"
                        : other.assets.containsKey(name) ? "changed" : "removed"))
        .toList();
  }

  private static void note(List<String> changes, String what, Object was, Object is) {
    if (!was.equals(is)) {
      changes.add(what + " was " + was + ", and is " + is);
    }
  }

  /**
   * A copy of {@code builder} with this match's seed, players, entities, options and number mode.
   */
  public AppBuilder configure(AppBuilder builder) {
    AppBuilder copy =
        builder
            .copy()
            .seed(seed)
            .players(players)
            .options(options)
            .numbers(numbers == Numbers.Mode.FLOAT ? Numbers.floats() : Numbers.fixed());
    return entities < 0 ? copy.usualEntities() : copy.entities(entities);
  }

  /** This fingerprint, for a handshake. */
  public byte[] bytes() {
    Bytes<byte[]> out = HeapBytes.growing(schema.length() + 1024L);
    write(out);
    return out.toByteArray();
  }

  /**
   * Reads what {@link #bytes} gave.
   *
   * @throws BadFileException if it is anything else
   */
  public static Fingerprint parse(byte[] bytes) {
    ByteSource source = new ByteSource.OfArray("The fingerprint", bytes);
    try {
      return read(FileBlock.require(source, 0, FileBlock.FINGERPRINT).payload(source));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Begins a file. One with no options keeps format 1, so that earlier releases still read it. */
  void beginFile(FileKind kind, Bytes<byte[]> out) {
    kind.writeHeader(out, options.isEmpty() ? 1 : 2);
    write(out);
  }

  private void write(Bytes<byte[]> out) {
    int block = FileBlock.begin(out, FileBlock.FINGERPRINT, 0);
    HeapBytes.writeText(out, game);
    out.writeInt(version)
        .writeLong(seed)
        .writeInt(players)
        .writeInt(entities)
        .writeInt(ticksPerSecond)
        .writeInt(hashScheme);
    HeapBytes.writeText(out, numbers.name());
    HeapBytes.writeText(out, schema);
    out.writeInt(assets.size());
    assets.forEach(
        (name, digest) -> {
          HeapBytes.writeText(out, name);
          out.writeLong(digest);
        });
    options.forEach(
        (name, value) -> {
          HeapBytes.writeText(out, name);
          HeapBytes.writeText(out, value);
        });
    FileBlock.end(out, block, 0);
  }

  static Fingerprint read(Payload in) {
    String game = in.readText();
    int version = in.readInt();
    long seed = in.readLong();
    int players = in.readInt();
    int entities = in.readInt();
    int ticksPerSecond = in.readInt();
    int hashScheme = in.readInt();
    String modeName = in.readText();
    Numbers.Mode mode =
        Stream.of(Numbers.Mode.values())
            .filter(each -> each.name().equals(modeName))
            .findFirst()
            .orElseThrow(() -> in.corrupt("its number mode is unknown"));
    in.require(
        players >= 1
            && players <= NetworkId.MAX_PLAYERS
            && entities >= -1
            && entities <= Entity.MAX_ALIVE
            && ticksPerSecond >= 1,
        "its settings are out of range");
    String schema = in.readText();
    try {
      SchemaText.read(schema);
    } catch (IllegalArgumentException unreadable) {
      throw in.corrupt("in its schema, " + unreadable.getMessage());
    }
    SortedMap<String, Long> assets = new TreeMap<>();
    for (int count = in.readCount(Integer.BYTES + Long.BYTES); count > 0; count--) {
      assets.put(in.readText(), in.readLong());
    }
    Map<String, String> options = new TreeMap<>();
    while (in.hasMore()) {
      options.put(in.readText(), in.readText());
    }
    try {
      return new Fingerprint(
          game,
          version,
          seed,
          players,
          entities,
          ticksPerSecond,
          hashScheme,
          mode,
          schema,
          assets,
          options);
    } catch (IllegalArgumentException tooLarge) {
      throw in.corrupt("its options are too many or too long");
    }
  }
}
