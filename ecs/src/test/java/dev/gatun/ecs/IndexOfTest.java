package dev.gatun.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Tier;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexOfTest {
  record Wholes(byte small, short medium, char letter, int whole) {}

  record Skipped() {}

  private static final Component<Wholes> WHOLES = Component.of(Wholes.class);
  private static final Component<Skipped> SKIPPED = Component.of(Skipped.class, Tier.COLD);

  @ParameterizedTest
  @CsvSource({
    "small, -128, 127",
    "medium, -32768, 32767",
    "letter, 0, 65535",
    "whole, -2147483648, 2147483647"
  })
  void indexOfFindsWhatALoopFinds(String name, int least, int most) {
    IntField field = WHOLES.intField(name);
    SplittableRandom random = new SplittableRandom(1);
    int[] held = {least, most, most / 2 + 1, 0, 1};
    // Some do not fit the field, but have the low bits of one that does.
    int[] sought = {least, most, most / 2 + 1, 0, 1, 2, -1, -32_768, least - 1, most + 1, 65_537};
    int[] rows = {0};
    try (World world = World.builder().components(WHOLES, SKIPPED).build()) {
      world.edit(
          editor -> {
            for (int i = 0; i < 600; i++) {
              long entity = editor.spawn(Archetype.of(WHOLES));
              editor.set(entity, field, random.nextInt(6) == 0 ? held[random.nextInt(5)] : 2);
              // These cut the table into runs of any start and length.
              if (i % 50 == 49 - i / 50) {
                editor.add(entity, SKIPPED);
              }
            }
          });
      world
          .view()
          .readChunks(
              Query.all(WHOLES).none(SKIPPED),
              chunk -> {
                IntColumn column = chunk.read(field);
                IntStream.of(sought).forEach(value -> assertFinds(column, value));
                assertThatThrownBy(() -> column.indexOf(0, -1))
                    .isInstanceOf(IndexOutOfBoundsException.class);
                rows[0] += column.size();
              });
    }
    assertThat(rows[0]).isEqualTo(588);
  }

  private static void assertFinds(IntColumn column, int value) {
    for (int from = column.size(), next = -1; from >= 0; from--) {
      next = from < column.size() && column.get(from) == value ? from : next;
      assertThat(column.indexOf(value, from)).as("%d from row %d", value, from).isEqualTo(next);
    }
  }
}
