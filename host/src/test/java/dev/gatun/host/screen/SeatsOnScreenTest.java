package dev.gatun.host.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.SimulationSettings;
import dev.gatun.frame.control.Key;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.panel.Panels;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The player's frames, composed but not drawn, as a guest on a simulated network. */
class SeatsOnScreenTest {
  private final GameThread.Frame frame = new GameThread.Frame(InstanceBuffer.growing());
  @AutoClose private final Panels panels = new Panels();
  @AutoClose private SimulatedGuest match;
  private JoinedGame guest;
  private Player player;

  private void open(NetworkMode mode, int seat) {
    match = new SimulatedGuest(mode, seat);
    guest = match.guest;
    player = match.player(match.scene::drawing);
    frame.width = 640;
    frame.height = 360;
    run(30);
  }

  private void run(int frames) {
    for (int i = 0; i < frames; i++) {
      match.runServer(SimulatedGuest.FRAME_NANOS);
      panels.begin(player.devices, frame.width, frame.height, 1);
      player.frame(panels, frame, SimulatedGuest.FRAME_NANOS);
      panels.end();
    }
  }

  private void pressF4() {
    player.devices.onKey(Key.F4, true);
    run(1);
    player.devices.onKey(Key.F4, false);
    run(30);
  }

  @Test
  void f4GivesUpTheSeatAndTakesItAgain() {
    open(NetworkMode.SERVER, 2);
    pressF4();
    assertThat(player.state().simulation().player()).isEqualTo(SimulationSettings.SPECTATOR);
    pressF4();
    assertThat(List.of(player.state().simulation().player(), player.drawing.player()))
        .containsOnly(2);
    assertThat(player.view.instances().instanceCount()).isPositive();
  }

  @Test
  void aReplicatedPlayerComesBackToItsSeatInTheSameWindowOrInTheEndGivesUp() {
    open(NetworkMode.REPLICATED, 2);
    Simulation first = guest.simulation();
    match.network.setOutage(0, true);
    run(400);
    assertThat(guest.isOver()).isFalse();
    assertThat(guest.status().getFirst()).contains("dialling again");
    match.network.setOutage(0, false);
    run(120);
    assertThat(guest.simulation()).isNotSameAs(first);
    assertThat(guest.players()).containsExactly(2);
    assertThat(guest.confirmedTick()).isGreaterThan(match.server.confirmedTick() - 5);
    assertThat(player.view.instances().instanceCount()).isPositive();

    match.network.setOutage(0, true);
    run(36 * 60);
    assertThat(guest.isOver()).isTrue();
    assertThat(guest.failure()).isPresent();
  }
}
