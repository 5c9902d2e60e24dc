package dev.gatun.replication.input;

import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.Field;
import dev.gatun.match.Refusal;
import dev.gatun.match.connection.LateCommands;
import dev.gatun.match.connection.RateLimit;
import dev.gatun.replication.blend.Moment;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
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

  private final InputContext context;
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
  private final RateLimit largeBytes;

  private long heldTick = -1;
  private long receivedEnd = -1;
  private long newInputs;
  private long receipt;
  private long state;

  /** {@code handles} gives the entity of a network id, or none if the player may not know of it. */
  public InputQueue(
      InputContext context, int player, LongUnaryOperator handles, Consumer<Refusal> refused) {
    this.context = context;
    this.player = player;
    this.refused = refused;
    this.handles = handles;
    largeBytes = new RateLimit(LARGE_BYTES_PER_SECOND, MAX_QUEUED_BYTES, 0);
    windowTicks = Math.max(8, context.app.ticksPerSecond());
    ring = new InputRing(2 * windowTicks + 1);
    isLate = new BitSet(2 * windowTicks + 1);
    wasSent = new BitSet(2 * windowTicks + 1);
    held = new long[context.app.commandType().fields().size()];
  }

  /**
   * Takes in the rest of a pulse or a message, before tick {@code serverTick} runs.
   *
   * @throws Malformed if it is none that {@link InputPackets} writes
   */
  public void read(Packet in, boolean isPulse, long serverTick) {
    long end = isPulse ? in.tick() : -1;
    int inputs = 0;
    for (InputSpans.Reader span = in.spans(); span.next(NetworkId.MAX_PLAYERS); ) {
      inputs += span.ticks;
      if (span.player != player
          || inputs > InputPackets.MAX_INPUTS
          || span.length > InputCodec.MAX_BYTES) {
        throw new Malformed("a packet has another player's inputs, or too many, or one too large");
      }
      for (long tick = span.first; tick < span.end(); tick++) {
        store(span, tick, serverTick, /* isNew= */ !isPulse || tick >= receivedEnd);
      }
    }
    if (end > receivedEnd) {
      newInputs += receivedEnd < 0 ? 1 : end - receivedEnd;
      receivedEnd = end;
    }
  }

  private void store(InputSpans.Reader span, long tick, long now, boolean isNew) {
    if (ring.holds(tick)) {
      return;
    }
    int excess = span.length - InputPackets.MAX_REPEATED_BYTES;
    if (Math.abs(tick - now) > windowTicks) {
      if (isNew) {
        refused.accept(tick < now ? Refusal.OLD_INPUT : Refusal.FAR_TICK);
      }
    } else if (excess > 0
        && (ring.heldBytes() + span.length > MAX_QUEUED_BYTES
            || !largeBytes.take(excess, now * (1_000_000_000 / windowTicks)))) {
      refused.accept(Refusal.FLOOD);
    } else {
      ring.put(tick, span.array(), span.offset, span.length);
      isLate.set(mark(tick), tick < now);
    }
  }

  private int mark(long tick) {
    return Math.floorMod(tick, 2 * windowTicks + 1);
  }

  /** Gives the command of the tick that is about to run, with lag compensation's verdict. */
  public void take(long tick, Command into) {
    receipt = receivedEnd < 0 ? 0 : InputPackets.receipt(tick + 1, receivedEnd, newInputs);
    newInputs = 0;
    state = tick + 1;
    if (!context.verdicts.isEmpty()) {
      wasSent.clear(mark(state));
    }

    boolean anyLate = !isLate.isEmpty();
    boolean judgedLate = anyLate && gatherLate(tick);
    if (!ring.holds(tick) || !decode(tick, into, seen)) {
      into.clear();
      for (int i = 0; i < held.length; i++) {
        into.setBits(into.type().fields().get(i), held[i]);
      }
      long later = heldTick < 0 ? tick : Math.min(tick, seen.later + 1);
      seen.set(later - (seen.later - seen.earlier), later, seen.share);
    }
    judge(into, context.app.view(), seen, tick);
    if (anyLate && merge(into)) {
      takeMerged(into, judgedLate);
    }
  }

  /**
   * Merges the late inputs, and returns whether one has a verdict. A late shot is judged from where
   * it was fired, as it would have been in time.
   */
  private boolean gatherLate(long now) {
    Command late = context.overdue;
    context.merged.takeInto(late);

    boolean judged = false;
    for (long tick = now - windowTicks; tick < now; tick++) {
      if (ring.holds(tick) && isLate.get(mark(tick)) && decode(tick, late, context.overdueSeen)) {
        if (!judged) {
          long state = Math.max(tick, context.sight.firstTick(now, now));
          judge(late, context.past.at(state), context.overdueSeen, now);
          judged = keepVerdicts(late);
        }
        merge(late);
      }
    }
    isLate.clear();
    return judged;
  }

  /** Returns whether the command has any verdict. */
  private boolean keepVerdicts(Command command) {
    boolean any = false;
    for (int i = 0; i < context.overdueVerdicts.length; i++) {
      context.overdueVerdicts[i] = command.bits(context.verdicts.get(i));
      any |= context.overdueVerdicts[i] != 0;
    }
    return any;
  }

  /** Runs lag compensation, which may throw on a command that nobody has checked. */
  private void judge(Command command, WorldView world, Moment claimed, long now) {
    // A picture blends only across states that its client was not sent. Otherwise a client could
    // claim to have seen an entity anywhere between two distant states.
    for (long state = Math.max(claimed.earlier + 1, now - windowTicks);
        state < claimed.later;
        state++) {
      if (wasSent.get(mark(state))) {
        long earlier = (long) Math.floor(claimed.tick());
        claimed.set(earlier, earlier + 1, claimed.tick() - (double) earlier);
      }
    }
    try {
      context.sight.judge(player, command, world, claimed, now, now);
    } catch (RuntimeException failure) {
      context.sight.clearVerdicts(command);
      refused.accept(Refusal.MALFORMED);
    }
  }

  private void takeMerged(Command into, boolean judgedLate) {
    if (!judgedLate) {
      keepVerdicts(into);
    }
    context.merged.takeInto(into);
    for (int i = 0; i < context.overdueVerdicts.length; i++) {
      into.setBits(context.verdicts.get(i), context.overdueVerdicts[i]);
    }
  }

  private boolean merge(Command command) {
    boolean fits = LateCommands.merge(command, context.merged);
    if (!fits) {
      refused.accept(Refusal.OLD_INPUT);
    }
    return fits;
  }

  private boolean decode(long tick, Command into, Moment moment) {
    try {
      context.codec.read(ring, tick, handles, into, moment);
    } catch (IllegalArgumentException malformed) {
      refused.accept(Refusal.MALFORMED);
      return false;
    } finally {
      ring.release(tick, MAX_QUEUED_BYTES / 2);
    }
    context.sight.clearVerdicts(into);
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

  /** What a snapshot of the latest tick tells the client. */
  public long receipt() {
    return receipt;
  }

  /** Says that the client gets that snapshot, and so may come to shoot at it. */
  public void noteSnapshotSent() {
    if (!context.verdicts.isEmpty()) {
      wasSent.set(mark(state));
    }
  }
}
