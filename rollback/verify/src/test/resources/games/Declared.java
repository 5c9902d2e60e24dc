package games;

import dev.gatun.ecs.*;
import dev.gatun.ecs.math.*;
import dev.gatun.ecs.schema.*;
import dev.gatun.rollback.*;
import dev.gatun.rollback.history.OutsideState;
import java.lang.foreign.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

class AssetsAndScratchTwin implements Game {
  enum Size { SMALL, LARGE }
  record Attack(int damage, Size size) {
    int twice() {
      return damage * (size.ordinal() + 1);
    }
  }
  record Unit(String name, List<Attack> attacks, MemorySegment shape) {}

  static final AssetType<Unit> UNITS = AssetType.of(Unit.class);

  public void define(Rules rules) {
    int damage = Integer.getInteger("games.damage", 3);
    rules.asset(UNITS, "elf", new Unit("elf", List.of(new Attack(damage, Size.SMALL)), MemorySegment.ofArray(new byte[8])));
    rules.prefabs(Prefab.of("empty", Archetype.of(), values -> Integer.signum(damage)));
    rules.systems(Scoring.system(tick -> {
      Unit elf = tick.assets().get(UNITS, "elf");
      Scratch.Longs sums = tick.scratch().longs(1);
      for (Attack attack : elf.attacks()) sums.set(0, sums.get(0) + attack.twice());
      return sums.get(0) + elf.shape().get(ValueLayout.JAVA_BYTE, 0);
    }));
  }
}

class AssetMisuse implements Game {
  record Attack(int damage) {
    double roll() {
      return damage * Math.random(); // randomness
    }
  }
  record Unit(List<Attack> attacks) {}

  static final AssetType<Unit> UNITS = AssetType.of(Unit.class);

  public void define(Rules rules) {
    rules.systems(Scoring.system(tick -> {
      List<Attack> attacks = tick.assets().get(UNITS, "elf").attacks();
      attacks.clear(); // mutable-state
      return (long) attacks.stream().mapToDouble(Attack::roll).sum();
    }));
  }
}

class DerivedTwin implements Game {
  static final class Squares implements DerivedResource {
    final Map<Long, long[]> known = new HashMap<>();
    final LongUnaryOperator square = n -> n * n;
    int misses;

    long of(long n) {
      misses++;
      return known.computeIfAbsent(n, _ -> new long[] {square.applyAsLong(n)})[0];
    }

    public void invalidate() {
      known.clear();
    }
  }

  static final Derived<Squares> SQUARES = Derived.of("squares", assets -> new Squares());

  public void define(Rules rules) {
    rules.systems(SystemSpec.named("square").writes(Scoring.Score.TYPE).uses(SQUARES)
        .exclusive((world, tick) -> world.set(Scoring.Score.POINTS, tick.derived(SQUARES).of(tick.number()))));
  }
}

class DerivedMisuse implements Game {
  static final class Cache implements DerivedResource {
    final Map<Long, Long> known = new HashMap<>();
    final long made = System.nanoTime(); // clock

    long any() {
      return known.keySet().iterator().next(); // unspecified-order
    }

    public void refresh(WorldView start) {
      known.put(System.nanoTime(), 0L); // clock
    }

    public void invalidate() {
      FORGOTTEN[0]++; // mutable-state
    }
  }

  private static final int[] FORGOTTEN = new int[1];
  static final Derived<Cache> CACHE = Derived.of("cache", assets -> new Cache());

  public void define(Rules rules) {
    rules.systems(SystemSpec.named("look").consults(CACHE).perChunk((chunk, tick) -> tick.derived(CACHE).any()));
  }
}

class LooseCache implements Game {
  public void define(Rules rules) {
    class Cache implements DerivedResource {
      int calls;

      public void invalidate() {}
    }
    Cache cache = new Cache();
    rules.systems(Scoring.system(tick -> cache.calls++)); // mutable-state
  }
}

class ConditionOnAClock implements Game {
  static final SystemSpec KEPT = SystemSpec.named("kept")
      .when(tick -> System.nanoTime() > 0) // clock
      .exclusive((world, tick) -> {});

  public void define(Rules rules) {
    rules.systems(KEPT, SystemSpec.named("barrier").barrier(), SystemSpec.named("made")
        .when(tick -> Math.random() > 0.5) // randomness
        .exclusive((world, tick) -> {}));
  }
}
