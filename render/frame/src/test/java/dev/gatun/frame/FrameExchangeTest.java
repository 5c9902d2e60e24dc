package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.frame.Stage.Speed;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import dev.gatun.rollback.reconcile.EventQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameExchangeTest {
  record Beat(int number) {}

  private static final EventType<Beat> BEAT = EventType.of(Beat.class);
  private static final IntField NUMBER = BEAT.intField("number");

  private static final class Frame {
    final InstanceBuffer buffer = InstanceBuffer.growing();
    final FrameView view = new FrameView();
    long tick;
  }

  /** In state N everything is at x = N, and each tick emits so many beats. */
  private static App game(int beats) {
    SystemSpec beat =
        SystemSpec.named("beat")
            .exclusive(
                (_, tick) -> {
                  for (int i = 0; i < beats; i++) {
                    tick.outbox()
                        .emit(BEAT, Entity.NONE, Entity.NONE)
                        .set(NUMBER, (int) tick.number());
                  }
                });
    Archetype moving = Stage.MOVING;
    return App.builder(
            rules -> {
              Stage.GAME.define(rules);
              rules
                  .systems(beat)
                  .setUp(
                      world -> {
                        for (int i = 0; i < 1100; i++) {
                          world.set(world.spawn(moving), Speed.X, 1f);
                        }
                      });
            })
        .build();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aTakeGivesTheNewestFrameAndNoFrameInFlightIsFilled(int framesInFlight) {
    Random random = new Random(framesInFlight);
    FrameExchange<long[]> frames = new FrameExchange<>(framesInFlight, () -> new long[1]);
    assertThat(frames.take()).isNull();
    Deque<long[]> inFlight = new ArrayDeque<>();
    long published = 0;
    for (int step = 0; step < 2000; step++) {
      if (step == 0 || random.nextBoolean()) {
        frames.next()[0] = ++published;
        frames.publish();
        assertThat(frames.awaitTaken(0)).isFalse();
      } else {
        inFlight.add(frames.take());
        assertThat(inFlight.getLast()).containsExactly(published);
        assertThat(frames.awaitTaken(Long.MAX_VALUE)).isTrue();
        if (inFlight.size() > framesInFlight) {
          inFlight.remove();
        }
      }
      assertThat(inFlight).noneMatch(frames.next()::equals);
    }
  }

  @Test
  void anotherThreadSeesWholeFramesWithTheirEventsAndValues() throws Exception {
    int ticks = 600;
    FrameExchange<Frame> frames = new FrameExchange<>(2, Frame::new);
    CompletableFuture<Void> simulating =
        CompletableFuture.runAsync(
            () -> simulate(frames, ticks), task -> Thread.ofPlatform().daemon().start(task));
    List<Integer> beats = new ArrayList<>();
    Consumer<VisualEvent> listener =
        event -> {
          if (event.phase() == VisualEvent.Phase.PREDICTED) {
            assertThat(event.get(NUMBER)).isEqualTo(beats.size());
            beats.add(event.get(NUMBER));
          }
        };
    while (beats.size() < ticks && !simulating.isCompletedExceptionally()) {
      Frame frame = frames.take(listener);
      if (frame != null) {
        assertThat(beats).hasSize((int) frame.tick);
        assertThat(Stage.rows(frame.view, frame.view.instances()))
            .hasSize(1100)
            .allMatch(row -> row[0] == frame.tick - 0.5f);
        assertThat(frame.view.lights().position(0, 0)).isEqualTo(frame.tick - 0.5f);
        assertThat(frame.view.assets().material(0).colour()).isEqualTo(frame.tick);
      }
    }
    simulating.get();
  }

  private static void simulate(FrameExchange<Frame> frames, int ticks) {
    Drawing drawing =
        Stage.cubes().add(Layer.lights(Stage.ALL, Stage.PLACEMENT, 1)).onEvent(frames::addEvent);
    try (Stage stage = new Stage(game(1), drawing)) {
      for (int tick = 1; tick <= ticks; tick++) {
        stage.app.step();
        drawing.material(Drawing.WHITE, Material.of(tick));
        Frame frame = frames.next();
        stage.body.extract(0.5, frame.buffer, frame.view);
        stage.body.draw(stage.input, frame.view, stage.outputs);
        frame.tick = tick;
        frames.publish();
        if (tick % 7 == 0) {
          frames.awaitTaken(50_000_000);
        }
      }
    }
  }

  @Test
  void aDrawingThreadThatStallsLosesOnlyWholeEventsAndIsToldHowMany() {
    FrameExchange<Object> frames = new FrameExchange<>(1, Object::new);
    Set<Long> open = new HashSet<>();
    long[] ended = {0};
    Consumer<VisualEvent> listener =
        event -> {
          boolean begins = event.phase() == VisualEvent.Phase.PREDICTED;
          assertThat(begins ? open.add(event.id()) : open.remove(event.id())).isTrue();
          ended[0] += begins ? 0 : 1;
        };
    try (App app = game(1000);
        Events events = Events.of(app)) {
      events.addListener(frames::addEvent);
      for (int tick = 1; tick <= 60; tick++) {
        app.step();
        frames.publish();
        if (tick >= 40) {
          frames.take(listener);
        }
      }
    }
    frames.publish();
    frames.take(listener);
    assertThat(open).isEmpty();
    assertThat(frames.droppedEvents()).isEqualTo(40_000 - EventQueue.CAPACITY / 2);
    assertThat(ended[0]).isEqualTo(60_000 - frames.droppedEvents());
  }
}
