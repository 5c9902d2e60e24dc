package dev.gatun.match.commands;

import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.match.Predictor;
import dev.gatun.rollback.App;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Every command of a match that this peer knows of. The agreed logs hold what the host has decided.
 * The proposed logs hold what players have sent that it has yet to decide on.
 */
public final class CommandLogs {
  /** How far ahead of the host a guest can be, with the longest delays and prediction, and more. */
  private static final int AHEAD_SECONDS = 5;

  private static final int KEPT_SECONDS = 32;
  private static final int MAX_KEPT_TICKS = 1 << 17;

  private final App app;
  private final CommandCodec codec;
  private final Predictor predictor;
  private final CommandLog[] agreed;
  private final @Nullable CommandLog[] proposed;
  private final int keptTicks;
  private final int plainBytes;
  private final byte[] scratch;
  private final ByteBuffer bytes;
  private final Command command;

  /** Whether something has come for a tick that has already run. */
  public boolean revised;

  public CommandLogs(App app, Predictor predictor) {
    this.app = app;
    this.predictor = predictor;
    codec = new CommandCodec(app.commandType(), app.view().numbers());
    if (codec.maxBytes() > CommandLog.MAX_COMMAND_BYTES) {
      throw new IllegalArgumentException(
          "A "
              + app.commandType()
              + " command can take "
              + codec.maxBytes()
              + " bytes, and a match carries "
              + CommandLog.MAX_COMMAND_BYTES
              + ". Allow fewer orders or items.");
    }
    scratch = new byte[codec.maxBytes()];
    bytes = ByteBuffer.wrap(scratch);
    command = new Command(app.commandType());
    codec.writePacked(command, bytes);
    plainBytes = bytes.position();
    keptTicks = Math.clamp((long) KEPT_SECONDS * app.ticksPerSecond(), 256, MAX_KEPT_TICKS);
    agreed = new CommandLog[app.players() + 1];
    Arrays.setAll(agreed, _ -> new CommandLog(keptTicks, scratch.length));
    proposed = new CommandLog[agreed.length];
  }

  public CommandLog agreed(int player) {
    return agreed[player + 1];
  }

  public CommandLog proposed(int player) {
    CommandLog log = proposed[player + 1];
    if (log == null) {
      log = new CommandLog(keptTicks, scratch.length);
      proposed[player + 1] = log;
    }
    return log;
  }

  /** The first tick for which some player's command is not yet agreed. */
  public long agreedEnd() {
    long end = Packet.NO_TICK;
    for (CommandLog log : agreed) {
      end = Math.min(end, log.next());
    }
    return end;
  }

  /** The earliest tick from which every agreed command is still held. */
  public long agreedStart() {
    long start = 0;
    for (CommandLog log : agreed) {
      start = Math.max(start, log.oldest());
    }
    return start;
  }

  /** Forgets every command, and goes on from {@code tick}. */
  public void restartAt(long tick) {
    for (int seat = 0; seat < agreed.length; seat++) {
      agreed[seat].restartAt(tick);
      CommandLog log = proposed[seat];
      if (log != null) {
        log.restartAt(tick);
      }
    }
  }

  public boolean isFarOff(long tick) {
    return tick > app.tick() + (long) AHEAD_SECONDS * app.ticksPerSecond() + 8;
  }

  /** The earliest tick that this peer itself may need: a guess starts from the last confirmed. */
  public long needed() {
    return app.confirmedTick() - 1;
  }

  public boolean hasRoom(CommandLog log, long keepFrom) {
    return log.hasRoom(scratch.length, keepFrom);
  }

  /** Appends a command, for which there must be {@link #hasRoom room}. */
  public void append(CommandLog log, CommandView value) {
    codec.writePacked(value, bytes.clear());
    revised |= log.next() < app.tick();
    log.append(scratch, 0, bytes.position());
  }

  /** Appends the ticks of an entry that come next in the log, as far as there is room. */
  public void extend(CommandLog log, InputSpans.Reader span, long keepFrom) {
    if (span.covers(log.next())) {
      decode(span.array(), span.offset, span.length);
      revised |= log.next() < app.tick();
      while (log.next() < span.end() && log.hasRoom(span.length, keepFrom)) {
        log.append(span.array(), span.offset, span.length);
      }
    }
  }

  /** The bytes of orders and joins that {@link #extend} would add to a log, if it has room. */
  public long orderBytes(CommandLog log, InputSpans.Reader span) {
    if (span.length <= plainBytes || !span.covers(log.next())) {
      return 0;
    }
    decode(span.array(), span.offset, span.length);
    return (span.end() - log.next()) * (span.length - plainBytes);
  }

  /** A held command. The result is reused. */
  public Command read(CommandLog log, long tick) {
    return decode(log.array(tick), log.offset(tick), log.length(tick));
  }

  private Command decode(byte[] source, int offset, int length) {
    if (length > scratch.length) {
      throw new Malformed("a command is too large");
    }
    System.arraycopy(source, offset, scratch, 0, length);
    try {
      codec.read(bytes.clear().limit(length), command);
    } catch (IllegalArgumentException bad) {
      throw new Malformed("a command is invalid: " + bad.getMessage());
    }
    if (bytes.hasRemaining()) {
      throw new Malformed("a command is too long");
    }
    return command;
  }

  /** The best that is known of a command: agreed, proposed or guessed. The result is reused. */
  public Command expected(int player, long tick) {
    CommandLog log = agreed(player);
    CommandLog said = proposed[player + 1];
    if (tick >= log.next()
        && said != null
        && said.holds(Math.min(tick, said.next() - 1))
        && said.next() > log.next()) {
      log = said;
    }
    long known = Math.min(tick, log.next() - 1);
    if (log.holds(known)) {
      read(log, known);
    } else {
      command.clear();
    }
    if (known < tick) {
      command.keepHeldOnly();
      predictor.predict(player, tick - known, command);
    }
    return command;
  }
}
