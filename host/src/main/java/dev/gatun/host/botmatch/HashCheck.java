package dev.gatun.host.botmatch;

import dev.gatun.ecs.Tick;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.match.Match;
import dev.gatun.match.MatchFigures;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays a match beside a baseline, which runs the host's confirmed commands straight through. Every
 * player must end on the baseline's hash.
 */
final class HashCheck implements AutoCloseable {
  /** A match has stalled after this long without a tick or an outage, and ten round trips more. */
  private static final Duration STALL = Duration.ofMinutes(2);

  /** The most events of each type that a report lists. */
  private static final int MAX_LISTED_EVENTS = 32;

  final App baseline;
  final BotMatch match;

  private final GameOptions game;
  private final long maxIdleFrames;
  private final Map<PeerEvent.Type, Long> counts = new EnumMap<>(PeerEvent.Type.class);
  private final List<String> eventTexts = new ArrayList<>();
  private long unlistedEvents;
  private @Nullable String firstDesync;

  HashCheck(BotMatch.Plan plan, Duration roundTrip) {
    maxIdleFrames = STALL.plus(roundTrip.multipliedBy(10)).toNanos() / BotMatch.FRAME_NANOS;
    ServeConfig host = plan.host();
    game = host.game;
    host.lastTick = game.ticks;
    host.onStart = host.onStart.andThen(this::follow);
    host.onEvent = host.onEvent.andThen(this::note);
    baseline = game.builder().historyTicks(2).build();
    try {
      match = new BotMatch(plan);
    } catch (RuntimeException failure) {
      baseline.close();
      throw failure;
    }
  }

  private void note(PeerEvent event) {
    long count = counts.merge(event.type(), 1L, Long::sum);
    if (event.type() == PeerEvent.Type.DESYNC) {
      firstDesync = count == 1 ? event.text() : firstDesync;
    } else if (count > MAX_LISTED_EVENTS) {
      unlistedEvents++;
    } else if (event.type() != PeerEvent.Type.STARTED) {
      eventTexts.add(event.text());
    }
  }

  private void follow(Simulation host) {
    host.addListener(
        new TickListener() {
          @Override
          public void confirmed(long tick) {
            for (int player = Tick.HOST; player < baseline.players(); player++) {
              baseline.record(player, host.command(player, tick));
            }
            baseline.step();
          }
        });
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
    for (int seat = 0; seat < game.players; seat++) {
      JoinedGame player = match.player(seat);
      if (player == null || !player.isOver()) {
        return false;
      }
    }
    return true;
  }

  /** Plays to the end. */
  Report play(LongConsumer progress) {
    while (playTick(progress)) {}
    return report();
  }

  /** The first desync, if there was one. Later ones nearly always repeat it. */
  Optional<String> firstDesync() {
    return Optional.ofNullable(firstDesync);
  }

  private long count(PeerEvent.Type type) {
    return counts.getOrDefault(type, 0L);
  }

  private Report report() {
    StringBuilder text = new StringBuilder();
    long desyncs = count(PeerEvent.Type.DESYNC);
    eventTexts.forEach(event -> text.append(event).append('\n'));
    text.append(unlistedEvents > 0 ? "There were " + unlistedEvents + " more such events.\n" : "");
    firstDesync().ifPresent(first -> text.append(first).append('\n'));
    text.append(desyncs > 1 ? "There were " + desyncs + " desyncs in all.\n" : "")
        .append(
            String.format(
                Locale.ROOT,
                "%n%s confirmed state %d after %.1f s of play.%n%n",
                game.name,
                baseline.tick(),
                match.seconds()))
        .append(
            "player    hash              rollbacks  deepest  waited  round trip  loss  KB/s in, out\n");

    List<String> hashes = new ArrayList<>();
    long rollbacks = 0;
    long deepest = 0;
    for (int seat = 0; seat < game.players; seat++) {
      JoinedGame player = match.player(seat);
      boolean arrived = player != null && player.confirmedTick() == baseline.tick();
      hashes.add(player != null && arrived ? String.valueOf(player.facts().get("hash")) : "");
      text.append(
          String.format(
              Locale.ROOT, "%-9d %-16s", seat, arrived ? hashes.getLast() : "did not finish"));
      if (player != null && player.simulation() instanceof Match played) {
        MatchFigures figures = played.figures();
        rollbacks += figures.rollbacks();
        deepest = Math.max(deepest, figures.deepestRollback());
        text.append(
                String.format(
                    Locale.ROOT,
                    "  %9d  %7d  %6d",
                    figures.rollbacks(),
                    figures.deepestRollback(),
                    figures.waitedSteps()))
            .append(player.link().map(BotMatch::linkColumns).orElse(""));
      }
      text.append(player == null ? "" : player.failure().map("  "::concat).orElse("")).append('\n');
    }

    String expected = Output.hex(baseline.hash());
    boolean converged =
        baseline.tick() == game.ticks && desyncs == 0 && hashes.stream().allMatch(expected::equals);
    text.append("baseline  ")
        .append(expected)
        .append(converged ? "\n\nAll agree." : "\n\nThe match did NOT converge.");
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("confirmedTick", baseline.tick());
    fields.put("rollbacks", rollbacks);
    fields.put("hashes", hashes);
    fields.put("baselineHash", expected);
    fields.put("deepestRollback", deepest);
    fields.put("joins", count(PeerEvent.Type.JOINED));
    fields.put("drops", count(PeerEvent.Type.DROPPED));
    fields.put("desyncs", desyncs);
    fields.put("seconds", match.seconds());
    return new Report(fields, text.toString(), converged);
  }

  @Override
  public void close() {
    match.close();
    baseline.close();
  }
}
