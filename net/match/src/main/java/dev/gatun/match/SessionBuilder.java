package dev.gatun.match;

import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * This peer's own choices for a session. What all must agree on is in {@link MatchSettings}. One
 * thread at a time may use it.
 */
public final class SessionBuilder {
  static final int ANY_PLAYER = -1;

  private final Function<MatchSettings, AppBuilder> games;
  private String name = "";
  private String token = "";
  private List<Integer> players = List.of(ANY_PLAYER);
  private @Nullable Duration inputDelay;
  private Duration predictionLimit = Duration.ofMillis(500);
  private Predictor predictor = (_, _, _) -> {};
  private Duration timeout = Duration.ofSeconds(5);
  private Duration patience = Duration.ofSeconds(30);
  private int startWith = Integer.MAX_VALUE;
  private int maxSpectators = Session.MAX_MEMBERS;
  private boolean agreesAtOnce = true;
  private boolean guestsMayPause;
  private boolean resumesAfterDesync = true;
  private @Nullable Path dumpFolder;
  private Consumer<? super SessionEvent> listener = _ -> {};

  /** A builder's choices, fixed. */
  record Choices(
      Function<MatchSettings, AppBuilder> games,
      String name,
      String token,
      List<Integer> players,
      @Nullable Duration inputDelay,
      Duration predictionLimit,
      Predictor predictor,
      long timeoutNanos,
      long patienceNanos,
      int startWith,
      int maxSpectators,
      boolean agreesAtOnce,
      boolean guestsMayPause,
      boolean resumesAfterDesync,
      @Nullable Path dumpFolder,
      Consumer<? super SessionEvent> listener) {
    private static final long MAX_INTERRUPTION_NANOS = 500_000_000;

    long interruptionNanos() {
      return Math.min(MAX_INTERRUPTION_NANOS, timeoutNanos / 2);
    }
  }

  SessionBuilder(Function<MatchSettings, AppBuilder> games) {
    this.games = Objects.requireNonNull(games, "games");
  }

  /** Sets what other members see as this one's name, of up to 64 bytes. */
  public SessionBuilder name(String name) {
    this.name = Texts.require("A name", name, Texts.NAME_BYTES);
    return this;
  }

  /** Sets the secret that a host demands, or that a guest shows. By default there is none. */
  public SessionBuilder token(String token) {
    this.token = Texts.require("A token", token, Texts.TOKEN_BYTES);
    return this;
  }

  /**
   * Asks for this many free seats. The default is 1, and 0 makes a spectator or a dedicated host.
   */
  public SessionBuilder localPlayers(int count) {
    requirePlayer("The number of local players", count, MatchSettings.MAX_PLAYERS);
    players = Collections.nCopies(count, ANY_PLAYER);
    return this;
  }

  /** Asks for these very seats. */
  public SessionBuilder playAs(int... players) {
    for (int player : players) {
      requirePlayer("A player", player, MatchSettings.MAX_PLAYERS - 1);
    }
    this.players = IntStream.of(players).distinct().boxed().toList();
    return this;
  }

  /**
   * See {@link Match#setInputDelay}. The default is 200 ms in lockstep, 33 with peer rollback, and
   * 0 against a server.
   */
  public SessionBuilder inputDelay(Duration delay) {
    inputDelay = require("inputDelay", delay, Duration.ZERO, Match.MAX_INPUT_DELAY);
    return this;
  }

  /**
   * Sets how far a peer runs past what is agreed before it waits: up to 2 s, and 500 ms by default.
   */
  public SessionBuilder predictionLimit(Duration limit) {
    predictionLimit = require("predictionLimit", limit, Duration.ZERO, Duration.ofSeconds(2));
    return this;
  }

  /** Lets the game improve on the usual guess. */
  public SessionBuilder predictor(Predictor predictor) {
    this.predictor = Objects.requireNonNull(predictor, "predictor");
    return this;
  }

