package dev.gatun.host.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.host.file.Destination;
import dev.gatun.host.network.Participant;
import dev.gatun.host.server.Server.State;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.App;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
  @TempDir Path folder;
  private final ServerFixture hall = new ServerFixture();
  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  @AfterEach
  void close() {
    hall.close();
    http.close();
  }

  private void recordAll() {
    hall.replays =
        match ->
            Optional.of(
                new Destination(folder.resolve(match.number() + "-" + match.round()), false));
  }

  private static void expectWholeReplay(MatchOutcome outcome) throws IOException {
    try (Replay replay = Replay.open(outcome.replay());
        Playback playback = replay.play(App.builder(Counting.CALM))) {
      while (playback.step()) {}
      assertThat(replay.isComplete()).isTrue();
      assertThat(playback.tick()).isPositive().isEqualTo(outcome.facts().get("confirmedTick"));
      assertThat(HexFormat.of().toHexDigits(playback.simulation().hash()))
          .isEqualTo(outcome.facts().get("hash"));
    }
  }

  private HttpResponse<String> get(Monitor monitor, String path) {
    URI uri = URI.create("http://localhost:" + monitor.port() + path);
    return http.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
        .join();
  }

  private double metric(Monitor monitor, String series) {
    String text = get(monitor, "/metrics").body();
    Matcher line = Pattern.compile("(?m)^" + Pattern.quote(series) + " (\\S+)$").matcher(text);
    assertThat(line.find()).as("%s in %s", series, text).isTrue();
    return Double.parseDouble(line.group(1));
  }

  private static Counting atTickTen(Runnable mischief) {
    return new Counting(
        (_, tick) -> {
          if (tick.number() == 10) {
            mischief.run();
          }
        });
  }

  @Test
  void matchesThatThrowOrOutgrowTheirMemoryFailAloneAndAreReplaced() throws IOException {
    List<Counting> firsts =
        List.of(
            Counting.CALM,
            atTickTen(
                () -> {
                  throw new IllegalStateException("a bug");
                }),
            atTickTen(
                () -> {
                  throw new StackOverflowError();
                }),
            new Counting(
                (_, tick) -> {
                  for (int i = 0; i < 150_000 && tick.number() == 10; i++) {
                    tick.outbox().spawn(Counting.HEAVY);
                  }
                }));
    hall.games = match -> match.round() == 0 ? firsts.get(match.number()) : Counting.CALM;
    hall.repeats = true;
    recordAll();
    try (Monitor monitor =
        new Monitor(hall.open(4), hall::refused, InetAddress.getLoopbackAddress(), 0)) {
      Participant steady = hall.join(0);
      List<Participant> victims = List.of(hall.join(1), hall.join(2), hall.join(3));
      assertThat(hall.awaitOutcome(1).failure()).contains("a bug");
      assertThat(hall.awaitOutcome(2).failure()).contains("StackOverflowError");
      assertThat(hall.awaitOutcome(3).failure()).contains("budget");
      expectWholeReplay(hall.awaitOutcome(1));
      hall.until(() -> victims.stream().allMatch(guest -> guest.failure().isPresent()));
      hall.expectProgress(steady);
      hall.until(() -> hall.server.states().get(1) == State.WAITING);
      Participant next = hall.join(1);
      hall.until(() -> ServerFixture.confirmed(next) > 12);
      assertThat(hall.outcomes).hasSize(3);
      assertThat(metric(monitor, "gatun_closed_matches_total{outcome=\"failed\"}")).isEqualTo(3);
      assertThat(get(monitor, "/health").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aStuckMatchHoldsUpNoOtherAndOnlyAloneMakesTheServerUnhealthy() throws IOException {
    CompletableFuture<Void> release = new CompletableFuture<>();
    hall.games = match -> match.number() == 0 ? Counting.CALM : atTickTen(release::join);
    hall.stuck = Duration.ofMillis(500);
    try (Monitor monitor =
        new Monitor(hall.open(2), hall::refused, InetAddress.getLoopbackAddress(), 0)) {
      Participant steady = hall.join(0);
      hall.join(1);
      hall.until(() -> release.getNumberOfDependents() > 0);
      hall.until(
          () ->
              hall.server.states().equals(List.of(State.PLAYING, State.STUCK))
                  && hall.server.isHealthy());
      hall.expectProgress(steady);
      assertThat(hall.server.guests().get(1))
          .as("a stuck match keeps no server allocated")
          .isZero();
      hall.server.end(0);
      assertThat(hall.awaitOutcome(0).facts()).containsEntry("ended", true);
      hall.until(() -> hall.server.states().getFirst() == State.CLOSED);
      assertThat(get(monitor, "/health").statusCode()).isEqualTo(503);
      hall.server.close();
      assertThat(hall.server.isDone()).isFalse();
    } finally {
      release.complete(null);
    }
    hall.until(hall.server::isDone);
  }

  @Test
  void aDrainClosesLobbiesAndLetsARunningMatchReachItsEnd() throws IOException {
    hall.repeats = true;
    recordAll();
    try (Monitor monitor =
        new Monitor(hall.open(2), hall::refused, InetAddress.getLoopbackAddress(), 0)) {
      Participant guest = hall.join(0);
      hall.expectProgress(guest);
      assertThat(get(monitor, "/ready").statusCode()).isEqualTo(200);
      hall.server.drain();
      assertThat(hall.awaitOutcome(1).started()).isFalse();
      assertThat(get(monitor, "/ready").statusCode()).isEqualTo(503);
      assertThat(get(monitor, "/health").statusCode()).isEqualTo(200);
      Participant late = hall.join(1);
      hall.until(late::isOver);
      assertThat(late.failure()).contains("match 1 is not open on this server");
      assertThat(metric(monitor, "gatun_refused_connections_total")).isPositive();
      hall.expectProgress(guest);
      CompletableFuture<Void> closing = CompletableFuture.runAsync(hall.server::close);
      hall.until(() -> closing.isDone() && guest.isOver());
      MatchOutcome outcome = hall.awaitOutcome(0);
      assertThat(guest.facts()).containsEntry("ended", true);
      assertThat(guest.facts().get("hash")).isEqualTo(outcome.facts().get("hash"));
      expectWholeReplay(outcome);
      assertThat(hall.outcomes).hasSize(2);
    }
  }

  @Test
  void metricsCountWhatEachMatchDidAndAnAbandonedOneEnds() throws IOException {
    hall.idle = Duration.ofMillis(100);
    try (Monitor monitor =
        new Monitor(hall.open(2), hall::refused, InetAddress.getLoopbackAddress(), 0)) {
      Participant guest =
          hall.join(
              1,
              new Counting(
                  (world, tick) -> {
                    if (tick.number() == 5) {
                      world.set(Counting.TICKS, -1);
                    }
                  }));
      hall.until(() -> metric(monitor, "gatun_desyncs_total{match=\"1\"}") > 0);
      assertThat(metric(monitor, "gatun_guests{match=\"1\"}")).isOne();
      assertThat(metric(monitor, "gatun_matches{state=\"playing\"}")).isOne();
      assertThat(metric(monitor, "gatun_world_bytes{match=\"1\"}")).isPositive();
      hall.leave(guest);
      MatchOutcome outcome = hall.awaitOutcome(1);
      assertThat(outcome.failure()).isNull();
      assertThat((long) metric(monitor, "gatun_tick_seconds_count{match=\"1\"}"))
          .isEqualTo(outcome.facts().get("confirmedTick"));
      assertThat((long) metric(monitor, "gatun_desyncs_total{match=\"1\"}"))
          .isEqualTo(outcome.desyncs());
      for (String series :
          List.of("sent_bytes_total", "received_bytes_total", "tick_seconds_sum")) {
        assertThat(metric(monitor, "gatun_" + series + "{match=\"1\"}")).isPositive();
        assertThat(metric(monitor, "gatun_" + series + "{match=\"0\"}")).isZero();
      }
      assertThat(metric(monitor, "gatun_world_bytes{match=\"1\"}")).isZero();
      assertThat(get(monitor, "/elsewhere").statusCode()).isEqualTo(404);
    }
  }

  @Test
  void aMatchPlaysOnWithoutAReplayThatCannotBeWritten() {
    hall.replays = _ -> Optional.of(new Destination(folder.resolve("gone/match.replay"), false));
    hall.open(1);
    hall.expectProgress(hall.join(0));
    hall.server.end(0);
    MatchOutcome outcome = hall.awaitOutcome(0);
    assertThat(outcome.facts()).containsEntry("ended", true);
    assertThat(outcome.failure()).contains("replay could not be written");
  }

  @Test
  void aMatchThatCannotOpenStopsTheStartAndFreesTheOthers() {
    hall.games =
        match -> {
          if (match.number() == 1) {
            throw new IllegalArgumentException("no such map");
          }
          return Counting.CALM;
        };
    assertThatThrownBy(() -> hall.open(2)).hasMessage("no such map");
    hall.games = _ -> Counting.CALM;
    assertThat(hall.open(2).states()).containsOnly(State.WAITING);
  }
}
