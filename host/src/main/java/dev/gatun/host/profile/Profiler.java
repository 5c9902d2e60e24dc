package dev.gatun.host.profile;

import dev.gatun.memory.MemoryUse;
import dev.gatun.replay.Loaded;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.BotPlayers;
import dev.gatun.rollback.engine.EngineHistory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.HdrHistogram.Histogram;

/**
 * Plays one match with bots, and takes each measurement on a stretch of its own. Only the
 * corrections are selective: they are made last, in a copy of the match, so that nothing else pays
 * for traces.
 */
public final class Profiler {
  static final int HISTORY_TICKS = 16;

  /** The fewest frames that leave a full history behind. */
  public static final int MIN_FRAMES = HISTORY_TICKS;

  static final int FRAME_DEPTH = 8;
  private static final Duration START_UP = Duration.ofSeconds(3);

  private static final List<Integer> DEPTHS = List.of(1, 2, 4, 8, HISTORY_TICKS - 1);
  private static final int WEIGHED_TICKS = 32;
  private static final int ROLLBACKS_PER_DEPTH = 32;
  private static final int WARM_UP_TICKS = 32;
  private static final int SAMPLED_TICKS = 96;

  /** A quick game fills this time with reruns, so that it too gets enough samples. */
  private static final Duration PER_SAMPLED_TICK = Duration.ofMillis(12);

  /** Bounds the recording of a tiny game. */
  private static final int MAX_RERUNS_PER_SAMPLED_TICK = 4;

  private final App app;
  private final BotPlayers bots;
  private final Runnable onTick;

  private Profiler(App app, Bot.Provider bots, Runnable onTick) {
    this.app = app;
    this.bots = new BotPlayers(bots, app);
    this.onTick = onTick;
  }

  /** The ticks that a profile of this many frames plays, reruns aside. */
  public static long ticks(long frames) {
    int rollbackTicks = DEPTHS.stream().mapToInt(depth -> depth + ROLLBACKS_PER_DEPTH).sum();
    return frames + WEIGHED_TICKS + WARM_UP_TICKS + SAMPLED_TICKS + 1 + 2L * rollbackTicks;
  }

  /**
   * Measures. The frames come first, while the JVM is still cold. {@code progress} is told how many
   * of the {@link #ticks} have been played. With a {@code radius}, the frames are played once more
   * in an area around player 0.
   */
  public static ProfileReport run(
      AppBuilder game,
      Bot.Provider bots,
      long frames,
      OptionalDouble radius,
      LongConsumer progress) {
    long[] played = {0};
    Runnable onTick = () -> progress.accept(++played[0]);
    AppBuilder builder = game.copy().historyTicks(HISTORY_TICKS);
    Histogram startUp = new Histogram(3);
    Histogram warm = new Histogram(3);
    Map<String, Long> captured;
    Snapshot beforeRollbacks;
    List<Histogram> whole;
    List<ProfileReport.Part> parts;
    int entities;
    MemoryUse memory;
    try (App app = builder.selectiveResimulation(false).build()) {
      Profiler plain = new Profiler(app, bots, onTick);
      plain.timeFrames(frames, plain::wholeFrame, startUp, warm);
      captured = plain.weighCaptures();
      beforeRollbacks = Snapshot.of(app);
      whole = atEachDepth(plain::timeReruns);
      parts = SystemTimes.of(() -> plain.sample(WARM_UP_TICKS), () -> plain.sample(SAMPLED_TICKS));
      entities = app.view().count();
      memory = app.memoryUse();
    }
    Histogram inArea = new Histogram(3);
    if (radius.isPresent()) {
      try (App app = builder.build()) {
        app.predictionAreas().follow(0, 0, radius.getAsDouble());
        Profiler partial = new Profiler(app, bots, onTick);
        partial.timeFrames(frames, partial::areaFrame, new Histogram(3), inArea);
      }
    }
    try (Loaded copy = beforeRollbacks.load(builder.selectiveResimulation(true))) {
      Profiler selective = new Profiler(copy.app(), bots, onTick);
      selective.play(); // A late player's first prediction needs an earlier command.
      List<Histogram> corrected = atEachDepth(selective::timeCorrections);
      return new ProfileReport(
          entities,
          parts,
          captured,
          rollbacks(whole, corrected),
          ProfileReport.Frames.of(startUp),
          ProfileReport.Frames.of(warm),
          radius.isPresent() ? ProfileReport.Frames.of(inArea) : null,
          copy.app().resimulation(),
          memory);
    }
  }

