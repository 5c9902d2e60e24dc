package dev.gatun.host.network;

import dev.gatun.host.cli.Usage;
import dev.gatun.quic.QuicClient;
import dev.gatun.quic.Trust;
import dev.gatun.rollback.Transport;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach a server or a relay, and how to know it. */
public final class DialOptions {
  private static final Pattern ADDRESS =
      Pattern.compile("\\[?([^\\[\\]]+?)]?:(\\d{1,5})(?:/(\\d{1,5}))?");

  @Option(
      names = "--pin",
      paramLabel = "HEX",
      description = "Trust only the certificate whose pin the server or relay shows.")
  public @Nullable String pin;

  @Option(
      names = "--authority",
      description =
          "Trust what this PEM file's certificates signed. Default: the JDK's authorities.")
  public @Nullable Path authority;

  @Option(names = "--room", paramLabel = "CODE", description = "The room's code, on a relay.")
  public @Nullable String room;

  public Transport dial(String address) {
    Matcher parts = ADDRESS.matcher(address);
    Usage.refuseIf(
        !parts.matches(),
        "An address is like 127.0.0.1:7460, or 127.0.0.1:7460/3 for match 3, not %s.",
        address);
    Usage.refuseIf(pin != null && authority != null, "Give --pin or --authority, not both.");
    Trust trust =
        pin != null
            ? Trust.pinned(pin)
            : authority != null ? Trust.authority(authority) : Trust.system();
    return QuicClient.to(
        new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2))),
        trust,
        parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
  }

  /** The options with which another peer trusts the same server. */
  public String trustWords() {
    return pin != null
        ? " --pin " + pin
        : authority != null ? " --authority " + quoted(authority.toString()) : "";
  }

  /** A word as a POSIX shell must be given it. */
  public static String quoted(String word) {
    return word.matches("[\\w./:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
