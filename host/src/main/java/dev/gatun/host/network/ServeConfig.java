package dev.gatun.host.network;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.rollback.Transport;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a host chooses beyond a guest. By default it has no seat, and waits for every player. */
public final class ServeConfig extends PeerConfig {
  /** Longer than the library's default: a person needs time to see a crash and to start again. */
  public static final int KEEP_SEATS_SECONDS = 60;

  public final GameOptions game;

  /** How many seats must be taken for the start, with the host's own. */
  public int startWith;

  public int maxSpectators = Session.MAX_MEMBERS - 1;

  /** How long the seat of a guest that dropped is kept for it. */
  public Duration keepSeats = Duration.ofSeconds(KEEP_SEATS_SECONDS);

  /** The state at which the game ends, if not before. */
  public long lastTick = Long.MAX_VALUE;

  /** The file from which a replicated game resumes. */
  public @Nullable Path journal;

  /** Serves the game that the options describe. */
  public ServeConfig(NetworkMode mode, GameOptions game) {
    super(mode, game.catalog(), _ -> game.builder());
    this.game = game;
    seats = new int[0];
    seed = game.seed;
    startWith = game.players;
  }

  /** Takes over the host's end of a transport, and builds the world. */
  public ServedGame serve(Transport transport) {
    if (mode == NetworkMode.REPLICATED) {
      return new ReplicationHost(this, transport);
    }
    MatchSettings settings =
        game.matchSettings(Mode.valueOf(mode.name()), game.players).withSeed(seed);
    MatchPeer host =
        new MatchPeer(
            this,
            session ->
                session
                    .startWith(startWith)
                    .maxSpectators(maxSpectators)
                    .keepSeats(keepSeats)
                    .host(transport, nanoTime, settings));
    host.session.endAt(lastTick);
    return host;
  }

  /** The choices of a guest in this process, for these seats. Its listeners are its own. */
  public PeerConfig forGuest(int... seats) {
    PeerConfig guest = new PeerConfig(mode, catalog, games);
    guest.nanoTime = nanoTime;
    guest.token = token;
    guest.seats = seats;
    guest.botPlays = botPlays;
    guest.seed = seed;
    guest.timeout = timeout;
    guest.matchOptions = matchOptions;
    return guest;
  }
}
