package dev.gatun.rollback;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldBuilder;
import dev.gatun.ecs.baked.BakedSchema;
import dev.gatun.ecs.baked.SchemaText;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.rollback.engine.MatchChoices;
import dev.gatun.rollback.engine.MatchOptions;
import dev.gatun.rollback.engine.SavedState;
import dev.gatun.rollback.history.History;
import dev.gatun.rollback.history.OutsideState;
import dev.gatun.rollback.timeline.SelectiveReruns;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How to run a game. Peers must agree on seed, players, entities, options and numbers; the rest is
 * each host's own. One thread at a time may use it.
 */
public final class AppBuilder {
  private final Game game;
  private final List<Consumer<WorldBuilder>> worldOptions = new ArrayList<>();

  // Null until they are set.
  private @Nullable Long seed;
  private @Nullable Long publicSeed;
  private @Nullable Integer players;
  private @Nullable Integer entities;
  private @Nullable Map<String, String> options;
  private @Nullable Numbers numbers;

  /** From the game's tick rate to the states to retain. */
  private IntUnaryOperator historyTicks = _ -> 16;

  private OptionalInt maxStepsPerFrame = OptionalInt.empty();

  private LongSupplier stopwatch = () -> 0;
  private boolean selective;

  AppBuilder(Game game) {
    this.game = Objects.requireNonNull(game, "game");
  }

  /** Sets the match's seed. The default is 0, and on a replicating server a random one. */
  public AppBuilder seed(long seed) {
    this.seed = seed;
    return this;
  }

  /**
   * Sets {@link Rules#publicSeed}, as for a fixed map. By default it is a one-way digest of the
   * seed. Saves and replays store one that is set, as the option {@code gatun.publicSeed}, unless
   * it is the seed itself.
   */
  public AppBuilder publicSeed(long publicSeed) {
    this.publicSeed = publicSeed;
    return this;
  }

  /** Sets the number of players. The default is 1. */
  public AppBuilder players(int players) {
    this.players = Ranges.require("players", players, 1, NetworkId.MAX_PLAYERS);
    return this;
  }

  /** Asks for a world of this size, in a game that can be of any. */
  public AppBuilder entities(int entities) {
    this.entities = Ranges.require("entities", entities, 0, Entity.MAX_ALIVE);
    return this;
  }

  /** Leaves the size of the world to the game. This is the default. */
  public AppBuilder usualEntities() {
    entities = null;
    return this;
  }

  /**
   * Sets what else the game needs to know of this match, such as a stage's name. The game reads it
   * by {@link Rules#option}, and saves, replays and peers are given it. There are up to 64 options,
   * of 256 bytes each, and by default none.
   */
  public AppBuilder options(Map<String, String> options) {
    this.options = MatchOptions.copyOf(options);
    return this;
  }

  /** Sets how many states are retained, the current one included. The default is 16. */
  public AppBuilder historyTicks(int historyTicks) {
    this.historyTicks = _ -> historyTicks;
    return this;
  }

  /** Instead retains enough states to go back this long, whatever the game's tick rate. */
  public AppBuilder history(Duration span) {
    Ranges.require("A history's span", span, Duration.ZERO, Duration.ofDays(1));
    historyTicks =
        rate ->
            (int)
                Math.min(
                    History.MAX_TICKS, Math.ceilDiv(span.toNanos() * rate, 1_000_000_000L) + 2);
    return this;
  }

  /** Sets the most ticks that one advance runs. The default is the game's. */
  public AppBuilder maxStepsPerFrame(int maxStepsPerFrame) {
    this.maxStepsPerFrame = OptionalInt.of(maxStepsPerFrame);
    return this;
  }

  /**
   * Gives {@link Statistics} its times, from a source of nanoseconds such as {@code
   * System::nanoTime}.
   */
  public AppBuilder stopwatch(LongSupplier nanoTime) {
    this.stopwatch = Objects.requireNonNull(nanoTime, "nanoTime");
    return this;
  }

  /**
   * Sets whether a correction reruns only the rows that it reaches. It is off by default, since it
   * pays only where corrections stay local. Results are the same either way, so peers need not
   * agree.
   */
  public AppBuilder selectiveResimulation(boolean selective) {
    this.selective = selective;
    return this;
  }

  /** See {@link WorldBuilder#numbers}. */
  public AppBuilder numbers(Numbers numbers) {
    this.numbers = Objects.requireNonNull(numbers, "numbers");
    return this;
  }

  /** See {@link WorldBuilder#threads(int)}. */
  public AppBuilder threads(int threads) {
    return option(world -> world.threads(threads));
  }

