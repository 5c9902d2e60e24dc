package dev.gatun.match.connection;

import dev.gatun.match.CloseCode;

/** Thrown while a host reads a guest's packet, to turn that guest away. It has no stack trace. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final CloseCode code;
  final boolean mayRetry;
  public final String reason;

  public Rejection(CloseCode code, boolean mayRetry, String reason) {
    super(reason, null, false, false);
    this.code = code;
    this.mayRetry = mayRetry;
    this.reason = reason;
  }
}
