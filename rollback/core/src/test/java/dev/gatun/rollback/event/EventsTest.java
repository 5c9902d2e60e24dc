package dev.gatun.rollback.event;

import static dev.gatun.rollback.event.Brawl.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Loopback;
import dev.gatun.rollback.PredictingClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventsTest {
  @AutoClose private final App app = start(1);
  private final Events events = Events.of(app);
  private final List<String> heard = new ArrayList<>();
  private final List<Long> confirmedOnly = new ArrayList<>();

  @BeforeEach
  void hitAtTickFive() {
    events.addListener(event -> heard.add(event.phase() + " " + event.tick()));
    events.addConfirmedListener(event -> confirmedOnly.add(event.tick()));
    idleUntil(app, 5);
    step(app, act(HIT, 1));
  }

  @Test
  void aHitWhoseTickIsResimulatedFiveTimesPlaysOnce() {
    for (int rerun = 1; rerun <= 5; rerun++) {
      app.correct(0, 4, act(DAMAGE, rerun));
      assertThat(app.reconcile()).isTrue();
    }
    assertThat(confirmedOnly).isEmpty();
    idleUntil(app, 40);
    assertThat(heard).containsExactly("PREDICTED 5", "CONFIRMED 5");
    assertThat(confirmedOnly).containsExactly(5L);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 6, 8})
  void aHitThatMovesWithinTheWindowPlaysOnceEvenIfItsNewTickHasYetToRun(int tick) {
    moveHitTo(tick);
    assertThat(heard).containsExactly("PREDICTED 5", "CONFIRMED " + tick);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 9})
  void aHitThatMovesFurtherIsAnotherHit(int tick) {
    moveHitTo(tick);
    assertThat(heard)
        .containsExactlyInAnyOrder(
            "PREDICTED 5", "CANCELLED 5", "PREDICTED " + tick, "CONFIRMED " + tick);
  }

  @Test
  void anEffectStartsOnceAndIsCancelledOnlyIfItsEventIs() {
    List<Integer> started = new ArrayList<>();
    List<String> cancelled = new ArrayList<>();
    events.<String>addEffect(
        STRUCK,
        event -> {
          started.add((int) event.tick());
          return event.tick() == 16 ? null : "sound " + event.tick();
        },
        cancelled::add);
    for (int tick : new int[] {11, 16, 21}) {
      idleUntil(app, tick);
      step(app, act(HIT, 1));
      app.correct(0, tick - 1, act(SPAWN, tick));
      app.reconcile();
      if (tick > 11) {
        app.correct(0, tick, idle());
      }
    }
    idleUntil(app, 60);
    assertThat(started).containsExactly(11, 16, 21);
    assertThat(cancelled).containsExactly("sound 21");
  }

  private void moveHitTo(int tick) {
    app.correct(0, 5, idle());
    if (tick < 5) {
      app.correct(0, tick, act(HIT, 1));
    } else {
      idleUntil(app, tick);
      step(app, act(HIT, 1));
    }
    idleUntil(app, 40);
  }

  @Test
  void aHitThatVanishesIsCancelledOnceAsSoonAsNoTickCouldBringItBack() {
    events.addListener(_ -> heard.add("a listener that came too late"));
    app.correct(0, 5, idle());
    idleUntil(app, 12);
    app.confirm(8);
    assertThat(heard).containsExactly("PREDICTED 5");
    app.confirm(9);
    assertThat(heard).containsExactly("PREDICTED 5", "CANCELLED 5");
    idleUntil(app, 40);
    assertThat(heard).hasSize(2);
    assertThat(confirmedOnly).isEmpty();
  }

  @Test
  void aHitThatVanishesAndReturnsOrIsScrubbedOverPlaysOnce() {
    idleUntil(app, 12);
    app.correct(0, 5, idle());
    app.reconcile();
    app.correct(0, 5, act(HIT, 1));
    app.restore(2);
    app.restore(10);
    app.restore(3);
    while (app.tick() < 40) {
      app.step();
    }
    assertThat(heard).containsExactly("PREDICTED 5", "CONFIRMED 5");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingConfirmsWhatStandsAndCancelsTheRestWhicheverClosesFirst(boolean appFirst) {
    step(app, act(HIT, 2));
    idleUntil(app, 11);
    step(app, act(HIT, 1));
    app.restore(9);
    app.correct(0, 6, idle());
    closeBoth(appFirst);
    assertThat(heard)
        .containsExactly(
            "PREDICTED 5",
            "PREDICTED 6",
            "PREDICTED 11",
            "CONFIRMED 5",
            "CANCELLED 6",
            "CANCELLED 11");
    assertThat(confirmedOnly).containsExactly(5L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingConfirmsNoTickThatItsHostMayHaveGuessed(boolean appFirst) {
    app.confirm(5);
    closeBoth(appFirst);
    assertThat(heard).containsExactly("PREDICTED 5", "CANCELLED 5");
  }

  private void closeBoth(boolean appFirst) {
    if (appFirst) {
      app.close();
    }
    events.close();
    app.close();
  }

  @Test
  void closingConfirmsGatheredInputAlsoAfterAConfirm() {
    List<Long> awards = new ArrayList<>();
    try (App alone = start(1)) {
      Events.of(alone).addConfirmedListener(event -> awards.add(event.tick()));
      alone.step();
      alone.confirm(1);
      alone.input(0).set(HIT, 1);
      alone.step();
    }
    assertThat(awards).containsExactly(1L);
  }

  @Test
  void closingAClientCancelsWhatTheServerHasNotAnswered() {
    List<VisualEvent.Phase> phases = new ArrayList<>();
    Loopback link = new Loopback(Duration.ofMillis(100));
    try (PredictingClient client = new PredictingClient(start(1), link.client(), 0)) {
      Events.of(client).addListener(event -> phases.add(event.phase()));
      client.input(0).set(HIT, 1);
      client.step();
    }
    assertThat(phases).containsExactly(VisualEvent.Phase.PREDICTED, VisualEvent.Phase.CANCELLED);
  }

  @Test
  void closingTheEventsLeavesTheAppFreeToGoBack() {
    events.close();
    app.restore(0);
    assertThat(app.confirmedTick()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aHitAfterLaterTicksWereDiscardedIsANewHit(int replayedTicks) {
    app.restore(5 - replayedTicks);
    for (int tick = 0; tick < replayedTicks; tick++) {
      app.step();
    }
    app.discardLater();
    assertThat(heard).containsExactly("PREDICTED 5", "CANCELLED 5");
    step(app, act(HIT, 1));
    idleUntil(app, 40);
    assertThat(heard).containsExactly("PREDICTED 5", "CANCELLED 5", "PREDICTED 5", "CONFIRMED 5");
  }

  @Test
  void withNoLimitGivenAnEventThatCannotBeToldIsAnError() {
    Command flood = act(HIT, 1);
    flood.set(MORE_HITS, Events.DEFAULT_MAX_OPEN);
    events.close();
    Events.of(app);
    assertThatThrownBy(() -> step(app, flood)).hasMessageContaining("2 events were not told");
    assertThat(app.tick()).isEqualTo(7);
  }

  @Test
  void attachingToARunningGameShowsNothingOldAfterARollback() {
    List<Long> late = new ArrayList<>();
    Events.of(app).addListener(event -> late.add(event.tick()));
    app.correct(0, 4, act(DAMAGE, 1));
    step(app, act(HIT, 1));
    idleUntil(app, 40);
    assertThat(late).containsExactly(6L, 6L);
  }

  @Test
  void aListenerThatThrowsCostsNoOtherItsEvents() {
    events.addListener(_ -> app.step());
    events.addListener(_ -> heard.add("after"));
    Command twice = act(HIT, 2);
    twice.set(MORE_HITS, 1);
    assertThatThrownBy(() -> step(app, twice)).hasMessageContaining("from inside a listener");
    assertThat(heard)
        .containsExactly("PREDICTED 5", "PREDICTED 6", "after", "PREDICTED 6", "after");
    assertThatThrownBy(app::close).hasMessageContaining("from inside a listener");
    assertThat(confirmedOnly).containsExactly(5L, 6L, 6L);
    assertThat(app.memoryUse()).isEqualTo(new MemoryUse(0, 0, 0, 0));
  }

  @Test
  void eventsPastTheLimitAreCountedAndAHistoryOfOneStateIsEnough() {
    try (App brief = App.builder(new Brawl()).historyTicks(1).numbers(Numbers.fixed()).build()) {
      Events few = Events.of(brief, 0, 3);
      List<Float> values = new ArrayList<>();
      few.addConfirmedListener(event -> values.add(event.value()));
      Command five = act(HIT, 1);
      five.set(MORE_HITS, 4).set(DAMAGE, 3);
      step(brief, five);

      assertThat(values).containsExactly(1.5f, 1.5f, 1.5f);
      assertThat(few.dropped()).isEqualTo(2);
    }
    assertThatThrownBy(() -> Events.of(app, 65, 1)).hasMessageContaining("0 to 64");
  }
}
