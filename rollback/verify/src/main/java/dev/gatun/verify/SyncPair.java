package dev.gatun.verify;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.engine.DeclaredSystem;
import dev.gatun.ecs.input.Command;
import dev.gatun.replay.Difference;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.OutsideState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps the two worlds of a sync test, and names what differs between them. */
final class SyncPair {
  private final App straight;
  private final App rewound;
  private final Supplier<Map<String, Long>> straightDigests;
  private final Supplier<Map<String, Long>> rewoundDigests;
  private final List<DeclaredSystem> systems;
  private final UnrecordedWrites straightWrites;
  private final UnrecordedWrites rewoundWrites;
  private final Command guess;

  /** What each system of the straight run did, by tick modulo the history's length. */
  private final Map<Integer, Map<String, Long>> digests = new HashMap<>();

  SyncPair(App straight, App rewound) {
    this.straight = straight;
    this.rewound = rewound;
    straightDigests = EngineHistory.of(straight).world().keepSystemDigests();
    rewoundDigests = EngineHistory.of(rewound).world().keepSystemDigests();
    systems = EngineHistory.of(straight).world().definition().systems();
    straightWrites = new UnrecordedWrites(straight);
    rewoundWrites = new UnrecordedWrites(rewound);
    straight.addListener(straightWrites);
    rewound.addListener(rewoundWrites);
    guess = new Command(straight.commandType());
  }

  @Nullable Difference stepBoth() {
    long tick = straight.tick();
    straightWrites.checkIdle();
    straight.step();
    rewoundWrites.checkIdle();
    if (unrecorded() != null) {
      return unrecorded();
    }
    digests.put(slot(tick), straightDigests.get());
    recordNextCommands(straight, rewound);
    return stepRewound();
  }

  /**
   * Runs the ticks since {@code from} with some commands guessed as a peer would. Only another
   * timeline shows what a cache or an outside state keeps from one.
   */
  void mispredict(long from, SplittableRandom random) {
    for (long tick = Math.max(1, from); tick < straight.tick(); tick++) {
      for (int player = Tick.HOST; player < straight.players(); player++) {
        if (random.nextBoolean()) {
          guess.copyFrom(straight.command(player, tick - 1));
          guess.keepHeldOnly();
          rewound.correct(player, tick, guess);
        }
      }
    }
    rewound.reconcile();
  }

  /** Gives {@code target} the commands that {@code source} had in the tick that it runs next. */
  static void recordNextCommands(App source, App target) {
    for (int player = Tick.HOST; player < source.players(); player++) {
      target.record(player, source.command(player, target.tick()));
    }
  }

  /** Corrects the commands of {@code target} since {@code from} to those of {@code source}. */
  static void correctCommands(App source, App target, long from) {
    for (long tick = from; tick < source.tick(); tick++) {
      for (int player = Tick.HOST; player < source.players(); player++) {
        target.correct(player, tick, source.command(player, tick));
      }
    }
  }

  @Nullable Difference stepRewound() {
    rewound.step();
    if (unrecorded() != null) {
      return unrecorded();
    }
    Difference found = compare();
    if (found == null) {
      return null;
    }
    Map<String, Long> expected = Objects.requireNonNull(digests.get(slot(rewound.tick() - 1)));
    for (Map.Entry<String, Long> digest : rewoundDigests.get().entrySet()) {
      if (!digest.getValue().equals(expected.get(digest.getKey()))) {
        return blame(found, digest.getKey());
      }
    }
    return blame(found, onlySystem(system -> usesOutsideState(system, found.subject())));
  }

  private static boolean usesOutsideState(DeclaredSystem system, String name) {
    return system.uses().stream()
        .anyMatch(used -> used instanceof OutsideState state && state.name().equals(name));
  }

  /** A write that history did not record. It explains any difference that follows. */
  @Nullable Difference unrecorded() {
    Difference write =
        straightWrites.found() != null ? straightWrites.found() : rewoundWrites.found();
    return write == null
        ? null
        : blame(write, onlySystem(system -> writes(system, write.subject())));
  }

  private static boolean writes(DeclaredSystem system, String component) {
    return system.writes().stream().anyMatch(type -> type.name().equals(component));
  }

  @Nullable Difference compare() {
    if (rewound.hash() == straight.history().hash(rewound.tick())) {
      return null;
    }
    // A system may have written to the other world, whose segment it kept in a static field.
    straightWrites.checkIdle();
    return unrecorded() != null
        ? unrecorded()
        : Difference.between(Snapshot.of(straight, rewound.tick()), Snapshot.of(rewound))
            .orElseThrow();
  }

  private @Nullable String onlySystem(Predicate<DeclaredSystem> suspect) {
    List<DeclaredSystem> suspects = systems.stream().filter(suspect).toList();
    return suspects.size() == 1 ? suspects.getFirst().name() : null;
  }

  private static Difference blame(Difference found, @Nullable String system) {
    return new Difference(
        found.tick(),
        system,
        found.entity(),
        found.subject(),
        found.field(),
        found.first(),
        found.second());
  }

  private int slot(long tick) {
    return (int) (tick % straight.historyTicks());
  }
}
