package dev.gatun.match;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.guest.GuestRole;
import dev.gatun.match.host.HostRole;
import dev.gatun.match.session.SessionOptions;
import dev.gatun.match.time.Lookahead;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Loopback;
import dev.gatun.rollback.PredictionAreas;
import dev.gatun.rollback.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * This peer's own choices for a session. What all must agree on is in {@link MatchSettings}. One
 * thread at a time may use it.
 */
public final class SessionBuilder {
  private final SessionOptions options;

  SessionBuilder(Function<MatchSettings, AppBuilder> games) {
    options = new SessionOptions(Objects.requireNonNull(games, "games"), Match::new);
  }

  /** Sets what other members see as this one's name, of up to 64 bytes. */
  public SessionBuilder name(String name) {
    options.setName(name);
    return this;
  }

  /**
   * Sets the secret that a host demands, or that a guest shows. By default it is the transport's: a
   * QUIC server's random one, an invite's, or none within one process.
   */
  public SessionBuilder token(String token) {
    options.setToken(token);
    return this;
  }

  /**
   * Asks for this many free seats. The default is 1, and 0 makes a spectator or a dedicated host.
   */
  public SessionBuilder localPlayers(int count) {
    Ranges.require("The number of local players", count, 0, MatchSettings.MAX_PLAYERS);
    options.players = Collections.nCopies(count, ConnectionOptions.ANY_PLAYER);
    return this;
  }

  /** Asks for these very seats. */
  public SessionBuilder playAs(int... players) {
    for (int player : players) {
      Ranges.require("A player", player, 0, MatchSettings.MAX_PLAYERS - 1);
    }
    options.players = IntStream.of(players).distinct().boxed().toList();
    return this;
  }

  /** Comes back as the guest that had this {@link Session#seatKey}. By default it is a new one. */
  public SessionBuilder seatKey(String key) {
    options.setSeatKey(key);
    return this;
  }

  /** Sets how long a host keeps the seats of a guest that dropped. The default is 20 s. */
  public SessionBuilder keepSeats(Duration time) {
    options.setKeepSeats(time);
    return this;
  }

  /**
   * See {@link Match#setInputDelay}. The default is 200 ms in lockstep, 33 with peer rollback, and
   * 0 against a server. In lockstep and against a server, the default grows if the link needs it.
   */
  public SessionBuilder inputDelay(Duration delay) {
    options.inputDelay =
        Ranges.require("inputDelay", delay, Duration.ZERO, Lookahead.MAX_INPUT_DELAY);
    return this;
  }

  /**
   * Sets how far a peer runs past the others' commands before it waits, up to 2 s. The default is
   * 500 ms, and grows to 1.25 s if the link needs it.
   */
  public SessionBuilder predictionLimit(Duration limit) {
    options.predictionLimit =
        Ranges.require("predictionLimit", limit, Duration.ZERO, Duration.ofSeconds(2));
    return this;
  }

  /**
   * Predicts only within this many units of each local player, in a game that allows it: see {@link
   * PredictionAreas}. By default everything is predicted.
   */
  public SessionBuilder predictionRadius(double radius) {
    options.predictionRadius = OptionalDouble.of(Ranges.notNegative("predictionRadius", radius));
    return this;
  }

  /** Lets the game improve on the usual guess. */
  public SessionBuilder predictor(Predictor predictor) {
    options.predictor = Objects.requireNonNull(predictor, "predictor");
    return this;
  }

  /** Sets how long a peer in play may be silent before it is dropped. The default is 5 s. */
  public SessionBuilder timeout(Duration timeout) {
    options.setTimeout(timeout);
    return this;
  }

  /**
   * Sets how long a guest dials, and how long one that holds nobody up may be silent. On a host it
   * is also how long a player may take to agree, or catch up without progress. The default is 30 s.
   */
  public SessionBuilder patience(Duration patience) {
    options.setPatience(patience);
    return this;
  }

  /** Makes a host start once this many players have agreed. By default it waits for every seat. */
  public SessionBuilder startWith(int players) {
    options.startWith =
        Ranges.require(
            "The number of players to start with", players, 0, MatchSettings.MAX_PLAYERS);
    return this;
  }

  /**
   * Makes a host refuse more guests than this who take no seat. By default any that fit come in.
   */
  public SessionBuilder maxSpectators(int spectators) {
    options.maxSpectators =
        Ranges.require("The number of spectators", spectators, 0, Session.MAX_MEMBERS - 1);
    return this;
  }

  /**
   * Makes a guest answer each offer only when {@link Session#agree} is called. A player must do so
   * within the host's {@link #patience}.
   */
  public SessionBuilder askBeforeAgreeing() {
    options.agreesAtOnce = false;
    return this;
  }

  /** Makes a host obey its players' calls of {@link Session#pause} and {@link Session#resume}. */
  public SessionBuilder guestsMayPause() {
    options.guestsMayPause = true;
    return this;
  }

  /** Makes a guest leave after reporting a desync, instead of resuming from the host's state. */
  public SessionBuilder leaveOnDesync() {
    options.resumesAfterDesync = false;
    return this;
  }

  /** Makes a guest save both states of each desync in this folder. It replaces no file. */
  public SessionBuilder dumpDesyncsTo(Path folder) {
    options.dumpFolder = Objects.requireNonNull(folder, "folder");
    return this;
  }

  /** Sets who is told of events, at the end of each poll or advance. It may call the session. */
  public SessionBuilder onEvent(Consumer<? super SessionEvent> listener) {
    options.listener = Objects.requireNonNull(listener, "listener");
    return this;
  }

  /**
   * Takes over the host's end of a transport, and offers a first match. The clock gives
   * nanoseconds.
   */
  public Session host(Transport transport, LongSupplier nanoTime, MatchSettings settings) {
    try {
      return new Session(new HostRole(options, transport, nanoTime, settings));
    } catch (RuntimeException failure) {
      transport.close();
      throw failure;
    }
  }

  /**
   * Hosts with no network, so that a game played at one machine has the lobby, pauses and rematches
   * of one played online. Unless an {@link #inputDelay} was set, it sets one of zero.
   */
  public Session hostLocally(LongSupplier nanoTime, MatchSettings settings) {
    options.inputDelay = Objects.requireNonNullElse(options.inputDelay, Duration.ZERO);
    return host(new Loopback(Duration.ZERO).server(), nanoTime, settings);
  }

  /** Takes over a guest's end of a transport, and dials the host. The clock gives nanoseconds. */
  public Session join(Transport transport, LongSupplier nanoTime) {
    return new Session(new GuestRole(options, transport, nanoTime));
  }
}
