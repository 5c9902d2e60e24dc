package dev.gatun.host.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.SimulationSettings;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.host.network.ServedGame;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.panel.Panels;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The player's frames, composed but not drawn, as a guest on a simulated network. */
class SeatsOnScreenTest {
  private static final long FRAME_NANOS = 16_666_667;

  private final SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
  private final InstanceBuffer buffer = InstanceBuffer.growing();
  @AutoClose private final Panels panels = new Panels();
  @AutoClose private ServedGame server;
  @AutoClose private JoinedGame guest;
  private Player player;

  private void open(NetworkMode mode, int seat) {
    GameOptions options = new GameOptions();
    options.name = "arena";
    options.threads = 1;
    ServeConfig host = new ServeConfig(mode, options);
    host.nanoTime = network::nanoTime;
    host.startWith = 1;
    server = host.serve(network.host());
    PeerConfig config = host.forGuest(seat);
    config.name = "Zoë 👩\u200D🚀 %s";
    config.botPlays = false;
    config.redial = network::addGuest;
    guest = config.join(network.addGuest());
    while (guest.simulation() == null) {
      network.advanceNanos(FRAME_NANOS);
      server.frame(FRAME_NANOS);
      guest.frame(FRAME_NANOS);
    }
    ScreenOptions screen = new ScreenOptions();
    Scene scene = screen.load(options.catalog(), options.name);
    player = new Player(new NetworkGame(guest, null, () -> false), scene::drawing);
    player.begin(screen);
    run(30);
  }

  private void run(int frames) {
    for (int i = 0; i < frames; i++) {
      network.advanceNanos(FRAME_NANOS);
      server.frame(FRAME_NANOS);
      player.frame(panels, buffer, 640, 360, FRAME_NANOS);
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
    network.setOutage(0, true);
    run(400);
    assertThat(guest.isOver()).isFalse();
    assertThat(guest.status().getFirst()).contains("dialling again");
    network.setOutage(0, false);
    run(120);
    assertThat(guest.simulation()).isNotSameAs(first);
    assertThat(guest.players()).containsExactly(2);
    assertThat(guest.confirmedTick()).isGreaterThan(server.confirmedTick() - 5);
    assertThat(player.view.instances().instanceCount()).isPositive();

    network.setOutage(0, true);
    run(36 * 60);
    assertThat(guest.isOver()).isTrue();
    assertThat(guest.failure()).isPresent();
  }
}
