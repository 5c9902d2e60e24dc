package dev.gatun.host.network;

import dev.gatun.ecs.Tick;
import dev.gatun.match.Match;
import dev.gatun.match.Member;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Transport;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One session, with bots in its seats, and what has become of it. */
public final class Participant implements AutoCloseable {

  private static final long NAP_NANOS = 2_000_000;

  private final Function<String, Optional<Bot.Provider>> finder;
  private final Consumer<SessionEvent> listener;
  private final Session session;
  private final SilenceFilter hiccups = new SilenceFilter();
  private List<Integer> seats = List.of();
  private List<Bot> bots = List.of();
  private long played = -1;
  private SessionEvent.@Nullable Ended ended;
  private @Nullable String failure;

  /**
   * Opens a session.
   *
   * @param bots finds a game's bots by its name
   * @param open makes the session from the builder, as a host or a guest
   */
  public Participant(
      SessionBuilder builder,
      Function<String, Optional<Bot.Provider>> bots,
      Consumer<SessionEvent> listener,
      Function<SessionBuilder, Session> open) {
    this.finder = bots;
    this.listener = listener;
    session = open.apply(builder.onEvent(this::hear));
  }

  private void hear(SessionEvent event) {
    switch (event) {
      case SessionEvent.Started(Match match) -> seatBots(match);
      case SessionEvent.Ended end -> ended = end;
      case SessionEvent.Closed(String reason) -> failure = reason;
      default -> {}
    }
    Match match = session.match();
    long second = match == null ? 0 : match.tick() / match.settings().ticksPerSecond();
    if (hiccups.isNews(event, session.self(), second)) {
      listener.accept(event);
    }
  }

  private void seatBots(Match match) {
    long seed = match.matchSettings().seed();
    boolean hosts = Objects.requireNonNull(session.self()).peer() == Transport.HOST;
    seats =
        Stream.concat(match.localPlayers().stream(), hosts ? Stream.of(Tick.HOST) : Stream.empty())
            .toList();
    bots =
        finder
            .apply(match.matchSettings().game())
            .map(
                found ->
                    seats.stream()
                        .map(
                            seat ->
                                seat == Tick.HOST
                                    ? found.createHost(seed)
                                    : found.create(seat, seed))
                        .toList())
            .orElse(List.of());
  }

  /** Lets the bots play, if a tick has taken what they last entered. */
  public void playBots() {
    Match match = session.match();
    if (match != null && match.inputsTaken() >= 0 && match.inputsTaken() != played) {
      played = match.inputsTaken();
      for (int i = 0; i < bots.size(); i++) {
        bots.get(i).play(match.view(), match.tick(), match.input(seats.get(i)));
      }
    }
  }

  /** One frame, with a bot in every seat. */
  public void frame(long elapsedNanos) {
    Match match = session.match();
    if (match == null) {
      session.poll();
    } else {
      playBots();
      match.advanceNanos(elapsedNanos);
    }
  }

  /** Runs frames on real time until the session is over, or {@code done} says so. */
  public void runUntil(BooleanSupplier done) {
    for (long before = System.nanoTime(); !isOver() && !done.getAsBoolean(); ) {
      LockSupport.parkNanos(NAP_NANOS);
      long now = System.nanoTime();
      frame(now - before);
      before = now;
    }
  }

  /** The session. */
  public Session session() {
    return session;
  }

  /** The match, which must have started. */
  public Match match() {
    return Objects.requireNonNull(session.match());
  }

  /** Whether the match has ended, or the session has. */
  public boolean isOver() {
    return ended != null || failure != null;
  }

  /** Why the session closed before a confirmed end, if it did. */
  public Optional<String> failure() {
    return Optional.ofNullable(ended == null ? failure : null);
  }

  /** The state that this peer has confirmed, and what it cost. */
  public Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("ended", ended != null);
    Match match = session.match();
    if (match != null) {
      facts.put("players", match.localPlayers());
      facts.put("confirmedTick", match.confirmedTick());
      facts.put("hash", HexFormat.of().toHexDigits(match.history().hash(match.confirmedTick())));
      facts.put("rollbacks", match.figures().rollbacks());
    }
    return facts;
  }

  /** An event as a line for people, if it is worth one. */
  public static Optional<String> describe(SessionEvent event) {
    return Optional.ofNullable(
        switch (event) {
          case SessionEvent.Joined(Member member) -> member + " is here";
          case SessionEvent.Interrupted(Member member) -> member + " is silent";
          case SessionEvent.Recovered(Member member) -> member + " is heard again";
          case SessionEvent.Dropped(Member member, String reason) -> member + " is gone: " + reason;
          case SessionEvent.Refused(int peer, String reason) ->
              "peer " + peer + " was refused: " + reason;
          case SessionEvent.Reconnecting(String reason) -> "dialling again: " + reason;
          case SessionEvent.Started(Match match) ->
              "playing " + match.matchSettings().game() + " from state " + match.tick();
          case SessionEvent.Paused(long tick) -> "paused at state " + tick;
          case SessionEvent.Resumed _ -> "resumed";
          case SessionEvent.Desynced desync ->
              desync.member()
                  + " diverged: "
                  + desync.difference()
                  + (desync.dumps().isEmpty() ? "" : ". Both states are saved: " + desync.dumps());
          case SessionEvent.CommandsSkipped skipped ->
              "commands were skipped. " + skipped.cause().getMessage();
          default -> null;
        });
  }

  @Override
  public void close() {
    session.close();
  }
}