  private void timeFrames(long frames, Runnable frame, Histogram startUp, Histogram warm) {
    long began = System.nanoTime();
    while (app.tick() < frames) {
      bots.play();
      long start = System.nanoTime();
      frame.run();
      long nanos = System.nanoTime() - start;
      onTick.run();
      if (app.tick() > frames / 2) {
        warm.recordValue(nanos);
      } else if (start - began < START_UP.toNanos()) {
        startUp.recordValue(nanos);
      }
    }
  }

  private void wholeFrame() {
    rerun((int) Math.min(FRAME_DEPTH, app.tick()));
    app.step();
    long _ = app.hash();
  }

  /** As many ticks, of which only the oldest runs whole, and is confirmed. */
  private void areaFrame() {
    app.confirm(Math.max(0, app.tick() + 1 - FRAME_DEPTH));
    app.step();
    long _ = app.history().hash(app.confirmedTick());
  }

  private Map<String, Long> weighCaptures() {
    Map<String, Long> captured = new HashMap<>();
    for (int tick = 0; tick < WEIGHED_TICKS; tick++) {
      play();
      EngineHistory.of(app)
          .capturedBytes()
          .forEach((name, bytes) -> captured.merge(name, bytes, Long::sum));
    }
    return perTick(captured, WEIGHED_TICKS);
  }

  /** Takes the deepest first, where warming up is the smallest share of the time. */
  private static List<Histogram> atEachDepth(Function<Integer, Histogram> measure) {
    return DEPTHS.reversed().stream().map(measure).toList().reversed();
  }

  private Histogram timeReruns(int depth) {
    Histogram nanos = new Histogram(3);
    for (int i = 0; i < depth + ROLLBACKS_PER_DEPTH; i++) {
      play();
      if (i >= depth) {
        long start = System.nanoTime();
        rerun(depth);
        nanos.recordValue(System.nanoTime() - start);
      }
    }
    return nanos;
  }

  private Histogram timeCorrections(int depth) {
    LatePlayer late = new LatePlayer(app, depth);
    Histogram nanos = new Histogram(3);
    for (int i = 0; i < depth + ROLLBACKS_PER_DEPTH; i++) {
      bots.play();
      late.withhold();
      app.step();
      onTick.run();
      late.deliver();
      long start = System.nanoTime();
      if (app.reconcile()) {
        nanos.recordValue(System.nanoTime() - start);
      }
    }
    return nanos;
  }

  private static List<ProfileReport.Rollback> rollbacks(
      List<Histogram> whole, List<Histogram> corrected) {
    List<ProfileReport.Rollback> rollbacks = new ArrayList<>();
    for (int i = 0; i < DEPTHS.size(); i++) {
      rollbacks.add(
          new ProfileReport.Rollback(
              DEPTHS.get(i),
              whole.get(i).getValueAtPercentile(50),
              corrected.get(i).getTotalCount(),
              corrected.get(i).getValueAtPercentile(50)));
    }
    return rollbacks;
  }

  private void sample(int ticks) {
    long began = System.nanoTime();
    for (int tick = 1; tick <= ticks; tick++) {
      play();
      long due = tick * PER_SAMPLED_TICK.toNanos();
      for (int i = 0; i < MAX_RERUNS_PER_SAMPLED_TICK && System.nanoTime() - began < due; i++) {
        rerun(FRAME_DEPTH);
      }
    }
  }

  private void rerun(int depth) {
    app.restore(app.tick() - depth);
    for (int tick = 0; tick < depth; tick++) {
      app.step();
    }
  }

  private void play() {
    bots.play();
    app.step();
    onTick.run();
  }

  /** Means, the largest first. */
  private static Map<String, Long> perTick(Map<String, Long> totals, int ticks) {
    Map<String, Long> means = new LinkedHashMap<>();
    totals.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .forEach(total -> means.put(total.getKey(), Math.ceilDiv(total.getValue(), ticks)));
    return means;
  }
}
