package dev.gatun.host.screen;

import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.host.network.ServedGame;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import java.util.function.IntFunction;

/** A server of arena and one guest who has begun to play, on a simulated network. */
final class SimulatedGuest implements AutoCloseable {
  static final long FRAME_NANOS = 16_666_667;

  final SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
  final ScreenOptions screen = new ScreenOptions();
  final ServedGame server;
  final JoinedGame guest;
  final Scene scene;

  SimulatedGuest(NetworkMode mode, int seat) {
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
      runServer(FRAME_NANOS);
      guest.frame(FRAME_NANOS);
    }
    screen.lastTick = Long.MAX_VALUE;
    scene = screen.load(options.catalog(), options.name);
  }

  /** The guest's player, ready for its first frame. */
  Player player(IntFunction<Drawing> drawings) {
    Player player = new Player(new NetworkGame(guest, null, () -> false), drawings);
    player.begin(screen);
    return player;
  }

  /** Lets time pass for all but the guest. */
  void runServer(long nanos) {
    network.advanceNanos(nanos);
    server.frame(nanos);
  }

  @Override
  public void close() {
    guest.close();
    server.close();
  }
}
