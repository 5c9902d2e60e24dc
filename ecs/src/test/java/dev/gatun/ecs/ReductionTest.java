package dev.gatun.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reductions and sorted selections, against BigDecimal and the JDK's sort. */
class ReductionTest {
  record Sample(float f, double d, long l, short s) {}

  record Totals(float f, double d, long l, short s, int rows) {}

  private static final Component<Sample> SAMPLE = Component.of(Sample.class);
  private static final Component<Totals> TOTALS = Component.singleton(Totals.class);
  private static final FloatField F = TOTALS.floatField("f");
  private static final DoubleField D = TOTALS.doubleField("d");
  private static final LongField L = TOTALS.longField("l");
  private static final IntField S = TOTALS.intField("s");
  private static final IntField ROWS = TOTALS.intField("rows");

  private static World reducing(Reduction kind, int threads, List<Sample> samples) {
    SystemSpec reduce =
        SystemSpec.named("reduce")
            .reads(SAMPLE)
            .reduces(kind, F, D, L, S)
            .reduces(Reduction.COUNT, ROWS)
            .perChunk(
                (chunk, tick) -> {
                  for (int row = 0; row < chunk.size(); row++) {
                    for (Field field : SAMPLE.fields()) {
                      tick.reducer()
                          .includeBits(TOTALS.fields().get(field.index()), chunk.bits(row, field));
                    }
                  }
                });
    World world = World.builder().systems(reduce).threads(threads).build();
    world.edit(
        editor -> {
          for (Sample sample : samples) {
            long entity = editor.spawn(Archetype.of(SAMPLE));
            editor.set(entity, SAMPLE.floatField("f"), sample.f);
            editor.set(entity, SAMPLE.doubleField("d"), sample.d);
            editor.set(entity, SAMPLE.longField("l"), sample.l);
            editor.set(entity, SAMPLE.intField("s"), sample.s);
          }
        });
    return world;
  }

  private static Totals reduce(Reduction kind, int threads, List<Sample> samples) {
    try (World world = reducing(kind, threads, samples)) {
      world.step();
      world.step();
      WorldView view = world.view();
      return new Totals(view.get(F), view.get(D), view.get(L), (short) view.get(S), view.get(ROWS));
    }
  }

