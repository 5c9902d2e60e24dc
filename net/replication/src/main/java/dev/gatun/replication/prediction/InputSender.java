package dev.gatun.replication.prediction;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.input.InputPackets;
import dev.gatun.replication.input.InputRing;
import dev.gatun.rollback.wire.InputSpans;

/** Sends a client's inputs, and reads the server's receipts for them. */
final class InputSender {
  /** Datagrams are at least this far apart, which is within what a server admits. */
  private static final long PULSE_GAP_NANOS = 2_500_000;

  /** A host that steps tick by tick sends once it has caught up, or else after this long. */
  private static final long MAX_WAIT_NANOS = 50_000_000;

  private final ServerConnection connection;
  private final InputRing inputs;
  private final ClientClock clock;

  /** Until there is a first input, datagrams only ask the time. */
  private long firstTick = Long.MAX_VALUE;

  private long sentEnd;
  private long sentNanos = -MAX_WAIT_NANOS;
  long receivedEnd;
  long lateInputs;

  InputSender(ServerConnection connection, InputRing inputs, ClientClock clock) {
    this.connection = connection;
    this.inputs = inputs;
    this.clock = clock;
  }

  void startAt(long tick) {
    firstTick = tick;
    sentEnd = tick;
  }

  /** Notes a new input. One that must not be lost travels in a message too. */
  void entered(long tick, CommandView command) {
    clock.due(tick);
    if (command.orderCount() > 0
        || command.joins()
        || command.leaves()
        || InputPackets.needsMessage(inputs, tick)) {
      InputSpans.writeOne(
          connection.beginCommands(),
          connection.player(),
          tick,
          inputs.array(tick),
          inputs.length(tick));
      connection.sendCommands();
    }
  }

  /** Sends the inputs before tick {@code end} that have no receipt, if any is new. */
  void send(long end, long localNanos, boolean caughtUp) {
    if (end > sentEnd && localNanos - sentNanos >= (caughtUp ? PULSE_GAP_NANOS : MAX_WAIT_NANOS)) {
      sentEnd = end;
      sentNanos = localNanos;
      InputPackets.writePulse(
          connection.beginPulse(),
          connection.player(),
          inputs,
          Math.max(firstTick, receivedEnd),
          end);
      connection.sendPulse();
    }
  }

  /** Returns how many of the newest inputs had just reached the server. */
  int readReceipt(long receipt, long state) {
    if (receipt == 0) {
      return 0;
    }
    long end = InputPackets.receivedEnd(receipt, state);
    int count = InputPackets.newInputs(receipt);
    if (count > 0) {
      clock.arrived(end - count, state - 1);
      lateInputs += Math.max(0, Math.min(end, state - 1) - Math.max(end - count, firstTick));
    }
    receivedEnd = end;
    return count;
  }
}
