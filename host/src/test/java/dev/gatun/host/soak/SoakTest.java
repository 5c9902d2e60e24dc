package dev.gatun.host.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.server.Counting;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SoakTest {
  private static final long MIB = 1 << 20;

  private static Report oneRound(Supplier<Game> games) throws IOException {
    Supplier<AppBuilder> builders = () -> App.builder(games.get());
    GameOptions options = new GameOptions();
    options.name = "counting";
    options.players = 2;
    options.seed = 3;
    Soak.Script script =
        new Soak.Script(List.of(NetworkMode.ROLLBACK), options, builders, Duration.ofMillis(500));
    try (Soak soak = new Soak(script)) {
      return soak.run(Duration.ZERO, () -> false, _ -> {});
    }
  }

  @Test
  void aGameThatDependsOnItsThreadFailsTheSoak() throws IOException {
    Thread guests = Thread.currentThread();
    Report report =
        oneRound(
            () ->
                new Counting(
                    (world, tick) -> {
                      if (tick.number() == 3 && Thread.currentThread() == guests) {
                        world.set(Counting.TICKS, -1);
                      }
                    }));
    assertThat(report.passed()).isFalse();
    assertThat(report.text()).contains("State 4 has the hash");
  }

  private static Report judge(int rounds, IntFunction<ResourceUse> samples) {
    SoakReport report = new SoakReport();
    report.compared = 1;
    for (int round = 0; round < rounds; round++) {
      report.add(samples.apply(round));
    }
    return report.finish();
  }

  @Test
  void warmingUpAndSpikesAreFlatButEachSlowLeakIsNot() {
    assertThat(
            judge(80, i -> new ResourceUse(Math.min(i, 15) * MIB, i % 4 * MIB * i, 70, 10))
                .passed())
        .isTrue();
    assertThat(judge(80, i -> new ResourceUse(i * 100_000L, 0, 0, 0)).text()).contains("heap grew");
    assertThat(judge(80, i -> new ResourceUse(0, i * 300_000L, 0, 0)).text())
        .contains("native grew");
    assertThat(judge(80, i -> new ResourceUse(0, 0, i / 10, 0)).text()).contains("handles grew");
    assertThat(judge(80, i -> new ResourceUse(0, 0, 0, i / 10)).passed()).isFalse();
    assertThat(judge(3, i -> new ResourceUse(0, 0, 0, 0)).fields()).containsEntry("handles", null);
  }

  @Test
  void theFootprintSeesAnArenaAndOpenFiles() throws IOException {
    ResourceUse before = ResourceUse.take();
    assumeTrue(before.nativeBytes() != ResourceUse.UNKNOWN);
    try (Arena arena = Arena.ofConfined()) {
      arena.allocate(400 * MIB);
      List<Pipe> pipes = new ArrayList<>();
      while (pipes.size() < 100) {
        pipes.add(Pipe.open());
      }
      ResourceUse after = ResourceUse.take();
      for (Pipe pipe : pipes) {
        pipe.sink().close();
        pipe.source().close();
      }
      assertThat(after.nativeBytes() - before.nativeBytes()).isBetween(200 * MIB, 600 * MIB);
      assertThat(after.handles() - before.handles()).isGreaterThan(100);
    }
  }
}
