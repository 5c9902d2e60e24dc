package dev.gatun.match.commands;

import dev.gatun.ecs.Tick;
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

  /**
   * The size of the entry for a vacant seat, which is less than any command's. Its byte is 1 where
   * the player leaves, and otherwise 0.
   */
  private static final int VACANCY_BYTES = 1;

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

  /** The earliest tick for which something has come since the app was last given commands. */
  public long revisedFrom = Packet.NO_TICK;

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

  /** The first tick for which some player's command is neither agreed nor proposed. */
  public long knownEnd() {
    long end = Packet.NO_TICK;
    for (int player = Tick.HOST; player < app.players(); player++) {
      end = Math.min(end, best(player, Packet.NO_TICK).next());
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
    appendScratch(log, bytes.position());
  }

  /** The same for a tick in which nobody has the seat, or the host has its player leave. */
  public void appendVacancy(CommandLog log, boolean leaves) {
    scratch[0] = (byte) (leaves ? 1 : 0);
    appendScratch(log, VACANCY_BYTES);
  }

  private void appendScratch(CommandLog log, int length) {
    revisedFrom = Math.min(revisedFrom, log.next());
    log.append(scratch, 0, length);
  }

  /** Whether an entry is for a vacant seat. Only the host may say so. */
  public static boolean isVacancy(InputSpans.Reader span) {
    return span.length == VACANCY_BYTES;
  }

  /** Whether nobody has a seat in a tick, as far as is known. */
  public boolean isVacant(int player, long tick) {
    CommandLog log = best(player, tick);
    long known = Math.min(tick, log.next() - 1);
    return !log.holds(known) || log.length(known) == VACANCY_BYTES;
  }

  /** Appends the ticks of an entry that come next in the log, as far as there is room. */
  public void extend(CommandLog log, InputSpans.Reader span, long keepFrom) {
    if (span.covers(log.next())) {
      read(span);
      revisedFrom = Math.min(revisedFrom, log.next());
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
    read(span);
    return (span.end() - log.next()) * (span.length - plainBytes);
  }

  /** A held command. The result is reused. */
  public Command read(CommandLog log, long tick) {
    return decode(log.array(tick), log.offset(tick), log.length(tick));
  }

  /** The command of an entry. The result is reused. */
  public Command read(InputSpans.Reader span) {
    return decode(span.array(), span.offset, span.length);
  }

  private Command decode(byte[] source, int offset, int length) {
    if (length > scratch.length) {
      throw new Malformed("a command is too large");
    }
    if (length == VACANCY_BYTES) {
      command.clear();
      if (source[offset] != 0) {
        command.leave();
      }
      return command;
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

  /** The log that knows most of a tick. */
  private CommandLog best(int player, long tick) {
    CommandLog log = agreed(player);
    CommandLog said = proposed[player + 1];
    return tick >= log.next()
            && said != null
            && said.holds(Math.min(tick, said.next() - 1))
            && said.next() > log.next()
        ? said
        : log;
  }

  /** The best that is known of a command: agreed, proposed or guessed. The result is reused. */
  public Command expected(int player, long tick) {
    CommandLog log = best(player, tick);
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
