package dev.gatun.host.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.frame.FrameExchange;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.vulkan.panel.Panels;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The test stands for the window's thread. Time is simulated, and passes as the game reads it. */
@Timeout(300)
class BlockedWindowTest {
  private static final long STEP_NANOS = 25_000_000;

  private final FrameExchange<GameThread.Frame> frames =
      new FrameExchange<>(1, () -> new GameThread.Frame(InstanceBuffer.growing()));
  private final AtomicInteger stepsLeft = new AtomicInteger();
  private final Semaphore timePassed = new Semaphore(0);
  @AutoClose private final Panels panels = new Panels();
  @AutoClose private SimulatedGuest match;

  private long clock() {
    if (stepsLeft.get() > 0) {
      match.runServer(STEP_NANOS);
      if (stepsLeft.decrementAndGet() == 0) {
        timePassed.release();
      }
    }
    return match.network.nanoTime();
  }

  private GameThread.Frame frame(GameThread game) {
    game.request(new GameThread.Request(frames, panels, 640, 360, 1));
    while (!game.awaitAnswer(10_000_000)) {
      Thread.onSpinWait();
    }
    return frames.take();
  }

  @ParameterizedTest
  @EnumSource(names = {"LOCKSTEP", "REPLICATED"})
  void aPlayerWhoseWindowIsBlockedForTwentySecondsStaysInItsMatchAndLetsGoOfItsKeys(
      NetworkMode mode) throws InterruptedException {
    match = new SimulatedGuest(mode, 2);
    List<Boolean> held = new CopyOnWriteArrayList<>();
    Player player =
        match.player(
            seat -> Drawing.forPlayer(seat).controls((keys, _, _) -> held.add(keys.isHeld(Key.W))));
    long ticks = 20L * player.game.ticksPerSecond();
    long serverBefore = match.server.confirmedTick();
    try (GameThread game = new GameThread(player, match.screen, this::clock)) {
      Devices polled = new Devices();
      polled.onKey(Key.W, true);
      game.send(polled);
      long before = frame(game).tick;
      assertThat(held).containsExactly(true);

      stepsLeft.set((int) (20_000_000_000L / STEP_NANOS));
      timePassed.acquire();
      assertThat(held.getLast()).isFalse();

      GameThread.Frame after = frame(game);
      assertThat(held)
          .as("the window still says that it is down")
          .containsSubsequence(true, false, true);
      assertThat(after.endsGame).isFalse();
      assertThat(after.tick - before).isBetween(ticks - 30, ticks + 30);
    }
    assertThat(match.guest.players()).containsExactly(2);
    assertThat(match.server.confirmedTick() - serverBefore)
        .as("nobody waited for it")
        .isGreaterThan(ticks - 30);
  }

  @Test
  void theModelsOfAnotherSeatAreReadForItsFirstFrameAndNotForItsTicks(@TempDir Path folder) {
    match = new SimulatedGuest(NetworkMode.SERVER, 2);
    Player player =
        match.player(seat -> Drawing.forPlayer(seat).mesh("tank", folder.resolve("absent.glb")));
    player.rebind();
    player.tickUnseen(STEP_NANOS, false);
    try (GameThread game = new GameThread(player, match.screen, this::clock)) {
      assertThatThrownBy(() -> frame(game)).hasMessageContaining("absent.glb");
    }
  }

  @Test
  void whatTheGameThrowsReachesTheWindowsThread() {
    match = new SimulatedGuest(NetworkMode.SERVER, 2);
    RuntimeException thrown = new IllegalStateException("from a painter");
    Player player =
        match.player(
            seat ->
                Drawing.forPlayer(seat)
                    .eachFrame(
                        (_, _) -> {
                          throw thrown;
                        }));
    try (GameThread game = new GameThread(player, match.screen, this::clock)) {
      assertThatThrownBy(() -> frame(game)).isSameAs(thrown);
    }
  }
}
