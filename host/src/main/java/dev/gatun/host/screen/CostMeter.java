package dev.gatun.host.screen;

import dev.gatun.frame.FrameOutputs;
import dev.gatun.frame.FrameView;
import dev.gatun.host.cli.Report;
import dev.gatun.host.network.WorkDone;
import java.util.List;

/** What ticks, rollbacks and frames cost, averaged over the last half second. */
final class CostMeter {
  private static final long WINDOW_NANOS = 500_000_000;

  private final ShownGame game;
  private WorkDone before;
  private long startNanos = System.nanoTime();
  private long frames;
  private long newTicks;
  private long bytes;
  private boolean measured;
  private double framesPerSecond;
  private double tickMillis;
  private double captureMillis;
  private double rollbackMillis;
  private double rollbackTicks;
  private double rollbacksPerSecond;
  private double uploadKibibytes;

  CostMeter(ShownGame game) {
    this.game = game;
    before = game.work();
  }

  void count(FrameOutputs outputs) {
    frames++;
    newTicks += outputs.ticks();
    bytes += outputs.bytesWritten();
    long elapsed = System.nanoTime() - startNanos;
    if (elapsed < WINDOW_NANOS && measured) {
      return;
    }
    WorkDone now = game.work();
    long ticks = now.ticks() - before.ticks();
    long rollbacks = now.rollbacks() - before.rollbacks();
    if (ticks > 0) {
      tickMillis = (double) (now.tickNanos() - before.tickNanos()) / 1e6 / ticks;
      captureMillis = (double) (now.captureNanos() - before.captureNanos()) / 1e6 / ticks;
    }
    if (rollbacks > 0) {
      rollbackTicks = (double) (ticks - newTicks) / rollbacks;
      rollbackMillis =
          (double) (now.restoreNanos() - before.restoreNanos()) / 1e6 / rollbacks
              + rollbackTicks * (tickMillis + captureMillis);
    }
    rollbacksPerSecond = newTicks == 0 ? 0 : (double) rollbacks * game.ticksPerSecond() / newTicks;
    framesPerSecond = frames * 1e9 / elapsed;
    uploadKibibytes = bytes / 1024.0 / frames;
    measured = true;
    before = now;
    startNanos += elapsed;
    frames = 0;
    newTicks = 0;
    bytes = 0;
  }

  List<String> lines(FrameView view) {
    return List.of(
        Report.format(
            "%,d entities, state %d", game.simulation().view().count(), game.simulation().tick()),
        Report.format("tick     %6.2f ms + %.2f ms capture", tickMillis, captureMillis),
        Report.format(
            "rollback %6.2f ms for %.1f ticks, %.0f a second",
            rollbackMillis, rollbackTicks, rollbacksPerSecond),
        Report.format(
            "frame    %,d instances, %,.0f KiB written, %.0f fps",
            view.instances().instanceCount(), uploadKibibytes, framesPerSecond));
  }
}
