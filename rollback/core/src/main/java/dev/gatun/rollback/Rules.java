package dev.gatun.rollback;

import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Phase;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldBuilder;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.area.AreaRule;
import dev.gatun.ecs.baked.BakedSchema;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.engine.Sha256;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Game} fills in. Methods that take lists add to their earlier calls. Use it only on
 * the thread of the call that gave it.
 */
public final class Rules {
  private record NoInput() {}

  private static final CommandType<NoInput> NO_INPUT = CommandType.of(NoInput.class);

  final List<OutsideState> outsideStates = new ArrayList<>();
  final Set<String> optionsRead = new ConcurrentSkipListSet<>();
  final List<AreaRule> areaRules = new ArrayList<>();
  double predictionMargin;
  @Nullable PlayerEntity playerEntity;
  CommandType<?> commandType = NO_INPUT;
  Consumer<WorldEditor> setUp = _ -> {};
  Corrector corrector = (_, requested, _) -> requested;

  int maxStepsPerFrame = FixedClock.DEFAULT_MAX_STEPS;
  private final WorldBuilder world;
  private final Numbers numbers;
  private final long seed;
  private final OptionalLong publicSeed;
  private final int players;
  private final int entities;
  private final Map<String, String> options;

  Rules(
      WorldBuilder world,
      Numbers numbers,
      long seed,
      OptionalLong publicSeed,
      int players,
      int entities,
      Map<String, String> options) {
    this.numbers = numbers;
    this.world = world;
    this.seed = seed;
    this.publicSeed = publicSeed;
    this.players = players;
    this.entities = entities;
    this.options = options;
  }

  BakedSchema schema(WorldEngine built) {
    Map<String, Integer> versions = new TreeMap<>();
    outsideStates.forEach(state -> versions.put(state.name(), state.version()));
    return BakedSchema.of(built.storage().schema, commandType, versions);
  }

  /** Closes the outside states that can be closed, each once, even if some fail. */
  void closeOutsideStates() {
    if (!outsideStates.isEmpty()) {
      OutsideState last = outsideStates.removeLast();
      try {
        if (last instanceof AutoCloseable closeable) {
          closeable.close();
        }
      } catch (Exception failure) {
        throw new IllegalStateException(
            "Outside state \"" + last.name() + "\" failed to close.", failure);
      } finally {
        closeOutsideStates();
      }
    }
  }

  /**
   * The match's seed, from which set-up seeds the world's generators. A replicating server keeps it
   * secret, and its clients get the {@link #publicSeed} here.
   */
  public long seed() {
    return seed;
  }

  /**
   * A seed that every peer and client has, for assets and whatever else clients must work out
   * themselves. The {@link #seed} cannot be found from it, except by trying seeds.
   */
  public long publicSeed() {
    return publicSeed.orElseGet(this::digestOfSeed);
  }

  private long digestOfSeed() {
    byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(seed).array();
    return ByteBuffer.wrap(Sha256.of(bytes)).getLong();
  }

  /** The number of players. */
  public int players() {
    return players;
  }

  /** The arithmetic of the match's reals, for the values of prefabs and assets. */
  public Numbers numbers() {
    return numbers;
  }

  /** The number of entities that the host asked for, or {@code usual} if it did not say. */
  public int entities(int usual) {
    return entities < 0 ? usual : entities;
  }

  /**
   * One of the match's {@link AppBuilder#options}, or {@code usual} if it has none of that name.
   */
  public String option(String name, String usual) {
    optionsRead.add(name);
    return options.getOrDefault(name, usual);
  }

  /** Sets the tick rate, from 1 to 10,000. The default is 60. */
  public Rules ticksPerSecond(int ticksPerSecond) {
    world.ticksPerSecond(ticksPerSecond);
    return this;
  }

  /**
   * Sets the most ticks that one advance runs, unless the host says otherwise. The default is 8.
   */
  public Rules maxStepsPerFrame(int maxStepsPerFrame) {
    this.maxStepsPerFrame = maxStepsPerFrame;
    return this;
  }

  /** Sets what each player says in each tick. */
  public Rules commands(CommandType<?> type) {
    commandType = Objects.requireNonNull(type, "type");
    return this;
  }

  /** Adds components that no system declares. */
  public Rules components(Component<?>... components) {
    world.components(components);
    return this;
  }

  /** See {@link WorldBuilder#systems}. */
  public Rules systems(SystemSpec... systems) {
    world.systems(systems);
    return this;
  }

  /** See {@link WorldBuilder#phases}. */
  public Rules phases(Phase... phases) {
    world.phases(phases);
    return this;
  }

  /** See {@link WorldBuilder#grid}. */
  public Rules grid(Component<?> grid, int width, int height) {
    world.grid(grid, width, height);
    return this;
  }

  /** See {@link WorldBuilder#asset}. */
  public <R extends Record> Rules asset(AssetType<R> type, String name, R value) {
    world.asset(type, name, value);
    return this;
  }

  /** See {@link WorldBuilder#prefabs}. */
  public Rules prefabs(Prefab... prefabs) {
    world.prefabs(prefabs);
    return this;
  }

  /** See {@link WorldBuilder#poolBytes}. */
  public Rules poolBytes(long bytes) {
    world.poolBytes(bytes);
    return this;
  }

  /** See {@link WorldBuilder#scratchBytes}. */
  public Rules scratchBytes(long bytes) {
    world.scratchBytes(bytes);
    return this;
  }

  /** Adds state that lives outside the world, and rolls back with it. */
  public Rules outsideState(OutsideState state) {
    outsideStates.add(Objects.requireNonNull(state, "state"));
    return this;
  }

  /** Adds a step to the making of state 0. */
  public Rules setUp(Consumer<? super WorldEditor> step) {
    setUp = setUp.andThen(step);
    return this;
  }

  /**
   * Sets what a networked game does with each player's command. By default it takes it as it is.
   */
  public Rules corrector(Corrector corrector) {
    this.corrector = Objects.requireNonNull(corrector, "corrector");
    return this;
  }

  /**
   * Lets a peer that has {@link PredictionAreas} leave these entities unpredicted, where their
   * position lies outside them. All other entities are always predicted.
   */
  public Rules predictNearby(Query entities, Field x, Field y) {
    areaRules.add(new AreaRule(entities, List.of(x, y)));
    return this;
  }

  /** The same for positions in three dimensions. */
  public Rules predictNearby(Query entities, Field x, Field y, Field z) {
    areaRules.add(new AreaRule(entities, List.of(x, y, z)));
    return this;
  }

  /**
   * Has this many units around each area predicted too, so that all which can reach the area within
   * the predicted ticks is there. The default is 0.
   */
  public Rules predictionMargin(double units) {
    predictionMargin = Ranges.notNegative("predictionMargin", units);
    return this;
  }

  /** The same with a whole number, for a game that uses no floating point. */
  public Rules predictionMargin(int units) {
    return predictionMargin((double) units);
  }

  /** Says which entity an area {@link PredictionAreas#follow follows} for each player. */
  public Rules playerEntity(PlayerEntity playerEntity) {
    this.playerEntity = Objects.requireNonNull(playerEntity, "playerEntity");
    return this;
  }
}
