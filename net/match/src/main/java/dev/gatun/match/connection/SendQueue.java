package dev.gatun.match.connection;

import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** One peer's messages that the transport has had no room for, up to a limit. */
public final class SendQueue {
  private static final int OVERHEAD_BYTES = 64;

  private final ArrayDeque<ByteBuffer> waiting = new ArrayDeque<>();
  private final Transport transport;
  private final int peer;
  private final int mostBytes;
  private int bytes;

  /** An empty queue. */
  public SendQueue(Transport transport, int peer, int mostBytes) {
    this.transport = transport;
    this.peer = peer;
    this.mostBytes = mostBytes;
  }

  /** Sends a message, now or later, and returns false if the queue has no room for it. */
  public boolean send(ByteBuffer message) {
    if (offer(message)) {
      return true;
    }
    if (bytes + message.remaining() + OVERHEAD_BYTES > mostBytes) {
      return false;
    }
    bytes += message.remaining() + OVERHEAD_BYTES;
    waiting.add(ByteBuffer.allocate(message.remaining()).put(message.duplicate()).flip());
    return true;
  }

  /** Sends a message only if it need not wait. */
  public boolean offer(ByteBuffer message) {
    return flush() && transport.sendMessage(peer, message);
  }

  /** Hands on what the transport takes, and returns whether that was all. */
  public boolean flush() {
    while (!waiting.isEmpty() && transport.sendMessage(peer, waiting.element())) {
      bytes -= waiting.remove().remaining() + OVERHEAD_BYTES;
    }
    return waiting.isEmpty();
  }
}
