package dev.gatun.quic;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.match.connection.PeerText;
import dev.gatun.quic.route.Addresses;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * All that a guest needs to reach a host. {@link #toString} gives it as one word to send to a
 * friend, and {@link #parse} reads that. It holds the token, so keep it out of public logs.
 * Immutable.
 *
 * <pre>
 * PIN.TOKEN.ROOM&#64;HOST:PORT/MATCH
 * </pre>
 *
 * Empty parts at the end of either half are left out, so a bare {@code HOST:PORT} is an invite too.
 *
 * @param host the name or address of the server, or with a room that of the relay
 * @param port its UDP port
 * @param match the match's number on a {@link QuicPort}
 * @param pin the server's {@link Identity#pin}, which is kept in a short form, or "" to trust the
 *     JDK's authorities
 * @param token what the server demands, or "" for nothing
 * @param room the code of the server's room on the relay, or "" if there is no relay
 */
public record Invite(String host, int port, int match, String pin, String token, String room) {
  private static final int MAX_PORT = 0xffff;
  private static final String SHORT_PIN = "(?:[0-9a-z]{" + Codes.PIN_LENGTH + "})?";
  private static final String ROOM = "(?:[0-9a-z]{" + Codes.LENGTH + "})?";
  private static final String WORD =
      "(?:(?<pin>%s|\\p{XDigit}{64})(?:\\.(?<token>[\\w%%+-]*)(?:\\.(?<room>%s))?)?@)?"
              .formatted(SHORT_PIN, ROOM)
          + "(?:\\[(?<v6>[\\w:.%]+)]|(?<host>[\\w.-]+)):(?<port>\\d{1,5})(?:/(?<match>\\d{1,5}))?";

  /** What a chat or a shell leaves around a word: spaces, invisible marks, quotes and brackets. */
  private static final String WRAPPING = "\\s\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}\"'`<>()";

  private static final Pattern PASTED =
      Pattern.compile(
          "(?s)(?:.*gatun join )?[%s]*+%s[%s.,;!]*+(?:(?<=\\s)--.*)?"
              .formatted(WRAPPING, WORD, WRAPPING));

  /**
   * A pin and token that run into the address. To look that up would tell them to a name server.
   */
  private static final String LACKS_AT_SIGN =
      "[0-9a-z]{%d}\\.(?:[0-9a-z]{%d}.+|.*\\d)".formatted(Codes.PIN_LENGTH, Codes.LENGTH);

  /** Checks each part. */
  public Invite {
    if (!host.matches("[\\w:.%-]{1,253}") || port < 1 || port > MAX_PORT) {
      throw new IllegalArgumentException(
          "An invite needs a host's name or address, and a port from 1 to " + MAX_PORT + ".");
    }
    QuicPort.requireMatch(match);
    requireToken(token);
    pin = pin.matches(SHORT_PIN) ? pin : Codes.shortPin(Trust.requirePin(pin));
    if (!room.matches(ROOM)) {
      throw new IllegalArgumentException(
          "A room's code has " + Codes.LENGTH + " digits and small letters. Copy the host's.");
    }
  }

  /**
   * Reads what {@link #toString} wrote, also as people paste it: among spaces or quotes, before a
   * full stop, or in a whole {@code gatun join} command.
   *
   * @throws IllegalArgumentException if it is no invite. The message does not repeat the text
   */
  public static Invite parse(String text) {
    Matcher parts = PASTED.matcher(text);
    if (!parts.matches()
        || (parts.group("pin") == null && part(parts, "host").matches(LACKS_AT_SIGN))
        || part(parts, "token").matches(".*%(?!\\p{XDigit}{2}).*")) {
      throw new IllegalArgumentException(
          "That is no invite, or only part of one. Copy the whole word that the host shows, which"
              + " ends in an address like 127.0.0.1:7460, or 127.0.0.1:7460/3 for match 3.");
    }
    return new Invite(
        part(parts, "v6") + part(parts, "host"),
        Integer.parseInt(part(parts, "port")),
        Integer.parseInt("0" + part(parts, "match")),
        part(parts, "pin"),
        URLDecoder.decode(part(parts, "token"), StandardCharsets.UTF_8),
        part(parts, "room"));
  }

  private static String part(Matcher parts, String name) {
    return Objects.requireNonNullElse(parts.group(name), "");
  }

  /** A random token, short enough for an invite. */
  public static String newToken() {
    return Codes.random();
  }

  /** The invite to a listening socket. One on all addresses names this machine's likeliest. */
  static Invite to(InetSocketAddress bound, Identity identity) {
    InetAddress host = bound.getAddress();
    if (host.isAnyLocalAddress()) {
      host =
          Addresses.ofThisMachine().stream().findFirst().orElse(InetAddress.getLoopbackAddress());
    }
    return new Invite(NetUtil.toAddressString(host), bound.getPort(), 0, identity.pin(), "", "");
  }

  static String requireToken(String token) {
    return Ranges.requireBytes("A token", token, PeerText.TOKEN_BYTES);
  }

  /** The same with another address, such as a public name that leads to the server's port. */
  public Invite at(String host, int port) {
    return new Invite(host, port, match, pin, token, room);
  }

  /** The same with another token. */
  public Invite withToken(String token) {
    return new Invite(host, port, match, pin, token, room);
  }

  /** Looks the host's name up. */
  InetSocketAddress address() {
    return new InetSocketAddress(host, port);
  }

  /** Trusts the certificate of this pin, or with no pin one that an authority has signed. */
  public Trust trust() {
    return pin.isEmpty() ? Trust.system() : Trust.shortPinned(pin);
  }

  @Override
  public String toString() {
    String escaped =
        URLEncoder.encode(token, StandardCharsets.UTF_8).replace(".", "%2E").replace("*", "%2A");
    String codes = (pin + "." + escaped + "." + room).replaceAll("\\.+$", "");
    return (codes.isEmpty() && !host.matches(LACKS_AT_SIGN) ? "" : codes + "@")
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + port
        + (match == 0 ? "" : "/" + match);
  }
}
