package dev.gatun.host.network;

import dev.gatun.ecs.Tick;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.match.SessionBuilder;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How this process takes part in a networked game, in any mode. Set the fields, then join. */
public sealed class PeerConfig permits ServeConfig {
  public NetworkMode mode;

  /** Builds a game by its name. A guest learns the name from the server. */
  public Function<String, AppBuilder> games;

  public LongSupplier nanoTime = System::nanoTime;
  public String token = "";
  public String name = "";

  /** Every guest that joins with these choices is the same player, and gets its kept seat. */
  public String seatKey = UUID.randomUUID().toString();

  /** Dials again for a replicated guest that has lost its server. A guest of a match needs none. */
  public @Nullable Supplier<Transport> redial;

  /** The players at this peer: none for a spectator, and null for any one free seat. */
  public int @Nullable [] seats;

  /** Whether a bot plays a guest's seat, as bots always play a host's. */
  public boolean botPlays = true;

  /** Seeds a host's world. A replicated guest is not told the seed, so its bot uses this one. */
  public long seed = 1;

  /** How long the other side may be silent, or null for the library's default. */
  public @Nullable Duration timeout;

  /** Makes the choices that only matches have, such as the input delay. */
  public Consumer<SessionBuilder> matchOptions = _ -> {};

  /** Gets the simulation before its first tick here. */
  public Consumer<Simulation> onStart = _ -> {};

  public Consumer<PeerEvent> onEvent = _ -> {};

  final GameCatalog catalog;

  /** The catalog supplies the game's bots, and what it replicates. */
  public PeerConfig(NetworkMode mode, GameCatalog catalog, Function<String, AppBuilder> games) {
    this.mode = mode;
    this.catalog = catalog;
    this.games = games;
  }

  /** Takes over a guest's end of a transport, and dials. */
  public JoinedGame join(Transport transport) {
    return mode == NetworkMode.REPLICATED
        ? new ReplicationGuest(this, transport)
        : new MatchPeer(this, session -> session.join(transport, nanoTime));
  }

  /** The bots for the players at this peer, with the host's own where it hosts. */
  BotTurns bots(Simulation simulation, LongSupplier turn, long botSeed, List<Integer> players) {
    boolean hosts = this instanceof ServeConfig;
    int[] botSeats =
        Stream.concat(
                players.stream().filter(_ -> hosts || botPlays),
                Stream.of(Tick.HOST).filter(_ -> hosts))
            .mapToInt(Integer::intValue)
            .toArray();
    Optional<Bot.Provider> provider = catalog.bots(simulation.settings().game());
    return new BotTurns(
        provider.filter(_ -> botSeats.length > 0), simulation, turn, botSeed, botSeats);
  }

  void announceStart(Simulation simulation) {
    onStart.accept(simulation);
    String news = "playing " + simulation.settings().game() + " from state " + simulation.tick();
    onEvent.accept(new PeerEvent(PeerEvent.Type.STARTED, news));
  }
}
