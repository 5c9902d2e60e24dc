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

/** Games that are lambdas, or that are handed their parts. */
public class Given {
  public static Game soundLambda() {
    return rules -> rules.systems(Scoring.system(Tick::number));
  }

  public static Game brokenLambda() {
    return rules -> rules.systems(Scoring.system(tick -> System.nanoTime())); // clock
  }

  public static Game soundCapture() {
    SystemSpec walk = SystemSpec.named("walk").exclusive((world, tick) -> tick.number());
    return rules -> rules.systems(walk);
  }

  public static Game brokenCapture() {
    SystemSpec run = SystemSpec.named("run").exclusive((world, tick) -> Math.random()); // randomness
    return rules -> rules.systems(run);
  }

  static class Stamp implements DerivedResource {
    public void invalidate() {
      System.nanoTime(); // clock
    }
  }

  public static Game capturedCache() {
    Derived<Stamp> stamp = Derived.of("stamp", assets -> new Stamp());
    return rules -> rules.systems(SystemSpec.named("stamp").uses(stamp).exclusive((world, tick) -> {}));
  }

  public record Prices(Map<String, long[]> prices) implements Game {
    public void define(Rules rules) {
      rules.systems(Scoring.system(tick -> prices.values().iterator().next()[0])); // unspecified-order
    }
  }

  public record Tally(List<long[]> counts) implements Game {
    public void define(Rules rules) {
      rules.systems(Scoring.system(tick -> counts.getFirst()[0]++)); // mutable-state
    }
  }

  public static Game withOrderedPrices() {
    return new Prices(new TreeMap<>(Map.of("a", new long[1], "b", new long[1])));
  }

  public static Game withUnorderedPrices() {
    return new Prices(Map.of("a", new long[1], "b", new long[1]));
  }

  public static Game withComparator() {
    Map<String, long[]> prices = new TreeMap<>((a, b) -> (int) System.nanoTime()); // clock
    return new Prices(prices);
  }

  public static Game withComposedComparator() {
    Comparator<Long> order = Comparator.comparingLong(number -> System.nanoTime());
    return rules -> rules.systems(Scoring.system(tick -> order.compare(1L, 2L))); // unknown-code
  }

  public static Game withCounts() {
    return new Tally(List.of(new long[1]));
  }
}
