package dev.gatun.examples.brawl.play;

import dev.gatun.examples.brawl.rules.Bots;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.RoundView;
import dev.gatun.match.Match;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Member;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * This machine's part in a session, local or online: its seats, and one round after another.
 *
 * <p>It begins with no seat. Its people have the first of those that it takes, and bots the rest.
 */
public final class Party implements AutoCloseable {
  /** How long the winner may dance before the round ends. */
  private static final int VICTORY_TICKS = 90;

  private final Session session;
  private final Replays replays;
  private final Consumer<String> news;
  private final List<Device> people = new ArrayList<>();
  private final Map<Integer, Bot> bots = new HashMap<>();
  private Consumer<Match> onStart = _ -> {};
  private @Nullable Device asking;
  private @Nullable MatchSettings offered;
  private boolean isEnding;

  /**
   * Hosts or joins.
   *
   * @param open finishes the builder with a transport
   * @param news is told what the players should know, in a line
   */
  public Party(Function<SessionBuilder, Session> open, Replays replays, Consumer<String> news) {
    this.replays = replays;
    this.news = news;
    session =
        open.apply(
            Session.builder(new Brawl()).localPlayers(0).guestsMayPause().onEvent(this::hear));
  }

  /** Sets who is told of each round before its first tick. */
  public void onStart(Consumer<Match> listener) {
    onStart = listener;
  }

  public Session session() {
    return session;
  }

  /** The host's latest settings, or null until it has sent any. */
  public @Nullable MatchSettings offered() {
    return offered;
  }

  public boolean isHost() {
    Member self = session.self();
    return self != null && self.peer() == Transport.HOST;
  }

  /** Enters this frame's input, and lets time pass. */
  public void advanceNanos(long elapsedNanos) {
    Match match = session.match();
    if (match != null && session.state() == Session.State.PLAYING) {
      steer(match);
      // A guessed knock-out may be taken back, so only a confirmed one ends the round.
      if (isHost() && !isEnding && RoundView.of(match.history().at(match.confirmedTick())).over()) {
        isEnding = true;
        session.endAt(match.confirmedTick() + VICTORY_TICKS);
      }
    }
    session.advanceNanos(elapsedNanos);
  }

  private void steer(Match match) {
    for (int player : match.localPlayers()) {
      int place = seats().indexOf(player);
      if (place >= 0 && place < people.size()) {
        people.get(place).steer(match.input(player));
      } else {
        bots.computeIfAbsent(player, _ -> new Bots().create(player, match.matchSettings().seed()))
            .play(match.view(), match.tick(), match.input(player));
      }
    }
  }

  private List<Integer> seats() {
    Member self = session.self();
    return self == null ? List.of() : self.players();
  }

  /** How many players there are, at all machines. */
  public int seated() {
    return session.members().stream().mapToInt(member -> member.players().size()).sum();
  }

  /** What to call a player, or nothing for a free seat. */
  public String name(int player) {
    int place = seats().indexOf(player);
    if (place >= 0) {
      return place >= people.size() ? "bot" : people.size() == 1 ? "you" : "P" + (place + 1);
    }
    return session.members().stream()
        .filter(member -> member.players().contains(player))
        .map(member -> "%.10s".formatted(member.name()))
        .findAny()
        .orElse("");
  }

  public boolean plays() {
    return !seats().isEmpty();
  }

  /** Asks for a seat for whoever holds this device, unless they have one. */
  public void sit(Device device) {
    if (asking == null && !people.contains(device) && session.takeSeat()) {
      asking = device;
    }
  }

  public void stand(Device device) {
    int place = people.indexOf(device);
    if (place >= 0 && place < seats().size() && session.giveUpSeat(seats().get(place))) {
      people.remove(place);
    }
  }

  public void addBot() {
    session.takeSeat();
  }

  public void removeBot() {
    if (seats().size() > people.size()) {
      session.giveUpSeat(seats().getLast());
    }
  }

  /** On the host, proposes a round. It starts by itself once every one of its seats is taken. */
  public void offer(int players, String stage) {
    MatchSettings last = Objects.requireNonNull(offered).withOption("stage", stage);
    session.offer(last.withPlayers(players).withSeed(ThreadLocalRandom.current().nextLong()));
  }

  private void hear(SessionEvent event) {
    try {
      switch (event) {
        case SessionEvent.Offered(MatchSettings settings) -> offered = settings;
        case SessionEvent.Started(Match match) -> begin(match);
        case SessionEvent.Ended(long tick, long hash) -> {
          if (session.members().size() > 1) {
            news.accept("All agree on state %d, with hash %016x.".formatted(tick, hash));
          }
          replays.close();
        }
        case SessionEvent.SeatsChanged(Member member, List<Integer> before) ->
            seatsChanged(member, before);
        case SessionEvent.SeatRefused(String reason) -> {
          asking = null;
          news.accept("No seat: " + reason + ".");
        }
        case SessionEvent.Joined(Member member) when isSelf(member) -> {
          // After a long outage, the seats may have gone to others.
          people.subList(Math.min(people.size(), seats().size()), people.size()).clear();
          asking = null;
        }
        case SessionEvent.Joined(Member member) -> news.accept(member.name() + " is here.");
        case SessionEvent.Interrupted(Member member) when !isSelf(member) ->
            news.accept("Waiting for " + member.name() + ".");
        case SessionEvent.Dropped(Member member, String reason) ->
            news.accept(member.name() + " is gone: " + reason + ".");
        case SessionEvent.Reconnecting(String reason) ->
            news.accept("Dialling again: " + reason + ".");
        case SessionEvent.Desynced desync -> news.accept("Out of sync: " + desync.difference());
        case SessionEvent.CommandsSkipped skip -> news.accept(skip.cause().getMessage());
        case SessionEvent.Closed(String reason) -> news.accept("Disconnected: " + reason + ".");
        default -> {}
      }
    } catch (IOException failure) {
      cannotRecord(failure);
    }
  }

  private void begin(Match match) throws IOException {
    bots.clear();
    isEnding = false;
    news.accept("A round of %d begins.".formatted(match.matchSettings().players()));
    onStart.accept(match);
    replays.record(match);
  }

  private void seatsChanged(Member member, List<Integer> before) {
    if (member.players().size() <= before.size()) {
      return;
    }
    if (!isSelf(member)) {
      news.accept(member.name() + " takes a seat.");
    } else if (asking != null) {
      people.add(asking);
      asking = null;
    }
  }

  private boolean isSelf(Member member) {
    Member self = session.self();
    return self != null && self.peer() == member.peer();
  }

  private void cannotRecord(IOException failure) {
    news.accept("This round has no replay: " + failure);
  }

  @Override
  public void close() {
    try (session) {
      replays.close();
    } catch (IOException failure) {
      cannotRecord(failure);
    }
  }
}
