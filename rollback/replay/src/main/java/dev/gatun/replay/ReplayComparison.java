package dev.gatun.replay;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.baked.BakedField;
import dev.gatun.ecs.baked.BakedType;
import dev.gatun.ecs.baked.SchemaText;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.memory.buffer.LittleEndian;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Finds the first command or state in which two replays of one schema differ. */
final class ReplayComparison {
  private final Replay a;
  private final Replay b;

  ReplayComparison(Replay a, Replay b) {
    this.a = a;
    this.b = b;
  }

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
        return compareCommands(
            tick, Tick.HOST + seat, ours.commands().get(seat), theirs.commands().get(seat));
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

  private Difference compareCommands(long tick, int player, ByteBuffer ours, ByteBuffer theirs) {
    String whose = player == Tick.HOST ? "the host's " : "player " + player + "'s ";
    int at = 0;
    for (BakedType command : SchemaText.read(a.fingerprint().schema()).ofKind(BakedType.COMMAND)) {
      for (BakedField field : command.fields()) {
        long x = read(a, ours, at, field);
        long y = read(b, theirs, at, field);
        if (x != y) {
          Numbers.Mode mode = a.fingerprint().numbers();
          return new Difference(
              tick,
              null,
              Entity.NONE,
              whose + command.name(),
              field.name(),
              field.format(x, mode),
              field.format(y, mode));
        }
        at += field.bytes();
      }
    }
    return Difference.of(
        tick, "the encoding of " + whose + "orders, join or leave", hex(ours, at), hex(theirs, at));
  }

  private static long read(Replay replay, ByteBuffer command, int at, BakedField field) {
    if (field.grows()
        || at + field.bytes() > command.limit()
        || !field.holds(LittleEndian.read(MemorySegment.ofBuffer(command), at, field.bytes()))) {
      throw replay.corrupt("a command does not match its schema");
    }
    return LittleEndian.read(MemorySegment.ofBuffer(command), at, field.bytes());
  }

  private static String hex(ByteBuffer command, int from) {
    byte[] bytes = new byte[Math.min(64, command.limit() - from)];
    command.get(from, bytes);
    return HexFormat.of().formatHex(bytes) + (bytes.length < command.limit() - from ? "..." : "");
  }
}
