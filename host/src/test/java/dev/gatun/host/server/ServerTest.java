package dev.gatun.host.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.host.file.Destination;
import dev.gatun.host.network.JoinedGame;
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
  private final ServerFixture fixture = new ServerFixture();
  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  @AfterEach
  void close() {
    fixture.close();
    http.close();
  }

  private void recordAll() {
    fixture.replays =
        match ->
            Optional.of(
                new Destination(folder.resolve(match.number() + "-" + match.round()), false));
  }

  private static void expectWholeReplay(MatchOutcome outcome) throws IOException {
    try (Replay replay = Replay.open(outcome.replay());
        Playback playback = replay.play(App.builder(Counting.CALM))) {
      while (playback.step()) {}
      assertThat(replay.isComplete()).isTrue();
      assertThat(playback.tick())
          .isPositive()
          .isEqualTo(outcome.end().fields().get("confirmedTick"));
      assertThat(HexFormat.of().toHexDigits(playback.simulation().hash()))
          .isEqualTo(outcome.end().fields().get("hash"));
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
    fixture.games = match -> match.round() == 0 ? firsts.get(match.number()) : Counting.CALM;
    fixture.repeats = true;
    recordAll();
    try (Monitor monitor =
        new Monitor(fixture.open(4), fixture::refused, InetAddress.getLoopbackAddress(), 0)) {
      JoinedGame steady = fixture.join(0);
      List<JoinedGame> victims = List.of(fixture.join(1), fixture.join(2), fixture.join(3));
      assertThat(fixture.awaitOutcome(1).failure()).contains("a bug");
      assertThat(fixture.awaitOutcome(2).failure()).contains("StackOverflowError");
      assertThat(fixture.awaitOutcome(3).failure()).contains("budget");
      expectWholeReplay(fixture.awaitOutcome(1));
      fixture.until(() -> victims.stream().allMatch(guest -> guest.failure().isPresent()));
      fixture.expectProgress(steady);
      fixture.until(() -> fixture.server.states().get(1) == State.WAITING);
      JoinedGame next = fixture.join(1);
      fixture.until(() -> ServerFixture.confirmed(next) > 12);
      assertThat(fixture.outcomes).hasSize(3);
      assertThat(metric(monitor, "gatun_closed_matches_total{outcome=\"failed\"}")).isEqualTo(3);
      assertThat(get(monitor, "/health").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aStuckMatchHoldsUpNoOtherAndOnlyAloneMakesTheServerUnhealthy() throws IOException {
    CompletableFuture<Void> release = new CompletableFuture<>();
    fixture.games = match -> match.number() == 0 ? Counting.CALM : atTickTen(release::join);
    fixture.stuck = Duration.ofMillis(500);
    try (Monitor monitor =
        new Monitor(fixture.open(2), fixture::refused, InetAddress.getLoopbackAddress(), 0)) {
      JoinedGame steady = fixture.join(0);
      fixture.join(1);
      fixture.until(() -> release.getNumberOfDependents() > 0);
      fixture.until(
          () ->
              fixture.server.states().equals(List.of(State.PLAYING, State.STUCK))
                  && fixture.server.isHealthy());
      fixture.expectProgress(steady);
      assertThat(fixture.server.guests().get(1))
          .as("a stuck match keeps no server allocated")
          .isZero();
      fixture.server.end(0);
      assertThat(fixture.awaitOutcome(0).end().fields()).containsEntry("ended", true);
      fixture.until(() -> fixture.server.states().getFirst() == State.CLOSED);
      assertThat(get(monitor, "/health").statusCode()).isEqualTo(503);
      fixture.server.close();
      assertThat(fixture.server.isDone()).isFalse();
    } finally {
      release.complete(null);
    }
    fixture.until(fixture.server::isDone);
  }

  @Test
  void aDrainClosesLobbiesAndLetsARunningMatchReachItsEnd() throws IOException {
    fixture.repeats = true;
    recordAll();
    try (Monitor monitor =
        new Monitor(fixture.open(2), fixture::refused, InetAddress.getLoopbackAddress(), 0)) {
      JoinedGame guest = fixture.join(0);
      fixture.expectProgress(guest);
      assertThat(get(monitor, "/ready").statusCode()).isEqualTo(200);
      fixture.server.drain();
      assertThat(fixture.awaitOutcome(1).started()).isFalse();
      assertThat(get(monitor, "/ready").statusCode()).isEqualTo(503);
      assertThat(get(monitor, "/health").statusCode()).isEqualTo(200);
      JoinedGame late = fixture.join(1);
      fixture.until(late::isOver);
      assertThat(late.failure()).contains("match 1 is not open on this server");
      assertThat(metric(monitor, "gatun_refused_connections_total")).isPositive();
      fixture.expectProgress(guest);
      CompletableFuture<Void> closing = CompletableFuture.runAsync(fixture.server::close);
      fixture.until(() -> closing.isDone() && guest.isOver());
      MatchOutcome outcome = fixture.awaitOutcome(0);
      assertThat(guest.report().fields()).containsEntry("ended", true);
      assertThat(guest.report().fields().get("hash")).isEqualTo(outcome.end().fields().get("hash"));
      expectWholeReplay(outcome);
      assertThat(fixture.outcomes).hasSize(2);
    }
  }

  @Test
  void metricsCountWhatEachMatchDidAndAnAbandonedOneEnds() throws IOException {
    fixture.idle = Duration.ofMillis(100);
    try (Monitor monitor =
        new Monitor(fixture.open(2), fixture::refused, InetAddress.getLoopbackAddress(), 0)) {
      JoinedGame guest =
          fixture.join(
              1,
              new Counting(
                  (world, tick) -> {
                    if (tick.number() == 5) {
                      world.set(Counting.TICKS, -1);
                    }
                  }));
      fixture.until(() -> metric(monitor, "gatun_desyncs_total{match=\"1\"}") > 0);
      assertThat(metric(monitor, "gatun_guests{match=\"1\"}")).isOne();
      assertThat(metric(monitor, "gatun_matches{state=\"playing\"}")).isOne();
      assertThat(metric(monitor, "gatun_world_bytes{match=\"1\"}")).isPositive();
      fixture.leave(guest);
      MatchOutcome outcome = fixture.awaitOutcome(1);
      assertThat(outcome.failure()).isNull();
      assertThat((long) metric(monitor, "gatun_tick_seconds_count{match=\"1\"}"))
          .isEqualTo(outcome.end().fields().get("confirmedTick"));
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
    fixture.replays = _ -> Optional.of(new Destination(folder.resolve("gone/match.replay"), false));
    fixture.open(1);
    fixture.expectProgress(fixture.join(0));
    fixture.server.end(0);
    MatchOutcome outcome = fixture.awaitOutcome(0);
    assertThat(outcome.end().fields()).containsEntry("ended", true);
    assertThat(outcome.failure()).contains("replay could not be written");
  }

  @Test
  void aMatchThatCannotOpenStopsTheStartAndFreesTheOthers() {
    fixture.games =
        match -> {
          if (match.number() == 1) {
            throw new IllegalArgumentException("no such map");
          }
          return Counting.CALM;
        };
    assertThatThrownBy(() -> fixture.open(2)).hasMessage("no such map");
    fixture.games = _ -> Counting.CALM;
    assertThat(fixture.open(2).states()).containsOnly(State.WAITING);
  }
}
