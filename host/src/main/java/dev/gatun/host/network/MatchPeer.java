package dev.gatun.host.network;

import dev.gatun.host.cli.Report;
import dev.gatun.match.CloseCode;
import dev.gatun.match.LinkFigures;
import dev.gatun.match.Match;
import dev.gatun.match.Member;
import dev.gatun.match.Refusal;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.Transport;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The host or a guest of a match: lockstep, peer rollback or server mode. */
final class MatchPeer implements ServedGame, JoinedGame, TickListener {
  final Session session;

  private final PeerConfig config;
  private final SilenceFilter silences = new SilenceFilter();
  private @Nullable BotTurns bots;
  private List<Integer> botSeats = List.of();
  private boolean ended;
  private @Nullable String closeReason;
  private String latestNews = "";

  /** {@code open} hosts or joins with the builder. */
  MatchPeer(PeerConfig config, Function<SessionBuilder, Session> open) {
    this.config = config;
    SessionBuilder builder =
        Session.builderFor(settings -> config.games.apply(settings.game()))
            .token(config.token)
            .name(config.name)
            .seatKey(config.seatKey)
            .onEvent(this::hear);
    Optional.ofNullable(config.seats).ifPresent(builder::playAs);
    Optional.ofNullable(config.timeout).ifPresent(builder::timeout);
    config.matchOptions.accept(builder);
    session = open.apply(builder);
  }

  private void hear(SessionEvent event) {
    switch (event) {
      case SessionEvent.Started(Match match) -> start(match);
      case SessionEvent.Ended _ -> ended = true;
      case SessionEvent.Closed(String reason) -> closeReason = reason;
      default -> {}
    }
    Match match = session.match();
    long second = match == null ? 0 : match.tick() / match.settings().ticksPerSecond();
    PeerEvent news = silences.isNews(event, session.self(), second) ? describe(event) : null;
    if (news != null) {
      latestNews = news.text();
      config.onEvent.accept(news);
    }
  }

  private void start(Match match) {
    bots = null;
    match.addListener(this);
    config.announceStart(match);
  }

  /** The bots play at every state, however many ticks a frame runs. */
  @Override
  public void settled(long state) {
    playBots();
  }

  private static @Nullable PeerEvent describe(SessionEvent event) {
    return switch (event) {
      case SessionEvent.Joined(Member member) -> PeerEvent.joined(member);
      case SessionEvent.Dropped(Member member, String reason) -> PeerEvent.dropped(member, reason);
      case SessionEvent.Refused(int peer, String reason) -> PeerEvent.refused(peer, reason);
      case SessionEvent.CommandsSkipped skipped -> PeerEvent.skipped(skipped.cause());
      case SessionEvent.Interrupted(Member member) -> other(member + " is silent");
      case SessionEvent.Recovered(Member member) -> other(member + " is heard again");
      case SessionEvent.Reconnecting(String reason) -> other("dialling again: " + reason);
      case SessionEvent.Returned(Member member) -> other(member + " has its seats back");
      case SessionEvent.SeatsChanged(Member member, List<Integer> before) ->
          new PeerEvent(PeerEvent.Type.SEATS_CHANGED, member + " had the seats " + before);
      case SessionEvent.SeatRefused(String reason) ->
          other("the seats stay as they are: " + reason);
      case SessionEvent.Paused(long tick) -> other("paused at state " + tick);
      case SessionEvent.Resumed _ -> other("resumed");
      case SessionEvent.Desynced(Member member, _, String difference, List<Path> dumps) -> {
        String saved = dumps.isEmpty() ? "" : ". Both states are saved: " + dumps;
        yield new PeerEvent(PeerEvent.Type.DESYNC, member + " diverged: " + difference + saved);
      }
      default -> null;
    };
  }

  private static PeerEvent other(String text) {
    return new PeerEvent(PeerEvent.Type.OTHER, text);
  }

  @Override
  public void frame(long elapsedNanos) {
    Match match = session.match();
    if (match == null) {
      session.poll();
    } else {
      playBots();
      match.advanceNanos(elapsedNanos);
    }
  }

  @Override
  public boolean playBots() {
    Match match = session.match();
    if (match == null) {
      return false;
    }
    // Seats change before the event that tells of it.
    if (bots == null || !botSeats.equals(match.localPlayers())) {
      botSeats = match.localPlayers();
      bots = config.bots(match, match::inputsTaken, match.settings().seed(), botSeats);
    }
    return bots.play();
  }

  @Override
  public boolean toggleSeat(int seat) {
    return players().contains(seat) ? session.giveUpSeat(seat) : session.takeSeat(seat);
  }

  @Override
  public boolean toggleSeat() {
    return players().isEmpty() ? session.takeSeat() : session.giveUpSeat(players().getFirst());
  }

  @Override
  public @Nullable Simulation simulation() {
    return session.match();
  }

  private Optional<Match> match() {
    return Optional.ofNullable(session.match());
  }

  @Override
  public List<Integer> players() {
    return match().map(Match::localPlayers).orElse(List.of());
  }

  @Override
  public long rollbacks() {
    return match().map(match -> match.figures().rollbacks()).orElse(0L);
  }

  @Override
  public boolean isOver() {
    return ended || closeReason != null;
  }

  @Override
  public Optional<String> failure() {
    return Optional.ofNullable(ended ? null : closeReason);
  }

  @Override
  public long refused(Refusal reason) {
    return session.refused(reason);
  }

  @Override
  public void end() {
    session.endAt(0);
  }

  @Override
  public boolean isPlaying() {
    return session.state() == Session.State.PLAYING;
  }

  @Override
  public boolean foundReplicatingServer() {
    return session.closeCode().equals(Optional.of(CloseCode.OTHER_SERVER_KIND));
  }

  @Override
  public Optional<LinkFigures> link() {
    return session.figures(Transport.HOST);
  }

  @Override
  public List<String> status() {
    String state = session.state().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return List.of("network " + state + describeLink() + describeTime(), latestNews);
  }

  private String describeTime() {
    return match()
        .map(Match::figures)
        .map(
            figures ->
                Report.format(
                    ", delay %d ms, rollback %d, %+.1f ahead",
                    figures.inputDelay().toMillis(),
                    figures.recentRollback(),
                    figures.frameAdvantage()))
        .orElse("");
  }

  @Override
  public WorkDone work() {
    return WorkDone.of(match().orElseThrow().statistics());
  }

  @Override
  public Optional<String> differenceFrom(Simulation truth) {
    return match().orElseThrow().history().hash(truth.tick()) == truth.hash()
        ? Optional.empty()
        : Optional.of("its hash is another");
  }

  @Override
  public void close() {
    session.close();
  }
}
