package dev.gatun.rollback.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmitTest {
  record Unit(int number) {}

  record Shot(@Handle long shell) {}

  record Shout() {}

  record Hit(int value) {}

  record Heat(float value) {}

  record Toggle(boolean value) {}

  private static final Component<Unit> UNIT = Component.of(Unit.class);
  private static final IntField NUMBER = UNIT.intField("number");
  private static final Archetype ARCHETYPE = Archetype.of(UNIT);
  private static final EventType<Shot> SHOT = EventType.of(Shot.class);
  private static final EntityField SHELL = SHOT.entityField("shell");
  private static final EventType<Shout> SHOUT = EventType.of(Shout.class);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPlainNumberIsHeardAsItWasSetInEitherNumberMode(boolean fixed) {
    EventType<Hit> hit = EventType.of(Hit.class);
    EventType<Heat> heat = EventType.of(Heat.class);
    EventType<Toggle> toggle = EventType.of(Toggle.class);
    SystemSpec tell =
        SystemSpec.named("tell")
            .exclusive(
                (_, tick) -> {
                  tick.outbox().emit(hit, 0, 0).set(hit.intField("value"), 25);
                  tick.outbox().emit(hit, 0, 0).set(hit.intField("value"), -100_000);
                  tick.outbox().emit(heat, 0, 0).set(heat.floatField("value"), 0.25f);
                  tick.outbox().emit(hit, 0, 0).set(EventType.VALUE, tick.numbers().of(3));
                  tick.outbox().emit(toggle, 0, 0).set(toggle.booleanField("value"), true);
                });
    List<Float> heard = new ArrayList<>();
    try (App app =
            App.builder(rules -> rules.systems(tell))
                .numbers(fixed ? Numbers.fixed() : Numbers.floats())
                .build();
        Events events = Events.of(app)) {
      events.addListener(event -> heard.add(event.value()));
      app.step();
      assertThat(heard).containsExactly(25f, -100_000f, 0.25f, 3f, 0f);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void eventsComeBySystemRowAndSequenceAmongTheSpawnsOnAnyThreads(int threads) {
    SystemSpec fire =
        SystemSpec.named("fire")
            .reads(UNIT)
            .perChunk(
                (chunk, _) -> {
                  for (int row = chunk.size() - 1; row >= 0; row--) {
                    if (chunk.get(row, NUMBER) % 100 == 0) {
                      Outbox outbox = chunk.outbox(row);
                      long unit = chunk.entity(row);
                      outbox.destroy(unit);
                      outbox.emit(SHOUT, unit, Entity.NONE).set(EventType.TAG, 7);
                      long shell = outbox.spawn(ARCHETYPE);
                      outbox.emit(SHOT, unit, shell).set(SHELL, shell);
                    }
                  }
                });
    SystemSpec end =
        SystemSpec.named("end").exclusive((_, tick) -> tick.outbox().emit(SHOUT, 0, 0));
    Game game =
        rules ->
            rules
                .systems(fire, end)
                .setUp(
                    world -> {
                      for (int i = 0; i < 10_000; i++) {
                        world.set(world.spawn(ARCHETYPE), NUMBER, i);
                      }
                    });
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      expected.add("Shout " + 100 * i + " 0 7");
      expected.add("Spawned " + (10_000 + i) + " 0 0");
      expected.add("Shot " + 100 * i + " " + (10_000 + i) + " 0");
    }
    expected.add("Shout 0 0 0");
    IntStream.range(0, 100).forEach(i -> expected.add("Destroyed " + 100 * i + " 0 0"));
    try (App app = App.builder(game).threads(threads).build()) {
      List<String> heard = new ArrayList<>();
      Events.of(app)
          .addListener(
              event -> {
                int source = NetworkId.sequence(event.sourceOrigin());
                int target = NetworkId.sequence(event.targetOrigin());
                heard.add(event.type() + " " + source + " " + target + " " + event.tag());
                if (event.type() == SHOT) {
                  assertThat(app.view().networkId(event.get(SHELL)))
                      .isEqualTo(event.targetOrigin());
                }
              });
      app.step();
      assertThat(heard).isEqualTo(expected);
    }
  }

  @Test
  void misuseAbortsTheTickAndPublishesNothing() {
    refused(outbox -> outbox.emit(EventType.SPAWNED, 0, 0), "Only the engine emits Spawned");
    refused(outbox -> outbox.emit(SHOUT, 0, 0).set(SHELL, 0), "not a field of the event Shout");
    refused(outbox -> outbox.emit(SHOUT, 0, 5), "5 is no handle");
  }

  private static void refused(Consumer<Outbox> misuse, String message) {
    SystemSpec system =
        SystemSpec.named("misuse")
            .exclusive(
                (_, tick) -> {
                  tick.outbox().emit(SHOUT, 0, 0);
                  misuse.accept(tick.outbox());
                });
    try (App app = App.builder(rules -> rules.systems(system)).build()) {
      Events events = Events.of(app);
      List<Long> heard = new ArrayList<>();
      events.addListener(event -> heard.add(event.id()));
      assertThatThrownBy(app::step).cause().hasMessageContaining(message);
      events.dispatch();
      assertThat(heard).isEmpty();
    }
  }
}
