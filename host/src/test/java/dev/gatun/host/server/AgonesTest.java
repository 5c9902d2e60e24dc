package dev.gatun.host.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.host.network.JoinedGame;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AgonesTest {
  private static final Duration SOON = Duration.ofMillis(20);

  private final ServerFixture fixture = new ServerFixture();
  private final StandInSidecar sidecar = new StandInSidecar();

  AgonesTest() throws IOException {}

  @AfterEach
  void close() {
    fixture.close();
    sidecar.close();
    assertThat(sidecar.violations).isEmpty();
  }

  private Agones start(Duration patience, Duration idle) {
    return new Agones(
        fixture.open(1),
        sidecar.port(),
        Map.of("pin", "abc"),
        new Agones.Timing(SOON, patience, idle),
        _ -> {});
  }

  private int healthCalls() {
    return Collections.frequency(List.copyOf(sidecar.calls), "POST /health");
  }

  private void awaitHealthCalls() {
    int before = healthCalls();
    fixture.until(() -> healthCalls() > before + 3);
  }

  @Test
  void aServerOutwaitsTheSidecarsStartAndGoesWhenItsAllocationLiesIdle() {
    sidecar.failures.set(6);
    try (Agones agones = start(ServerConfig.FOREVER, SOON)) {
      fixture.until(() -> sidecar.state.equals("Ready"));
      sidecar.failures.set(4);
      awaitHealthCalls();
      assertThat(agones.wantsStop()).as("a Ready server waits for ever").isFalse();
      sidecar.state = "Allocated";
      fixture.until(agones::wantsStop);
      assertThat(agones.failure()).isNull();
    }
    assertThat(sidecar.calls.stream().filter(call -> !call.equals("POST /health")))
        .containsExactly("PUT /metadata/annotation", "POST /ready", "POST /shutdown");
    assertThat(sidecar.annotations).isEqualTo(Map.of("agones.dev/sdk-pin", "abc"));
  }

  @Test
  void aGuestOnAReadyServerAllocatesItAndKeepsIt() {
    try (Agones agones = start(ServerConfig.FOREVER, SOON)) {
      JoinedGame guest = fixture.join(0);
      fixture.until(() -> sidecar.state.equals("Allocated"));
      awaitHealthCalls();
      assertThat(agones.wantsStop()).isFalse();
      fixture.leave(guest);
      fixture.until(agones::wantsStop);
    }
  }

  @Test
  void aServerIsNotOfferedUntilItsPinShows() {
    sidecar.appliesAnnotations = false;
    try (Agones _ = start(ServerConfig.FOREVER, ServerConfig.FOREVER)) {
      awaitHealthCalls();
      assertThat(sidecar.calls).contains("PUT /metadata/annotation").doesNotContain("POST /ready");
      sidecar.appliesAnnotations = true;
      fixture.until(() -> sidecar.state.equals("Ready"));
    }
  }

  @Test
  void aLostAnswerDoesNotOfferAnAllocatedServerAgain() {
    sidecar.losesReadyAnswer = true;
    try (Agones _ = start(ServerConfig.FOREVER, ServerConfig.FOREVER)) {
      fixture.until(() -> sidecar.state.equals("Allocated"));
      awaitHealthCalls();
      assertThat(sidecar.calls).containsOnlyOnce("POST /ready");
    }
  }

  @Test
  void aShutdownByAgonesStopsTheServer() {
    try (Agones agones = start(ServerConfig.FOREVER, ServerConfig.FOREVER)) {
      fixture.until(() -> sidecar.state.equals("Ready"));
      sidecar.state = "Shutdown";
      fixture.until(agones::wantsStop);
    }
  }

  @Test
  void aStuckServerStopsClaimingHealth() {
    CompletableFuture<Void> release = new CompletableFuture<>();
    fixture.games = _ -> new Counting((_, _) -> release.join());
    fixture.stuck = Duration.ofMillis(200);
    try (Agones agones = start(ServerConfig.FOREVER, ServerConfig.FOREVER)) {
      fixture.join(0);
      fixture.until(() -> release.getNumberOfDependents() > 0 && !fixture.server.isHealthy());
      int before = healthCalls();
      int asked = sidecar.questions.get();
      fixture.until(() -> sidecar.questions.get() > asked + 5);
      assertThat(healthCalls()).as("one may have been under way").isLessThan(before + 2);
      assertThat(agones.wantsStop()).isFalse();
    } finally {
      release.complete(null);
    }
  }

  @Test
  void aSidecarThatNeverStartsIsGivenUp() {
    sidecar.failures.set(Integer.MAX_VALUE);
    try (Agones agones = start(SOON, ServerConfig.FOREVER)) {
      fixture.until(agones::wantsStop);
      assertThat(agones.failure()).contains("port " + sidecar.port() + " did not take this server");
    }
  }

  @Test
  void onlyTheVariableSaysWhereTheSidecarIs() {
    assertThat(Agones.port(null)).isEmpty();
    assertThat(Agones.port("1234")).hasValue(1234);
    for (String bad : List.of("0", "65536", "host:80")) {
      assertThatThrownBy(() -> Agones.port(bad)).hasMessageContaining("AGONES_SDK_HTTP_PORT");
    }
  }
}
