package dev.gatun.quic.route;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All the paths to one peer, and the choice among them. A path is chosen only once the peer has
 * answered a ping on it, so a forged source address redirects nothing.
 *
 * <p>A ping on a forwarded path lists the sender's own addresses, and an end with no direct path
 * pings those. Both ends do so at about the same time, which opens each one's home router for the
 * other's packets (hole punching).
 *
 * <p>These are the contents of its {@linkplain Seal sealed} packets:
 *
 * <pre>
 * ping       | 0 | challenge: 8 bytes | time sent: 8 | address ... |
 * pong       | 1 | challenge: 8 bytes | time sent: 8 | address ... |
 * datagram   | 2 | bytes ... |
 * forward    | 3 | to peer: 2 bytes | packet ... |
 * forwarded  | 4 | from peer: 2 bytes | packet ... |
 * address    | 4 or 16 | that many bytes | port: 2 bytes |
 * </pre>
 *
 * On a direct path, the one address is where the packet was sent. That tells the receiver its
 * public address.
 */
public final class Route {
  /** The largest packet that QUIC sends, and so the largest that is forwarded. */
  public static final int MAX_PACKET_BYTES = 1200;

  static final int MAX_ADDRESSES = 10;

  private static final int MAX_PATHS = 24;
  private static final long HURRY_NANOS = 3000 * PathHealth.MILLI;
  private static final byte PING = 0;
  private static final byte PONG = 1;
  private static final byte DATAGRAM = 2;
  private static final byte FORWARD = 3;
  private static final byte FORWARDED = 4;

  /** Who is at the other end. */
  public enum Kind {
    /** A relay that this end dialled. */
    RELAY,
    /** A host that this end dialled. */
    HOST,
    /** Somebody who dialled this end. */
    CLIENT,
    /** Another guest of the same host. There is no QUIC connection between the two. */
    GUEST
  }

  /** Takes what the peer sends outside QUIC. The bytes are valid only during the call. */
  public interface Listener {
    /** A datagram from another guest. */
    default void datagram(ByteBuf bytes) {}

    /** A client asks this end to pass a packet on to another of its clients. */
    default void forward(int toPeer, ByteBuf packet) {}
  }

  final Kind kind;
  @Nullable Seal seal;

  /** This end's address as a relay or a host sees it. */
  @Nullable InetSocketAddress seenAs;

  private final Router router;
  private final List<PathHealth> paths = new ArrayList<>();
  private volatile PathHealth current;
  private Listener listener = new Listener() {};
  private long hurryUntilNanos;
  private long nextPunchNanos;
  private boolean closed;

  Route(Router router, Kind kind, Path first) {
    this.router = router;
    this.kind = kind;
    current = new PathHealth(first, router.now());
    current.kept = kind != Kind.CLIENT;
    paths.add(current);
  }

  /** Starts pinging with this seal. Returns false if there is one already, or its id is taken. */
  public boolean secure(Seal given) {
    if (seal != null || closed || !router.register(given, this)) {
      return false;
    }
    seal = given;
    hurryUntilNanos = router.now() + HURRY_NANOS;
    tick(router.now());
    return true;
  }

  public void listen(Listener listener) {
    this.listener = listener;
  }

  /** Adds a path that is tried for as long as it is open. */
  public void keep(Path path) {
    find(path, router.now()).kept = true;
  }

  /** The path in use. Any thread may call this. */
  public Path path() {
    return current.path;
  }

  /** The network thread's clock, in nanoseconds. */
  public long now() {
    return router.now();
  }

  /** How long nothing has come from the peer. */
  public Duration silence() {
    long heardAt = paths.stream().mapToLong(each -> each.heardAt).max().orElseThrow();
    return Duration.ofNanos(router.now() - heardAt);
  }

  /** Whether the peer has ever answered a ping on the path in use. */
  public boolean hasAnswered() {
    return current.hasAnswered();
  }

  /** The peer's number on the relay, if it has been heard through one. */
  public Optional<Integer> numberOnRelay() {
    return paths.stream()
        .filter(each -> !each.isDirect())
        .max(Comparator.comparingLong(each -> each.heardAt))
        .map(each -> ((Path.Forwarded) each.path).peer());
  }

  /** Sends a packet on the path in use, and releases it. */
  void send(ByteBuf packet) {
    current.sent(router.now());
    current.path.send(packet);
  }

  /**
   * Sends a datagram to another guest, unless the only path is through the host. That would be no
   * sooner than what the host passes on anyway, and would multiply its traffic.
   */
  public void sendDatagram(byte[] datagram) {
    if (rank(current) < 2) {
      sendSealed(begin(DATAGRAM).writeBytes(datagram));
    }
  }

  void askToForward(int toPeer, ByteBuf packet) {
    sendSealed(begin(FORWARD).writeShort(toPeer).writeBytes(packet));
  }

  /** Passes on a packet that another client has sent for this route's peer. */
  public void forwardFrom(int peer, ByteBuf packet) {
    sendSealed(begin(FORWARDED).writeShort(peer).writeBytes(packet));
  }

  private static ByteBuf begin(byte packetKind) {
    return Unpooled.buffer(64).writeByte(packetKind);
  }

  private void sendSealed(ByteBuf content) {
    current.sent(router.now());
    sendSealed(current.path, content);
  }

  private void sendSealed(Path path, ByteBuf content) {
    if (seal == null || closed) {
      content.release();
    } else {
      path.send(seal.seal(content));
    }
  }

  /** Whether packets may come this way. The order of kinds keeps routes from forming a loop. */
  boolean accepts(Path path) {
    return !(path instanceof Path.Forwarded(Route through, _))
        || kind == Kind.GUEST
        || (kind != Kind.RELAY && through.kind == Kind.RELAY);
  }

