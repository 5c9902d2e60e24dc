package dev.gatun.replay;

import dev.gatun.ecs.Tick;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the first command or state in which two replays of one schema differ. */
record ReplayComparison(Replay a, Replay b) {
  @Nullable Difference first() throws IOException {
    long from = Math.max(a.firstTick(), b.firstTick());
    long to = Math.min(a.lastTick(), b.lastTick());
    if (a.fingerprint().players() != b.fingerprint().players()) {
      return Difference.of(
          from, "the number of players", a.fingerprint().players(), b.fingerprint().players());
    }
    for (long tick = from; tick <= to; ) {
      Difference found = compareCheckpoints(tick);
      Replay.RecordedTick ours = a.tick(tick);
      Replay.RecordedTick theirs = b.tick(tick);
      if (found == null && ours != null && theirs != null) {
        found = compareTicks(tick, ours, theirs);
      }
      if (found != null) {
        return found;
      }
      tick =
          ours == null
              ? a.nextCheckpoint(tick)
              : theirs == null ? b.nextCheckpoint(tick) : tick + 1;
    }
    return a.firstTick() == b.firstTick() && a.lastTick() == b.lastTick()
        ? null
        : Difference.of(
            to,
            "the span, over which they agree where both have it,",
            a.firstTick() + " to " + a.lastTick(),
            b.firstTick() + " to " + b.lastTick());
  }

  private @Nullable Difference compareCheckpoints(long tick) throws IOException {
    if (a.checkpointTick(tick) != tick || b.checkpointTick(tick) != tick) {
      return null;
    }
    return Difference.between(a.checkpoint(tick), b.checkpoint(tick)).orElse(null);
  }

  private @Nullable Difference compareTicks(
      long tick, Replay.RecordedTick ours, Replay.RecordedTick theirs) throws IOException {
    for (int seat = 0; seat < ours.commands().size(); seat++) {
      if (!ours.commands().get(seat).equals(theirs.commands().get(seat))) {
        return CommandComparison.first(
            tick, Tick.HOST + seat, a, ours.commands().get(seat), b, theirs.commands().get(seat));
      }
    }
    if (ours.hash() == theirs.hash()) {
      return null;
    }
    for (long later = a.nextCheckpoint(tick);
        later <= Math.min(a.lastTick(), b.lastTick());
        later = a.nextCheckpoint(later)) {
      Difference seen = compareCheckpoints(later);
      if (seen != null) {
        String when = later == tick + 1 ? "" : " (by checkpoint " + later + ")";
        return new Difference(
            tick + 1,
            null,
            seen.entity(),
            seen.subject(),
            seen.field(),
            seen.first() + when,
            seen.second());
      }
    }
    return Difference.of(
        tick + 1, "the hash", Long.toHexString(ours.hash()), Long.toHexString(theirs.hash()));
  }
}