  /** Sets how long a peer in play may be silent before it is dropped. The default is 5 s. */
  public SessionBuilder timeout(Duration timeout) {
    this.timeout = require("timeout", timeout, Duration.ofMillis(250), Duration.ofMinutes(10));
    return this;
  }

  /**
   * Sets how long a guest dials, and how long one that holds nobody up may be silent. On a host it
   * is also how long a player may take to agree, or catch up without progress. The default is 30 s.
   */
  public SessionBuilder patience(Duration patience) {
    this.patience = require("patience", patience, Duration.ofMillis(250), Duration.ofDays(1));
    return this;
  }

  /** Makes a host start once this many players have agreed. By default it waits for every seat. */
  public SessionBuilder startWith(int players) {
    requirePlayer("The number of players to start with", players, MatchSettings.MAX_PLAYERS);
    startWith = players;
    return this;
  }

  /**
   * Makes a host refuse more guests than this who take no seat. By default any that fit come in.
   */
  public SessionBuilder maxSpectators(int spectators) {
    requirePlayer("The number of spectators", spectators, Session.MAX_MEMBERS - 1);
    maxSpectators = spectators;
    return this;
  }

  /**
   * Makes a guest answer each offer only when {@link Session#agree} is called. A player must do so
   * within the host's {@link #patience}.
   */
  public SessionBuilder askBeforeAgreeing() {
    agreesAtOnce = false;
    return this;
  }

  /** Makes a host obey its players' calls of {@link Session#pause} and {@link Session#resume}. */
  public SessionBuilder guestsMayPause() {
    guestsMayPause = true;
    return this;
  }

  /** Makes a guest leave after reporting a desync, instead of resuming from the host's state. */
  public SessionBuilder leaveOnDesync() {
    resumesAfterDesync = false;
    return this;
  }

  /** Makes a guest save both states of each desync in this folder. It replaces no file. */
  public SessionBuilder dumpDesyncsTo(Path folder) {
    dumpFolder = Objects.requireNonNull(folder, "folder");
    return this;
  }

  /** Sets who is told of events, at the end of each poll or advance. It may call the session. */
  public SessionBuilder onEvent(Consumer<? super SessionEvent> listener) {
    this.listener = Objects.requireNonNull(listener, "listener");
    return this;
  }

  /**
   * Takes over the host's end of a transport, and offers a first match. The clock gives
   * nanoseconds.
   */
  public Session host(Transport transport, LongSupplier nanoTime, MatchSettings settings) {
    try {
      return new Session(new HostRole(new Post(choices(), transport, nanoTime), settings));
    } catch (RuntimeException failure) {
      transport.close();
      throw failure;
    }
  }

  /** Takes over a guest's end of a transport, and dials the host. The clock gives nanoseconds. */
  public Session join(Transport transport, LongSupplier nanoTime) {
    return new Session(new GuestRole(new Post(choices(), transport, nanoTime)));
  }

  private Choices choices() {
    return new Choices(
        games,
        name,
        token,
        players,
        inputDelay,
        predictionLimit,
        predictor,
        timeout.toNanos(),
        Math.max(timeout.toNanos(), patience.toNanos()),
        startWith,
        maxSpectators,
        agreesAtOnce,
        guestsMayPause,
        resumesAfterDesync,
        dumpFolder,
        listener);
  }

  private static void requirePlayer(String what, int value, int most) {
    if (value < 0 || value > most) {
      throw new IllegalArgumentException(what + " must be 0 to " + most + ", not " + value + ".");
    }
  }

  static Duration require(String what, Duration time, Duration least, Duration most) {
    if (time.compareTo(least) < 0 || time.compareTo(most) > 0) {
      throw new IllegalArgumentException(
          what
              + " must be "
              + least.toMillis()
              + " to "
              + most.toMillis()
              + " ms, not "
              + time.toMillis()
              + ".");
    }
    return time;
  }
}