  /** Notes a packet from the peer. A new path, as after a change of port, is pinged at once. */
  void heardOn(Path path) {
    long now = router.now();
    PathHealth health = find(path, now);
    health.heard(now);
    if (health != current && !health.works(now) && health.mayPing(now)) {
      ping(health, now);
    }
  }

  /** Reads the content of a sealed packet, which has at least one byte. */
  void read(Path from, ByteBuf content) {
    byte packetKind = content.readByte();
    if (packetKind == DATAGRAM) {
      listener.datagram(content);
    } else if ((packetKind == PING || packetKind == PONG) && content.isReadable(2 * Long.BYTES)) {
      readPingOrPong(from, packetKind, content.readLong(), content.readLong(), content);
    } else if (content.readableBytes() > Short.BYTES
        && content.readableBytes() <= Short.BYTES + MAX_PACKET_BYTES) {
      int peer = content.readUnsignedShort();
      if (packetKind == FORWARD) {
        listener.forward(peer, content);
      } else if (packetKind == FORWARDED && isDialled()) {
        router.receive(new Path.Forwarded(this, peer), content);
      }
    }
    heardOn(from);
  }

  private void readPingOrPong(
      Path from, byte packetKind, long challenge, long sentNanos, ByteBuf rest) {
    long now = router.now();
    List<InetSocketAddress> addresses = Addresses.read(rest, MAX_ADDRESSES);
    if (packetKind == PING) {
      ByteBuf pong = begin(PONG).writeLong(challenge).writeLong(sentNanos);
      sendSealed(from, withAddresses(pong, from));
    } else {
      paths.stream()
          .filter(each -> each.challenge == challenge)
          .findFirst()
          .ifPresent(each -> answered(each, sentNanos, now));
    }
    if (from instanceof Path.Forwarded) {
      punch(addresses, now);
    } else if (isDialled() && from.equals(current.path) && !addresses.isEmpty()) {
      seenAs = addresses.getFirst();
    }
  }

  private void answered(PathHealth health, long sentNanos, long now) {
    if (health != current
        && health.isDirect()
        && !health.hasAnswered()
        && current.isDirect()
        && current.heardAt < sentNanos) {
      // The peer is at a new address, and was silent at the old one for a whole round trip.
      current.suspect(now);
    }
    health.answered(sentNanos, now);
    choose(now);
  }

  private void punch(List<InetSocketAddress> addresses, long now) {
    if ((current.isDirect() && current.works(now)) || now < nextPunchNanos) {
      return;
    }
    nextPunchNanos = now + PathHealth.RETRY;
    for (InetSocketAddress address : addresses) {
      if (router.mayTry(address)) {
        PathHealth health = find(router.direct(address), now);
        health.mentionedAt = now;
        ping(health, now);
      }
    }
  }

  private void ping(PathHealth health, long now) {
    health.pinged(now);
    ByteBuf ping = begin(PING).writeLong(health.challenge).writeLong(now);
    sendSealed(health.path, withAddresses(ping, health.path));
  }

  private ByteBuf withAddresses(ByteBuf packet, Path path) {
    if (path instanceof Path.Direct(_, InetSocketAddress remote)) {
      Addresses.write(packet, remote);
    } else {
      router.ownAddresses().forEach(address -> Addresses.write(packet, address));
    }
    return packet;
  }

  /** Forgets stale paths, chooses again, and sends the pings that are due. */
  void tick(long now) {
    paths.removeIf(each -> each != current && each.isStale(now));
    choose(now);
    if (kind == Kind.CLIENT && paths.size() == 1 && current.isDirect()) {
      // There is nothing to choose, and the client's own pings keep its router open.
      return;
    }
    boolean hurries = !current.isDirect() && now < hurryUntilNanos;
    for (PathHealth each : paths) {
      // A path that has never answered gets a ping only for each of the peer's packets.
      if ((each.kept || each.hasAnswered() || each == current)
          && (each.needsPing(now) || (hurries && each == current && each.mayPing(now)))) {
        ping(each, now);
      }
    }
  }

  private void choose(long now) {
    PathHealth best = current;
    for (PathHealth each : paths) {
      if (each.works(now) && (!best.works(now) || isClearlyBetter(each, best))) {
        best = each;
      }
    }
    if (current.isDirect() && !best.isDirect()) {
      hurryUntilNanos = now + HURRY_NANOS;
    }
    current = best;
  }

  private static boolean isClearlyBetter(PathHealth path, PathHealth than) {
    return rank(path) != rank(than)
        ? rank(path) < rank(than)
        : path.roundTrip + 2 * PathHealth.MILLI < than.roundTrip * 3 / 4;
  }

  /** 0 for a direct path, 1 for one through a relay, and 2 for one through the host. */
  private static int rank(PathHealth health) {
    return health.path instanceof Path.Forwarded(Route through, _)
        ? (through.kind == Kind.RELAY ? 1 : 2)
        : 0;
  }

  private PathHealth find(Path path, long now) {
    for (PathHealth each : paths) {
      if (each.path.equals(path)) {
        return each;
      }
    }
    if (paths.size() >= MAX_PATHS) {
      paths.stream()
          .filter(each -> each != current)
          .min(
              Comparator.<PathHealth, Boolean>comparing(each -> each.kept || each.works(now))
                  .thenComparingLong(each -> each.mentionedAt))
          .ifPresent(paths::remove);
    }
    paths.add(new PathHealth(path, now));
    return paths.getLast();
  }

  private boolean isDialled() {
    return kind == Kind.RELAY || kind == Kind.HOST;
  }

  boolean isClosed() {
    return closed;
  }

  /** Stops all sending and receiving. */
  public void close() {
    closed = true;
    router.remove(this);
  }
}
