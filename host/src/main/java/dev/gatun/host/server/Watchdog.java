package dev.gatun.host.server;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the matches that are stuck, and logs where. It counts its own naps and not the clock, so a
 * process that was suspended, or stopped in a debugger, has none.
 */
record Watchdog(List<MatchSlot> slots, Duration limit, BiConsumer<Integer, String> log)
    implements Runnable {
  private static final long NAP_NANOS = 100_000_000;
  private static final int MAX_CALLS_SHOWN = 20;

  /** Building a world, or completing a replay, may take this many times as long as a frame. */
  private static final int SLOW_WORK = 40;

  @Override
  public void run() {
    long[] beats = new long[slots.size()];
    long[] stillNanos = new long[slots.size()];
    while (slots.stream().anyMatch(slot -> slot.thread.isAlive())) {
      LockSupport.parkNanos(NAP_NANOS);
      for (int number = 0; number < beats.length; number++) {
        MatchSlot slot = slots.get(number);
        long beat = slot.heartbeatNanos;
        stillNanos[number] = beat == beats[number] ? stillNanos[number] + NAP_NANOS : 0;
        beats[number] = beat;
        boolean stuck =
            slot.thread.isAlive()
                && stillNanos[number] > limit.toNanos() * (slot.inFrame ? 1 : SLOW_WORK);
        if (stuck != slot.stuck) {
          log.accept(number, stuck ? "stuck" + calls(slot.thread) : "no longer stuck");
          slot.stuck = stuck;
        }
      }
    }
  }

  private static String calls(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .limit(MAX_CALLS_SHOWN)
        .map(call -> "\n\tat " + call)
        .collect(Collectors.joining());
  }
}
