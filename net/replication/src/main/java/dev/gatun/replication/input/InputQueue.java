package dev.gatun.replication.input;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.Field;
import dev.gatun.match.Refusal;
import dev.gatun.replication.blend.Moment;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/**
 * One client's inputs, until their ticks. The server never waits: a tick whose input is missing
 * repeats the held values, and the presses and orders of an input that comes late join the next.
 */
public final class InputQueue {
  /** The most that a client's large inputs may take while they wait. */
  public static final int MAX_QUEUED_BYTES = 1 << 18;

  /**
   * What large inputs may add, over time, to what small ones could take. All goes into the journal.
   */
  public static final int LARGE_BYTES_PER_SECOND = 1 << 16;

  private final Intake intake;
  private final int player;
  private final Consumer<Refusal> refused;
  private final LongUnaryOperator handles;

  /** An input may be a second early or late. */
  private final int windowTicks;

  private final InputRing ring;
  private final BitSet isLate;
  private final BitSet wasSent;
  private final long[] held;
  private final Moment seen = new Moment();
  private long heldTick = -1;
  private long receivedEnd = -1;
  private long newInputs;
  private long receipt;
  private long state;
  private long allowedBytes = MAX_QUEUED_BYTES;

  public InputQueue(Intake intake, int player, Consumer<Refusal> refused) {
    this.intake = intake;
    this.player = player;
    this.refused = refused;
    handles = networkId -> intake.handles.find(player, networkId);
    windowTicks = Math.max(8, intake.app.ticksPerSecond());
    ring = new InputRing(2 * windowTicks + 1);
    isLate = new BitSet(2 * windowTicks + 1);
    wasSent = new BitSet(2 * windowTicks + 1);
    held = new long[intake.app.commandType().fields().size()];
  }

  /**
   * Takes in the rest of a datagram or a message, before tick {@code serverTick} runs.
   *
   * @throws Malformed if it is none that {@link InputWire} writes
   */
  public void read(Packet in, long serverTick) {
    boolean isDatagram = in.flag();
    long end = in.tick();
    long knownEnd = receivedEnd;
    int length = 0;
    for (long tick = end - 1; in.hasMore(); tick--) {
      if (tick < Math.max(0, end - InputWire.MAX_ENTRIES)) {
        throw new Malformed("a packet has too many inputs");
      }
      int form = in.upTo(isDatagram ? InputWire.CHANGES : InputWire.WHOLE);
      if (form == InputWire.ELSEWHERE) {
        continue;
      }
      int size = in.upTo(InputCodec.MAX_BYTES);
      int offset = in.skip(size);
      if (!isDatagram) {
        store(tick, in.array(), offset, size, serverTick, true);
        continue;
      }
      if (form == InputWire.CHANGES) {
        InputWire.applyChanges(in.array(), offset, size, intake.entry, length);
      } else if (size <= intake.entry.length) {
        length = size;
        System.arraycopy(in.array(), offset, intake.entry, 0, size);
      } else {
        throw new Malformed("an input is too large for a datagram");
      }
      store(tick, intake.entry, 0, length, serverTick, tick >= knownEnd);
    }
    if (isDatagram && end > receivedEnd) {
      newInputs += receivedEnd < 0 ? 1 : end - receivedEnd;
      receivedEnd = end;
    }
  }

  private void store(long tick, byte[] bytes, int offset, int size, long now, boolean isNews) {
    if (ring.has(tick)) {
      return;
    }
    if (Math.abs(tick - now) > windowTicks) {
      if (isNews) {
        refused.accept(tick < now ? Refusal.OLD_INPUT : Refusal.FAR_TICK);
      }
    } else if (size > InputWire.MAX_REPEATED_BYTES
        && (size > allowedBytes || ring.heldBytes() + size > MAX_QUEUED_BYTES)) {
      refused.accept(Refusal.FLOOD);
    } else {
      allowedBytes -= size;
      ring.put(tick, bytes, offset, size);
      isLate.set(mark(tick), tick < now);
    }
  }

  private int mark(long tick) {
    return Math.floorMod(tick, 2 * windowTicks + 1);
  }

