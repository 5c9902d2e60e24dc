package dev.gatun.host.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.host.botmatch.BotMatch;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.rollback.Simulation;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkGameTest {
  @ParameterizedTest
  @ValueSource(longs = {4_000_000, 16_666_667, 3_000_000_000L})
  void theServerOfPlayKeepsPaceWithFramesOfAnyLength(long frameNanos) {
    GameOptions options = new GameOptions();
    options.entities = 50;
    options.threads = 1;
    BotMatch.Plan plan = BotMatch.Plan.againstServer(options, options.builder(), Duration.ZERO);
    try (NetworkGame game = NetworkGame.against(plan, true)) {
      Simulation client = game.simulation();
      long elapsedNanos = Math.min(frameNanos, game.maxFrameNanos());
      long frames = 5_000_000_000L / elapsedNanos;
      for (long frame = 0; frame < frames; frame++) {
        assertThat(game.beforeTicks(elapsedNanos)).as("a bot plays").isFalse();
        client.advanceNanos(elapsedNanos);
      }

      assertThat(game.isOver()).isFalse();
      assertThat(client.tick()).as("five seconds at 60 Hz").isBetween(290L, 330L);
      assertThat(client.tick() - client.confirmedTick()).as("predicted").isBetween(4L, 24L);
      assertThat(game.work().rollbacks()).isPositive();
    }
  }
}