  /** See {@link WorldBuilder#threads(int, Executor)}. */
  public AppBuilder threads(int threads, Executor executor) {
    return option(world -> world.threads(threads, executor));
  }

  /** See {@link WorldBuilder#memoryBudgetBytes}. */
  public AppBuilder memoryBudgetBytes(long bytes) {
    return option(world -> world.memoryBudgetBytes(bytes));
  }

  /** See {@link WorldBuilder#scalarKernels}. */
  public AppBuilder scalarKernels() {
    return option(WorldBuilder::scalarKernels);
  }

  private AppBuilder option(Consumer<WorldBuilder> option) {
    worldOptions.add(option);
    return this;
  }

  /** A builder with the same choices, which can be changed apart from this one. */
  public AppBuilder copy() {
    AppBuilder copy = new AppBuilder(game);
    copy.worldOptions.addAll(worldOptions);
    copy.seed = seed;
    copy.publicSeed = publicSeed;
    copy.players = players;
    copy.entities = entities;
    copy.options = options;
    copy.historyTicks = historyTicks;
    copy.maxStepsPerFrame = maxStepsPerFrame;
    copy.numbers = numbers;
    copy.stopwatch = stopwatch;
    copy.selective = selective;
    return copy;
  }

  /**
   * For the engine only.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public MatchChoices choices() {
    return new MatchChoices(
        seed, publicSeed, players, entities, options, numbers == null ? null : numbers.mode());
  }

  /**
   * Sets the game up, and captures state 0. Each call makes a separate app.
   *
   * @throws SchemaChangedException if the game has a baked schema that its code does not match
   */
  public App build() {
    return build(true, true);
  }

  /**
   * For the engine only. Makes an app at a saved state, without set-up.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public App buildAt(SavedState state) {
    App app = build(true, false);
    try {
      app.load(state);
      return app;
    } catch (RuntimeException | Error failure) {
      app.close();
      throw failure;
    }
  }

  /**
   * The game's components, tiers, fields and commands, as its code has them now. Kept as the
   * resource {@code META-INF/gatun/NAME.schema}, this text makes every later build check the code
   * against it.
   */
  public String schema() {
    try (App app = build(false, false)) {
      return SchemaText.write(app.rules.schema(app.world));
    }
  }

  /**
   * The names of the options that the game reads to define and set up this match, sorted. A host
   * can use them to refuse a misspelt one.
   */
  public List<String> optionNames() {
    try (App app = build(false, true)) {
      return List.copyOf(app.rules.optionsRead);
    }
  }

  private App build(boolean checked, boolean setUp) {
    long seed = Objects.requireNonNullElse(this.seed, 0L);
    int players = Objects.requireNonNullElse(this.players, 1);
    int entities = Objects.requireNonNullElse(this.entities, -1);
    Map<String, String> options = Objects.requireNonNullElse(this.options, Map.of());
    // Clients, and files from before there was a public seed, use the seed and have no such option.
    boolean isSeedPublic = publicSeed != null && publicSeed == seed;
    if (publicSeed != null && !isSeedPublic) {
      options = MatchOptions.withPublicSeed(options, publicSeed);
    }
    OptionalLong stored = MatchOptions.publicSeed(options);
    OptionalLong chosen = stored.isEmpty() && isSeedPublic ? OptionalLong.of(seed) : stored;
    Numbers numbers = Objects.requireNonNullElse(this.numbers, Numbers.floats());
    WorldBuilder builder = World.builder().numbers(numbers);
    worldOptions.forEach(option -> option.accept(builder));
    Rules rules = new Rules(builder, numbers, seed, chosen, players, entities, options);
    WorldEngine world = null;
    try {
      game.define(rules);
      world = (WorldEngine) builder.build();
      BakedSchema schema = rules.schema(world);
      if (checked) {
        BakedSchemaCheck.run(game, schema);
      }
      if (setUp) {
        world.edit(rules.setUp);
      }
      History history =
          History.of(
              world,
              historyTicks.applyAsInt(world.ticksPerSecond()),
              rules.outsideStates.toArray(OutsideState[]::new));
      if (selective) {
        SelectiveReruns.of(history).keepTraces();
      }
      return new App(
          world,
          history,
          rules,
          new Settings(
              game.name(),
              game.version(),
              rules.seed(),
              players,
              entities,
              world.ticksPerSecond(),
              rules.commandType,
              SchemaText.write(schema.withoutVolatile()),
              options),
          new FixedClock(world.ticksPerSecond(), maxStepsPerFrame.orElse(rules.maxStepsPerFrame)),
          stopwatch,
          selective);
    } catch (RuntimeException | Error failure) {
      if (world != null) {
        world.close();
      }
      rules.closeOutsideStates();
      throw failure;
    }
  }
}
