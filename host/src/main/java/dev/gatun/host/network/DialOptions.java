package dev.gatun.host.network;

import dev.gatun.host.cli.Usage;
import dev.gatun.quic.Invite;
import dev.gatun.quic.Trust;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to know a server or a relay, in place of its invite's pin. */
public final class DialOptions {
  @Option(
      names = "--pin",
      paramLabel = "HEX",
      description = "Trust only the certificate with this SHA-256. Default: the invite's pin.")
  @Nullable String pin;

  @Option(
      names = "--authority",
      description =
          "Trust what this PEM file's certificates signed."
              + " Default: the invite's pin, or else the JDK's authorities.")
  @Nullable Path authority;

  public boolean isGiven() {
    return pin != null || authority != null;
  }

  public Trust trust(Invite invite) {
    Usage.refuseIf(pin != null && authority != null, "Give --pin or --authority, not both.");
    return pin != null
        ? Trust.pinned(pin)
        : authority != null ? Trust.authority(authority) : invite.trust();
  }

  /** A word as a POSIX shell must be given it. */
  public static String quoted(String word) {
    return word.matches("[\\w./:@%+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
