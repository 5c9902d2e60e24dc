package dev.gatun.bench.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The settings that all benchmarks share. One that is measured in several forms has a parameter
 * named {@code variant}, which JMH sets before any set-up.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
    value = 3,
    jvmArgsAppend = {
      "--add-modules=jdk.incubator.vector",
      "--enable-native-access=ALL-UNNAMED",
      "--sun-misc-unsafe-memory-access=allow",
      "-Xms1g",
      "-XX:+AlwaysPreTouch"
    })
public abstract class Measured {
  protected static final int ENTITIES = 100_000;
  static final int HISTORY_TICKS = 16;
  static final float SECONDS = 1f / 60;

  static {
    UsedJvm.prepare();
  }

  public static void check(boolean holds, String expectation) {
    if (!holds) {
      throw new IllegalStateException("The benchmark is wrong: expected " + expectation + ".");
    }
  }

  /** Checks a position that started at 0, and moved at speed 1 for this many ticks. */
  static void checkMoved(float position, long ticks) {
    float expected = 0;
    for (long tick = 0; tick < ticks; tick++) {
      expected += SECONDS;
    }
    check(ticks > 0 && position == expected, "a position of " + expected + ", not " + position);
  }

  /** Checks the sum of a field that holds each entity's number. */
  static void checkSumOfAll(long sum) {
    check(sum == (long) ENTITIES * (ENTITIES - 1) / 2, "each entity to be read once");
  }

  /** The entities' numbers, in the one random order that all lookups use. */
  static int[] shuffledNumbers() {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, ENTITIES).boxed().toList());
    Collections.shuffle(numbers, new SplittableRandom(1));
    return numbers.stream().mapToInt(Integer::intValue).toArray();
  }
}