  /** Gives the command of the tick that is about to run, with lag compensation's verdict. */
  public void take(long tick, Command into) {
    receipt = receivedEnd < 0 ? 0 : InputWire.receipt(tick + 1, receivedEnd, newInputs);
    newInputs = 0;
    state = tick + 1;
    if (!intake.verdicts.isEmpty()) {
      wasSent.clear(mark(state));
    }
    allowedBytes =
        Math.min(
            MAX_QUEUED_BYTES,
            allowedBytes + InputWire.MAX_REPEATED_BYTES + LARGE_BYTES_PER_SECOND / windowTicks);
    boolean anyLate = !isLate.isEmpty();
    if (anyLate) {
      gatherLate(tick);
    }
    if (!ring.has(tick) || !decode(tick, into, seen)) {
      into.clear();
      for (int i = 0; i < held.length; i++) {
        into.setBits(into.type().fields().get(i), held[i]);
      }
      long later = heldTick < 0 ? tick : Math.min(tick, seen.later + 1);
      seen.set(later - (seen.later - seen.earlier), later, seen.share);
    }
    judge(into, intake.app.view(), seen, tick);
    if (anyLate) {
      addLate(into);
    }
  }

  /** A late shot is judged from where it was fired, as it would have been in time. */
  private void gatherLate(long now) {
    Command late = intake.overdue;
    intake.merged.takeInto(late);
    Arrays.fill(intake.overdueVerdicts, 0);
    boolean judged = false;
    for (long tick = now - windowTicks; tick < now; tick++) {
      if (ring.has(tick) && isLate.get(mark(tick)) && decode(tick, late, intake.overdueSeen)) {
        if (!judged) {
          long state = Math.max(tick, intake.sight.firstTick(now, now));
          judge(late, intake.past.at(state), intake.overdueSeen, now);
          for (int i = 0; i < intake.overdueVerdicts.length; i++) {
            intake.overdueVerdicts[i] = late.bits(intake.verdicts.get(i));
            judged |= intake.overdueVerdicts[i] != 0;
          }
        }
        merge(late);
      }
    }
    isLate.clear();
  }

  /** The compensator is the game's code, and the command a stranger's. */
  private void judge(Command command, WorldView world, Moment claimed, long now) {
    // A picture blends only across states that it was not sent. Else a client could pick a chord.
    for (long state = Math.max(claimed.earlier + 1, now - windowTicks);
        state < claimed.later;
        state++) {
      if (wasSent.get(mark(state))) {
        long earlier = (long) Math.floor(claimed.tick());
        claimed.set(earlier, earlier + 1, claimed.tick() - (double) earlier);
      }
    }
    try {
      intake.sight.judge(player, command, world, claimed, now, now);
    } catch (RuntimeException failure) {
      intake.sight.clearVerdicts(command);
      refused.accept(Refusal.MALFORMED);
    }
  }

  private void addLate(Command into) {
    if (!merge(into)) {
      return;
    }
    boolean judged = false;
    for (long verdict : intake.overdueVerdicts) {
      judged |= verdict != 0;
    }
    for (int i = 0; !judged && i < intake.overdueVerdicts.length; i++) {
      intake.overdueVerdicts[i] = into.bits(intake.verdicts.get(i));
    }
    intake.merged.takeInto(into);
    for (int i = 0; i < intake.overdueVerdicts.length; i++) {
      into.setBits(intake.verdicts.get(i), intake.overdueVerdicts[i]);
    }
  }

  /** One command has room for only so many orders, and so large a sum. */
  private boolean merge(Command command) {
    try {
      intake.merged.add(command);
      return true;
    } catch (IllegalArgumentException | IllegalStateException | ArithmeticException tooMuch) {
      refused.accept(Refusal.OLD_INPUT);
      return false;
    }
  }

  private boolean decode(long tick, Command into, Moment moment) {
    try {
      intake.codec.read(ring, tick, handles, into, moment);
    } catch (IllegalArgumentException malformed) {
      refused.accept(Refusal.MALFORMED);
      return false;
    } finally {
      ring.release(tick, MAX_QUEUED_BYTES / 2);
    }
    intake.sight.clearVerdicts(into);
    if (tick > heldTick) {
      heldTick = tick;
      seen.set(moment.earlier, moment.later, moment.share);
      for (int i = 0; i < held.length; i++) {
        Field field = into.type().fields().get(i);
        held[i] = field.role() == Field.Role.HELD ? into.bits(field) : 0;
      }
    }
    return true;
  }

  /** What the frame of the latest tick tells the client. Ask only if it gets that frame. */
  public long receipt() {
    if (!intake.verdicts.isEmpty()) {
      wasSent.set(mark(state));
    }
    return receipt;
  }
}
