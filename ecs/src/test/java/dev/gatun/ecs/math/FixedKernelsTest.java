package dev.gatun.ecs.math;

import static java.math.RoundingMode.FLOOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldBuilder;
import dev.gatun.ecs.column.DoubleColumn;
import dev.gatun.ecs.column.LongColumn;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs here with checks, and from {@link UncheckedModeTest} without. */
class FixedKernelsTest {
  record Mixed(
      @Fixed int a,
      @Fixed int b,
      @Fixed long c,
      @Fixed long d,
      @Real int e,
      @Real int f,
      long g,
      double h,
      int i,
      int j,
      long k,
      short s) {}

  private static final Component<Mixed> TYPE = Component.of(Mixed.class);
  private static final Q16Field A = TYPE.q16Field("a");
  private static final Q16Field B = TYPE.q16Field("b");
  private static final Q32Field C = TYPE.q32Field("c");
  private static final Q32Field D = TYPE.q32Field("d");
  private static final RealField E = TYPE.realField("e");
  private static final RealField F = TYPE.realField("f");
  private static final LongField G = TYPE.longField("g");
  private static final IntField I = TYPE.intField("i");
  private static final IntField J = TYPE.intField("j");
  private static final LongField K = TYPE.longField("k");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void negativeValuesBetweenTwoStepsRoundAsDocumentedInScalarAndVectorCode(boolean scalar) {
    // Three steps below zero, halved, lie between -2 and -1 steps.
    assertThat(
            new long[] {
              Q16.multiply(-3, Q16.ONE / 2),
              Q32.multiply(-3, Q32.ONE / 2),
              Numbers.fixed().multiply(3, -Q16.ONE / 2)
            })
        .containsOnly(-2);
    assertThat(
            new long[] {
              Q16.divide(-3, Q16.of(2)),
              Q32.divide(-3, Q32.of(2)),
              Numbers.fixed().divide(3, Q16.of(-2))
            })
        .containsOnly(-1);
    withChunk(
        scalar,
        chunk -> {
          for (int row = 0; row < chunk.size(); row++) {
            for (Field field : List.of(B, D, F)) {
              chunk.setBits(row, field, row - 50);
            }
          }
          chunk.write(A).addScaled(chunk.read(B), Q16.ONE / 4);
          chunk.write(C).addScaled(chunk.read(D), Q32.ONE / 4);
          chunk.write(E).addScaled(chunk.read(F), Q16.ONE / 4);
          chunk.write(B).scale(-3 * Q16.ONE / 2);
          chunk.write(D).scale(-3 * Q32.ONE / 2);
          chunk.write(F).scale(-3 * Q16.ONE / 2);
          for (int row = 0; row < chunk.size(); row++) {
            assertThat(new long[] {chunk.get(row, A), chunk.get(row, C), chunk.get(row, E)})
                .containsOnly(floor(row - 50, "0.25"));
            assertThat(new long[] {chunk.get(row, B), chunk.get(row, D), chunk.get(row, F)})
                .containsOnly(floor(row - 50, "-1.5"));
          }
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyWidthAddsAndClamps(boolean scalar) {
    withChunk(
        scalar,
        chunk -> {
          LongColumn.Writable g = chunk.write(G);
          DoubleColumn.Writable h = chunk.write(TYPE.doubleField("h"));
          for (int row = 0; row < chunk.size(); row++) {
            for (Field field : List.of(A, C, E)) {
              chunk.setBits(row, field, 6L * (row - 50));
            }
            g.set(row, row - 50);
            h.set(row, row - 50);
          }
          chunk.write(A).add(chunk.read(A));
          chunk.write(C).add(chunk.read(C));
          chunk.write(E).add(chunk.read(E));
          g.add(g);
          g.addScaled(g, 2);
          g.scale(2);
          h.add(h);
          h.addScaled(h, 0.5);
          h.scale(4);
          chunk.write(A).clamp(-100, 200);
          chunk.write(C).clamp(-100, 200);
          chunk.write(E).clamp(-100, 200);
          g.clamp(-100, 200);
          h.clamp(-100, 200);
          for (int row = 0; row < chunk.size(); row++) {
            assertThat(
                    new double[] {
                      chunk.get(row, A),
                      (double) chunk.get(row, C),
                      chunk.get(row, E),
                      (double) g.get(row),
                      h.get(row)
                    })
                .containsOnly(Math.clamp(12L * (row - 50), -100, 200));
          }
          assertThatThrownBy(() -> chunk.write(C).clamp(Q32.ONE, Q32.ONE / 2))
              .hasMessageContaining("Mixed.c to the range 1 to 0.5");
          assertThatThrownBy(() -> chunk.write(E).clamp(Q16.ONE, 0))
              .hasMessageContaining("Mixed.e to the range 1 to 0");
          assertThatThrownBy(() -> g.clamp(1, 0)).hasMessageContaining("lower limit first");
          assertThatThrownBy(() -> h.clamp(Double.NaN, 0))
              .hasMessageContaining("lower limit first");
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKernelRefusesExactlyWhatOverflowsAndThenChangesNoRow(boolean scalar) {
    SplittableRandom random = new SplittableRandom(1);
    withChunk(
        scalar,
        chunk -> {
          List<Kernel> kernels =
              List.of(
                  new Kernel(A, B, 16, by -> chunk.write(A).addScaled(chunk.read(B), (int) by)),
                  new Kernel(A, A, 16, by -> chunk.write(A).scale((int) by)),
                  new Kernel(C, D, 32, by -> chunk.write(C).addScaled(chunk.read(D), by)),
                  new Kernel(C, C, 32, by -> chunk.write(C).scale(by)),
                  new Kernel(E, F, 16, by -> chunk.write(E).addScaled(chunk.read(F), (int) by)),
                  new Kernel(E, E, 16, by -> chunk.write(E).scale((int) by)),
                  new Kernel(G, K, 0, by -> chunk.write(G).addScaled(chunk.read(K), by)),
                  new Kernel(G, G, 0, by -> chunk.write(G).scale(by)),
                  new Kernel(I, J, 0, by -> chunk.write(I).addScaled(chunk.read(J), (int) by)),
                  new Kernel(I, I, 0, by -> chunk.write(I).scale((int) by)));
          for (int round = 0; round < 500; round++) {
            kernels.forEach(kernel -> kernel.compareWithBigIntegers(chunk, random));
          }
        });
  }

  /** It scales the target if that is its own source, and otherwise adds to it. */
  private record Kernel(Field target, Field source, int places, LongConsumer run) {
    void compareWithBigIntegers(Chunk chunk, SplittableRandom random) {
      int width = 8 * target.bytes();
      for (int row = 0; row < chunk.size(); row++) {
        chunk.setBits(row, target, row % 3 - 1);
        chunk.setBits(row, source, row % 2);
      }
      // The source's extreme is in the target's row only half the time.
      int extreme = random.nextInt(chunk.size());
      long nearEnd = ((1L << (width - 1)) - 1 - random.nextInt(3)) ^ -random.nextInt(2);
      chunk.setBits(extreme, target, random.nextBoolean() ? nearEnd : Exact.awkward(random, width));
      chunk.setBits(
          (extreme + random.nextInt(2)) % chunk.size(), source, Exact.awkward(random, width));
      long factor = random.nextBoolean() ? 1L << places : Exact.awkward(random, width);

      long[] before = column(chunk);
      long[] expected = new long[before.length];
      int overflowing = -1;
      for (int row = before.length - 1; row >= 0; row--) {
        BigInteger product =
            BigInteger.valueOf(chunk.bits(row, source))
                .multiply(BigInteger.valueOf(factor))
                .shiftRight(places);
        BigInteger sum = product.add(BigInteger.valueOf(source.equals(target) ? 0 : before[row]));
        expected[row] = width == 32 ? sum.intValue() : sum.longValue();
        if (sum.bitLength() >= width || (places > 0 && product.bitLength() >= width)) {
          overflowing = row;
        }
      }
      if (overflowing >= 0 && Numbers.checksOverflow()) {
        assertThatThrownBy(() -> run.accept(factor))
            .isInstanceOf(ArithmeticException.class)
            .hasMessageContainingAll(
                target + " of entity " + Entity.toString(chunk.entity(overflowing)) + ":",
                "overflows",
                "-Dgatun.checkOverflow=false");
        assertThat(column(chunk)).isEqualTo(before);
      } else {
        run.accept(factor);
        assertThat(column(chunk)).isEqualTo(expected);
      }
    }

    private long[] column(Chunk chunk) {
      return IntStream.range(0, chunk.size()).mapToLong(row -> chunk.bits(row, target)).toArray();
    }
  }

  @Test
  void anIntThatAShortIsAddedToDoesNotWrapEither() {
    withChunk(
        false,
        chunk -> {
          chunk.write(I).fill(Integer.MAX_VALUE);
          chunk.set(5, TYPE.intField("s"), 1);
          assertThatThrownBy(() -> chunk.write(I).add(chunk.read(TYPE.intField("s"))))
              .hasMessageContaining("2147483647 + 1 * 1 overflows an int");
        });
  }

  private static long floor(int steps, String factor) {
    return BigDecimal.valueOf(steps)
        .multiply(new BigDecimal(factor))
        .setScale(0, FLOOR)
        .longValue();
  }

  /** 101 rows fill several vectors of any width, and leave a tail. */
  private static void withChunk(boolean scalar, Consumer<Chunk> action) {
    WorldBuilder builder = World.builder().components(TYPE).numbers(Numbers.fixed());
    try (World world = (scalar ? builder.scalarKernels() : builder).build()) {
      assertThat(world.hasVectorKernels()).isEqualTo(!scalar);
      world.edit(
          editor -> editor.spawn(Archetype.of(TYPE), 101, (chunk, _) -> action.accept(chunk)));
    }
  }
}
