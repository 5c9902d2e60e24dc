package dev.gatun.host.botmatch;

import dev.gatun.ecs.Tick;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.match.Match;
import dev.gatun.match.MatchFigures;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Plays a match beside a baseline, which runs the host's confirmed commands straight through. Every
 * player must end on the baseline's hash.
 */
final class HashCheck extends MatchCheck implements TickListener {
  /** A match has stalled after this long without a tick or an outage, and ten round trips more. */
  private static final Duration STALL = Duration.ofMinutes(2);

  final App baseline;

  private final long maxIdleFrames;

  HashCheck(BotMatch.Plan plan, Duration roundTrip) {
    super(plan);
    maxIdleFrames = STALL.plus(roundTrip.multipliedBy(10)).toNanos() / BotMatch.FRAME_NANOS;
    baseline = game.builder().historyTicks(2).build();
    plan.host().onStart = plan.host().onStart.andThen(host -> host.addListener(this));
  }

  @Override
  public void confirmed(long tick) {
    Simulation host = Objects.requireNonNull(match.host.simulation());
    for (int player = Tick.HOST; player < baseline.players(); player++) {
      baseline.record(player, host.command(player, tick));
    }
    baseline.step();
  }

  /** Runs frames until a tick is confirmed, or returns false if the match is over or stalls. */
  boolean playTick(LongConsumer progress) {
    long before = baseline.tick();
    for (int idle = 0; idle < maxIdleFrames && !isOver(); ) {
      match.frame();
      if (baseline.tick() > before) {
        progress.accept(baseline.tick());
        return true;
      }
      idle = match.hasOutage() ? 0 : idle + 1;
    }
    return false;
  }

  private boolean isOver() {
    boolean over = match.host.isOver();
    for (int i = 0; i < match.guests.size() && over; i++) {
      over = match.guests.get(i).isDone();
    }
    return over;
  }

  @Override
  Report play(LongConsumer progress) {
    while (playTick(progress)) {}
    endEvents();
    long desyncs = count(PeerEvent.Type.DESYNC);
    Optional.ofNullable(firstDesync).ifPresent(this::fail);
    if (desyncs > 1) {
      report.line("There were %d desyncs in all.", desyncs);
    }
    report.line(
        "%n%s confirmed state %d after %.1f s of play.%n",
        game.name, baseline.tick(), match.seconds());
    report.text("player    hash              rollbacks  deepest  waited" + LINK_HEADING);
    List<MatchFigures> figures = new ArrayList<>();
    List<String> hashes =
        IntStream.range(0, match.participants()).mapToObj(seat -> addRow(seat, figures)).toList();

    String expected = Output.hex(baseline.hash());
    report.put("confirmedTick", baseline.tick());
    report.put("rollbacks", figures.stream().mapToLong(MatchFigures::rollbacks).sum());
    report.put("hashes", hashes);
    report.put("baselineHash", expected);
    report.put(
        "deepestRollback",
        figures.stream().mapToLong(MatchFigures::deepestRollback).max().orElse(0));

    report.put("seatChanges", count(PeerEvent.Type.SEATS_CHANGED));
    report.put("desyncs", desyncs);
    report.put("seconds", match.seconds());
    report.line("baseline  {baselineHash}%n");
    if (baseline.tick() != game.ticks || hashes.contains("")) {
      fail("The match stalled: not everybody reached state " + game.ticks + ".");
    } else if (!hashes.stream().allMatch(expected::equals)) {
      fail("The last hashes differ.");
    }
    List<Integer> seats =
        IntStream.range(0, match.participants())
            .mapToObj(match::player)
            .filter(Objects::nonNull)
            .distinct()
            .flatMap(peer -> peer.players().stream())
            .toList();
    if (Set.copyOf(seats).size() < seats.size()) {
      fail("Two peers hold the same seat, among " + seats + ".");
    }
    return report.text(report.passed() ? "All agree." : "The match did NOT converge.");
  }

  /**
   * Adds a player's row and figures, and returns its last hash, which is empty if it fell short.
   */
  private String addRow(int seat, List<MatchFigures> all) {
    JoinedGame player = match.player(seat);
    String hash = "";
    String columns = "";
    if (player != null && player.simulation() instanceof Match played) {
      hash =
          player.confirmedTick() == baseline.tick()
              ? Output.hex(played.history().hash(baseline.tick()))
              : "";
      MatchFigures figures = played.figures();
      all.add(figures);
      columns =
          Report.format(
              "  %9d  %7d  %6d",
              figures.rollbacks(), figures.deepestRollback(), figures.waitedSteps());
      columns += player.link().map(MatchCheck::linkColumns).orElse("");
    }
    columns += player == null ? "" : player.failure().map("  "::concat).orElse("");
    report.line("%-9d %-16s%s", seat, hash.isEmpty() ? "did not finish" : hash, columns);
    return hash;
  }

  @Override
  public void close() {
    super.close();
    baseline.close();
  }
}