  /** Huge values that cancel, among a few of one random size, which may be tiny. */
  private static List<Sample> samples(Random random, int pairs) {
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < pairs; i++) {
      Sample big =
          new Sample(
              Math.scalb(random.nextFloat(), random.nextInt(128)),
              Math.scalb(random.nextDouble(), random.nextInt(1024)),
              random.nextLong() >> random.nextInt(1, 64),
              (short) random.nextInt(1 << 15));
      samples.addAll(List.of(big, new Sample(-big.f, -big.d, -big.l, (short) -big.s)));
    }
    int size = random.nextInt(-150, 120);
    for (int i = random.nextInt(1, 9); i > 0; i--) {
      samples.add(
          new Sample(
              Math.scalb(random.nextFloat() - 0.5f, size - random.nextInt(30)),
              Math.scalb(random.nextDouble() - 0.5, 7 * size - random.nextInt(70)),
              random.nextLong() >> 4,
              (short) random.nextInt(-99, 99)));
    }
    Collections.shuffle(samples, random);
    return samples;
  }

  private static BigDecimal sum(List<Sample> samples, Function<Sample, BigDecimal> value) {
    return samples.stream().map(value).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static <T extends Comparable<T>> T least(
      List<Sample> samples, int sign, Function<Sample, T> value) {
    return samples.stream()
        .map(value)
        .min(sign > 0 ? Comparator.naturalOrder() : Comparator.reverseOrder())
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void sumsAreExactAndExtremesAreTheTrueOnes(int threads) {
    for (int seed = 0; seed < 60; seed++) {
      List<Sample> all = samples(new Random(seed), seed < 2 ? 6000 : seed % 4);
      assertThat(reduce(Reduction.SUM, threads, all))
          .as("seed %d", seed)
          .isEqualTo(
              new Totals(
                  sum(all, each -> new BigDecimal(each.f)).floatValue(),
                  sum(all, each -> new BigDecimal(each.d)).doubleValue(),
                  sum(all, each -> new BigDecimal(each.l)).longValueExact(),
                  sum(all, each -> new BigDecimal(each.s)).shortValueExact(),
                  all.size()));
      int sign = seed % 2 == 0 ? 1 : -1;
      assertThat(reduce(sign > 0 ? Reduction.MINIMUM : Reduction.MAXIMUM, threads, all))
          .isEqualTo(
              new Totals(
                  least(all, sign, Sample::f),
                  least(all, sign, Sample::d),
                  least(all, sign, Sample::l),
                  least(all, sign, Sample::s),
                  all.size()));
    }
  }

  @Test
  void aTieIsRoundedToEvenUnlessTheLeastNumberTipsIt() {
    List<Sample> tie = new ArrayList<>(List.of(floats(1, 1), floats(0x1p-24f, 0x1p-53)));
    assertThat(reduce(Reduction.SUM, 1, tie)).isEqualTo(new Totals(1, 1, 0, (short) 0, 2));
    tie.add(floats(Float.MIN_VALUE, Double.MIN_VALUE));
    assertThat(reduce(Reduction.SUM, 1, tie))
        .isEqualTo(new Totals(Math.nextUp(1f), Math.nextUp(1.0), 0, (short) 0, 3));
  }

  private static Sample floats(float f, double d) {
    return new Sample(f, d, 0, (short) 0);
  }

  @Test
  void noRowsGiveEachReductionsNeutralValue() {
    float inf = Float.POSITIVE_INFINITY;
    assertThat(reduce(Reduction.SUM, 1, List.of())).isEqualTo(new Totals(0, 0, 0, (short) 0, 0));
    assertThat(reduce(Reduction.MINIMUM, 1, List.of()))
        .isEqualTo(new Totals(inf, inf, Long.MAX_VALUE, Short.MAX_VALUE, 0));
    assertThat(reduce(Reduction.MAXIMUM, 1, List.of()))
        .isEqualTo(new Totals(-inf, -inf, Long.MIN_VALUE, Short.MIN_VALUE, 0));
  }

  @Test
  void aSumThatNoFieldCanHoldFailsTheTick() {
    Sample wide = new Sample(0, 0, Long.MAX_VALUE, (short) 0);
    Sample narrow = new Sample(0, 0, 0, Short.MAX_VALUE);
    float inf = Float.POSITIVE_INFINITY;
    assertThatThrownBy(() -> reduce(Reduction.SUM, 1, List.of(wide, wide)))
        .hasRootCauseMessage("The sum for Totals.l does not fit it. Declare a wider field.");
    assertThatThrownBy(() -> reduce(Reduction.SUM, 1, List.of(narrow, narrow)))
        .hasRootCauseMessage("The sum for Totals.s does not fit it. Declare a wider field.");
    assertThatThrownBy(() -> reduce(Reduction.SUM, 1, List.of(floats(inf, 0), floats(-inf, 0))))
        .rootCause()
        .hasMessageContainingAll("Totals.f", "NaN");
    assertThatThrownBy(() -> SystemSpec.named("a").reduces(Reduction.COUNT, F))
        .hasMessageContaining("for a count a whole one");
    assertThatThrownBy(() -> SystemSpec.named("a").reduces(Reduction.SUM, Parts.X))
        .hasMessageContaining("Name a number of a singleton");
  }

  @Test
  void aCountTakesNoValues() {
    SystemSpec count =
        SystemSpec.named("count")
            .reads(SAMPLE)
            .reduces(Reduction.COUNT, ROWS)
            .perChunk((_, tick) -> tick.reducer().include(ROWS, 1));
    try (World world = World.builder().systems(count).build()) {
      world.edit(editor -> editor.spawn(Archetype.of(SAMPLE)));
      assertThatThrownBy(world::step)
          .hasMessageContainingAll("Totals.rows is a COUNT", "declare a SUM");
    }
  }

  @Test
  void aSelectionIsSortedByValueAndThenByIndex() {
    Random random = new Random(1);
    List<Sample> all = samples(random, 300);
    all.addAll(List.copyOf(all));
    List<Comparator<Sample>> orders =
        List.of(
            Comparator.comparingDouble(Sample::f),
            Comparator.comparingDouble(Sample::d),
            Comparator.comparingLong(Sample::l),
            Comparator.comparingInt(Sample::s));
    try (World world = reducing(Reduction.SUM, 1, all)) {
      Query query = Query.all(SAMPLE);
      List<Long> alive = Parts.handles(world.view(), query);
      // Destroys take the rows out of the order of their indices.
      for (int i = 0; i < 50; i++) {
        long entity = alive.remove(random.nextInt(alive.size()));
        world.edit(editor -> editor.destroy(entity));
      }
      for (Field field : SAMPLE.fields()) {
        Comparator<Long> order =
            Comparator.comparing(each -> all.get(Entity.index(each)), orders.get(field.index()));
        assertThat(list(world.view().selectAscending(query, field)))
            .isEqualTo(alive.stream().sorted(order).toList());
        assertThat(list(world.view().selectDescending(query, field)))
            .isEqualTo(alive.stream().sorted(order.reversed()).toList());
      }
    }
  }

  @Test
  void aLoopOverASortedSelectionMaySelectItsQueryAgain() {
    List<Sample> all = List.of(floats(2, 3), floats(3, 1), floats(1, 2));
    try (World world = reducing(Reduction.SUM, 1, all)) {
      WorldView view = world.view();
      Query query = Query.all(SAMPLE);
      Entities rows = view.select(query);
      Entities turns = view.selectDescending(query, SAMPLE.floatField("f"));
      assertThat(list(rows)).extracting(Entity::index).containsExactly(0, 1, 2);
      view.select(query);
      view.selectAscending(query, SAMPLE.floatField("f"));
      view.selectDescending(query, SAMPLE.doubleField("d"));
      assertThat(list(turns)).extracting(Entity::index).containsExactly(1, 0, 2);
    }
  }

  private static List<Long> list(Entities entities) {
    List<Long> list = new ArrayList<>();
    for (int row = 0; row < entities.size(); row++) {
      list.add(entities.entity(row));
    }
    return list;
  }
}
