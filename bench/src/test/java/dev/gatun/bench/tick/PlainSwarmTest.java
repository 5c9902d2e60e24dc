package dev.gatun.bench.tick;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlainSwarmTest {
  @Test
  void plainArraysGiveGatunsValuesOnEveryTick() {
    try (BotSwarm game = new BotSwarm(5000, 7)) {
      PlainSwarm plain = game.opening();
      while (plain.tick < 400) {
        game.bots.play();
        game.app.step();
        plain.step(game.latestCommands());
        assertThat(plain.digest()).as("tick %d", plain.tick).isEqualTo(game.digest());
      }
      assertThat(IntStream.of(plain.kills).sum()).isGreaterThan(400);
    }
  }
}
