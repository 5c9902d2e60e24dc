package dev.gatun.host.botmatch;

import dev.gatun.ecs.Tick;
import dev.gatun.host.network.Participant;
import dev.gatun.match.Match;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.TickListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A whole match of bots in one process, a peer for each player, beside a baseline that runs the
 * confirmed commands straight through. The first punctual player hosts, unless there is a server.
 */
public final class BotMatch implements AutoCloseable {
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final long FRAME_NANOS = Math.ceilDiv(SECOND_NANOS, 60);
  private static final long GIVE_UP_NANOS = 120 * SECOND_NANOS;

  /** A player's link is cut between two times, counted in ticks since the start. */
  public record Outage(int player, long fromTick, long toTick) {}

  /**
   * What to play.
   *
   * @param lateJoins for each late player, the host's tick at which they begin to connect
   * @param sessions makes a builder with the choices that all peers share
   */
  public record Plan(
      MatchSettings settings,
      long ticks,
      List<Outage> outages,
      Map<Integer, Long> lateJoins,
      Supplier<SessionBuilder> sessions,
      Optional<Bot.Provider> bots) {}

  private final Plan plan;
  private final LocalNetwork wiring;
  private final App baseline;
  private final Participant host;
  private final List<Participant> peers = new ArrayList<>();
  private final @Nullable Participant[] byPlayer;
  private final int[] peerNumbers;
  private final List<SessionEvent> hostEvents = new ArrayList<>();
  private final Consumer<Match> onStart;
  private long nowNanos;
  private long startNanos = -1;

  /** Opens the host's session. {@code onStart} gets the host's match at state 0. */
  public BotMatch(Plan plan, LocalNetwork wiring, App baseline, Consumer<Match> onStart) {
    this.plan = plan;
    this.wiring = wiring;
    this.baseline = baseline;
    this.onStart = onStart;
    int players = plan.settings().players();
    byPlayer = new Participant[players];
    peerNumbers = new int[players];
    int[] own =
        IntStream.range(0, players)
            .filter(
                player ->
                    plan.settings().mode() != Mode.SERVER && !plan.lateJoins().containsKey(player))
            .limit(1)
            .toArray();
    host =
        new Participant(
            plan.sessions().get().playAs(own).startWith(players - plan.lateJoins().size()),
            _ -> plan.bots(),
            this::hear,
            builder -> builder.host(wiring.host(), () -> nowNanos, plan.settings()));
    host.session().endAt(plan.ticks());
    peers.add(host);
    for (int player : own) {
      byPlayer[player] = host;
    }
  }

  private void hear(SessionEvent event) {
    hostEvents.add(event);
    if (event instanceof SessionEvent.Started(Match match)) {
      startNanos = nowNanos;
      onStart.accept(match);
      match.addListener(
          new TickListener() {
            @Override
            public void confirmed(long tick) {
              for (int player = Tick.HOST; player < baseline.players(); player++) {
                baseline.record(player, match.command(player, tick));
              }
              baseline.step();
            }
          });
    }
  }

  /** Plays until every player has the confirmed end, or nothing has moved for two minutes. */
  public MatchReport play(LongConsumer progress) {
    long movedNanos = 0;
    while (!isOver() && nowNanos - movedNanos < GIVE_UP_NANOS) {
      long before = baseline.tick();
      admitPlayers();
      boolean someoneIsOut = applyOutages();
      wiring.advanceNanos(FRAME_NANOS);
      nowNanos += FRAME_NANOS;
      for (int i = 0; i < peers.size(); i++) {
        peers.get(i).frame(FRAME_NANOS);
      }
      movedNanos = someoneIsOut || baseline.tick() > before ? nowNanos : movedNanos;
      progress.accept(baseline.tick());
    }
    return new MatchReport(
        plan, baseline, Arrays.asList(byPlayer), peers, hostEvents, (nowNanos - startNanos) / 1e9);
  }

  private boolean isOver() {
    for (Participant player : byPlayer) {
      if (player == null || !player.isOver()) {
        return false;
      }
    }
    return true;
  }

  private void admitPlayers() {
    for (int player = 0; player < byPlayer.length; player++) {
      Long late = plan.lateJoins().get(player);
      if (byPlayer[player] == null
          && (late == null || (startNanos >= 0 && host.match().tick() >= late))) {
        peerNumbers[player] = peers.size();
        peers.add(
            new Participant(
                plan.sessions().get().playAs(player),
                _ -> plan.bots(),
                _ -> {},
                builder -> builder.join(wiring.addGuest(), () -> nowNanos)));
        byPlayer[player] = peers.getLast();
      }
    }
  }

  private boolean applyOutages() {
    double tick =
        startNanos < 0
            ? -1
            : (double) (nowNanos - startNanos) * baseline.ticksPerSecond() / SECOND_NANOS;
    boolean any = false;
    for (int player = 0; player < byPlayer.length; player++) {
      boolean out = false;
      for (int i = 0; i < plan.outages().size(); i++) {
        Outage outage = plan.outages().get(i);
        out |= outage.player() == player && tick >= outage.fromTick() && tick < outage.toTick();
      }
      if (byPlayer[player] != null) {
        wiring.setOutage(peerNumbers[player], out);
      }
      any |= out;
    }
    return any;
  }

  @Override
  public void close() {
    peers.reversed().forEach(Participant::close);
  }
}
