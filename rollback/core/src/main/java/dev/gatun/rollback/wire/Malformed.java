package dev.gatun.rollback.wire;

/**
 * A peer sent bytes that break the protocol. It has no stack trace, since a peer can cause many.
 */
public final class Malformed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Says what was wrong. */
  public Malformed(String what) {
    super(what, null, false, false);
  }
}
