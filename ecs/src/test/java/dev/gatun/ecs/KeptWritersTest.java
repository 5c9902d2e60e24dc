package dev.gatun.ecs;

import static dev.gatun.ecs.Camp.ITEM;
import static dev.gatun.ecs.Camp.ITEMS;
import static dev.gatun.ecs.Camp.STOPS;
import static dev.gatun.ecs.Camp.STOP_X;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schedule.SystemDigests;
import dev.gatun.ecs.schedule.TickRecord;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeptWritersTest {
  record Note(int number) {}

  record Flash(int number) {}

  private static final MessageType<Note> NOTE = MessageType.of(Note.class);
  private static final IntField NOTE_NUMBER = NOTE.intField("number");
  private static final EventType<Flash> FLASH = EventType.of(Flash.class);
  private static final IntField FLASH_NUMBER = FLASH.intField("number");

  /** Asks for all the writers first, and then gives each its own number. */
  private static void fillLate(int count, Supplier<Values.Writer> issue, IntField field) {
    List<Values.Writer> writers = Stream.generate(issue).limit(count).toList();
    for (int i = 0; i < count; i++) {
      writers.get(i).set(field, i);
    }
  }

  private static World worldOf(SystemSpec.Exclusive code) {
    return World.builder().systems(SystemSpec.named("issue").sends(NOTE).exclusive(code)).build();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 17, 65, 2049, 140_000})
  void eachWriterFillsItsOwnMessageOrEventWhateverFollowsIt(int count) {
    try (World world =
        worldOf(
            (_, tick) -> {
              fillLate(count, () -> tick.outbox().send(NOTE, Entity.NONE), NOTE_NUMBER);
              fillLate(
                  count, () -> tick.outbox().emit(FLASH, Entity.NONE, Entity.NONE), FLASH_NUMBER);
            })) {
      TickLog log = new TickRecord.Reader(((WorldEngine) world)::latestRecord);
      Inbox notes = log.messages(NOTE);
      int[] expected = IntStream.range(0, count).toArray();
      for (int tick = 0; tick < 2; tick++) {
        world.step();
        assertThat(IntStream.range(0, notes.size()).map(i -> notes.get(i, NOTE_NUMBER)).toArray())
            .isEqualTo(expected);
        assertThat(
                IntStream.range(0, count)
                    .map(i -> (int) log.events().bits(i, FLASH_NUMBER))
                    .toArray())
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void eachWriterFillsItsOwnItem() {
    try (Camp camp = new Camp()) {
      camp.tick((_, tick) -> fillLate(80, () -> tick.outbox().add(camp.second, ITEMS), ITEM));
      assertThat(Camp.items(camp.view.read(camp.second, ITEMS)))
          .isEqualTo(IntStream.range(0, 80).boxed().toList());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16, 64})
  void aReplacementIsRefusedOnceAnyNumberOfOthersFollowIt(int later) {
    try (Camp camp = new Camp()) {
      camp.assertAborts(
          (_, tick) -> {
            ListView.Writable kept = tick.outbox().replace(camp.first, STOPS);
            IntStream.range(0, later).forEach(_ -> tick.outbox().replace(camp.second, STOPS));
            kept.add().set(STOP_X, 1);
          },
          IllegalStateException.class,
          "past the next one");
    }
  }

  @Test
  void aWriterIsRefusedInALaterCall() {
    List<Values.Writer> writers = new ArrayList<>();
    try (World world =
        worldOf(
            (_, tick) -> {
              writers.add(tick.outbox().send(NOTE, Entity.NONE));
              writers.getFirst().set(NOTE_NUMBER, 1);
            })) {
      world.step();
      assertThatThrownBy(world::step).hasMessageContaining("kept past its chunk");
    }
  }

  @Test
  void aSystemsDigestCoversTheValuesOfItsEvents() {
    try (World world =
        worldOf(
            (_, tick) ->
                tick.outbox()
                    .emit(FLASH, Entity.NONE, Entity.NONE)
                    .set(FLASH_NUMBER, (int) tick.number() / 2))) {
      SystemDigests digests = ((WorldEngine) world).keepSystemDigests();
      List<Object> seen = new ArrayList<>();
      for (int tick = 0; tick < 3; tick++) {
        world.step();
        seen.add(digests.bySystem());
      }
      assertThat(seen.get(1)).isEqualTo(seen.get(0)).isNotEqualTo(seen.get(2));
    }
  }
}
