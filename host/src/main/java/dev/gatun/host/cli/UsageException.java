package dev.gatun.host.cli;

import org.jspecify.annotations.Nullable;

/** The user asked for something that cannot be done. The message names the cure. */
public final class UsageException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public UsageException(@Nullable String message) {
    super(message);
  }

  public UsageException(@Nullable String message, Throwable cause) {
    super(message, cause);
  }
}
