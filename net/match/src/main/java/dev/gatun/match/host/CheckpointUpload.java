package dev.gatun.match.host;

import dev.gatun.match.connection.Link;
import dev.gatun.match.session.MatchRound;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;

/** Streams checkpoints to one guest, only a little ahead of what it says it has read. */
final class CheckpointUpload {

  private static final int WINDOW_BYTES = 1 << 19;
  private static final byte[] NOTHING = {};

  private byte[] bytes = NOTHING;
  private int offset;

  // Both count all pieces of the connection.
  private long sent;
  private long acknowledged;

  void begin(byte[] checkpoint) {
    bytes = checkpoint;
    offset = 0;
  }

  void cancel() {
    begin(NOTHING);
  }

  boolean isBusy() {
    return offset < bytes.length;
  }

  long acknowledged() {
    return acknowledged;
  }

  void readAcknowledgement(Packet pulse) {
    acknowledged = Math.max(acknowledged, pulse.number(0, sent));
  }

  void send(Packet out, Link link) {
    while (isBusy() && sent - acknowledged < WINDOW_BYTES) {
      int length = Math.min(MatchRound.PIECE_BYTES, bytes.length - offset);
      if (!link.offer(out.begin(PacketKind.PIECE).put(bytes, offset, length))) {
        return;
      }
      offset += length;
      sent += length;
    }
    if (!isBusy()) {
      cancel();
    }
  }
}
