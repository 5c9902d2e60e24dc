package dev.gatun.host.network;

import dev.gatun.ecs.TickAbortedException;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a peer, in any mode.
 *
 * @param text a line for people
 * @param cause what a system threw, if commands were skipped
 */
public record PeerEvent(Type type, String text, @Nullable TickAbortedException cause) {
  /** The events that somebody counts or filters. */
  public enum Type {
    STARTED,
    JOINED,
    DROPPED,
    REFUSED,
    SEATS_CHANGED,
    DESYNC,
    OTHER
  }

  PeerEvent(Type type, String text) {
    this(type, text, null);
  }

  /** Throws what a system threw, if one did, for a run that is to show the game's faults. */
  public void rethrow() {
    if (cause != null) {
      throw cause;
    }
  }

  static PeerEvent joined(Object who) {
    return new PeerEvent(Type.JOINED, who + " is here");
  }

  static PeerEvent dropped(Object who, String reason) {
    return new PeerEvent(Type.DROPPED, who + " is gone: " + reason);
  }

  static PeerEvent refused(int peer, String reason) {
    return new PeerEvent(Type.REFUSED, "peer " + peer + " was refused: " + reason);
  }

  static PeerEvent skipped(TickAbortedException cause) {
    return new PeerEvent(Type.OTHER, "commands were skipped. " + cause.getMessage(), cause);
  }
}
