package dev.gatun.match.connection;

import dev.gatun.ecs.NetworkId;
import dev.gatun.match.CloseCode;
import dev.gatun.match.Member;
import dev.gatun.match.Refusal;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A host's connections: who may come in, which seats they get, and when they are dropped.
 *
 * @param <G> what the match or the server keeps for each guest
 */
public final class HostConnections<G> extends ConnectionEnd {
  /**
   * The most connections that have yet to say hello, unless the host takes more guests than this.
   */
  private static final int MAX_STRANGERS = 64;

  private static final int MAX_STRIKES = 16;
  private static final int ARRIVALS_PER_PEER = 64;
  private static final long HELLO_NANOS = 10_000_000_000L;

  /** The match or the server that stands on the connections. */
  public interface Listener<G> {
    /** A guest has been welcomed, and has its seats. */
    G welcomed(Link link, Member member);

    /**
     * Reads the rest of a message or a pulse. It may throw {@link Malformed} or a {@link
     * Rejection}.
     */
    void read(G guest, PacketKind kind);

    /** The guest that was just welcomed got back seats that it had lost with a connection. */
    default void returned(G guest) {}

    /** Whether the timeout applies to the guest, and not the longer patience. */
    boolean isInPlay(G guest);

    /** Whether the guest has yet to accept an offer, and must do so within the patience. */
    boolean owesAnswer(G guest);

    /** The guest has fallen silent, or is heard again. */
    default void interrupted(G guest, boolean silent) {}

    /** The guest is gone, and its seats are free or kept for it. */
    void dropped(G guest, String reason);

    /** A peer was turned away before any welcome. */
    void refused(int peer, String reason);
  }

  private static final class Peer<G> {
    final Link link;

    /** The digest of its seat key. */
    String id = "";

    boolean watches;

    /** Null until its hello is accepted. */
    @Nullable G guest;

    int strikes;
    boolean silent;

    Peer(Link link) {
      this.link = link;
    }
  }

  public final SeatTable seats = new SeatTable(this);

  private final Listener<G> listener;
  private final int maxGuests;
  private final List<Peer<G>> peers = new ArrayList<>();
  private final List<@Nullable Peer<G>> byNumber =
      new ArrayList<>(Collections.nCopies(Transport.MAX_PEERS, null));
  private int guests;

  public HostConnections(
      HostKind kind,
      ConnectionOptions options,
      int maxGuests,
      Transport transport,
      LongSupplier clock,
      Listener<G> listener) {
    super(kind, options, transport, clock);
    this.maxGuests = maxGuests;
    this.listener = listener;
  }

  @Override
  int mostArrivals() {
    return ARRIVALS_PER_POLL + ARRIVALS_PER_PEER * peers.size();
  }

  @Override
  void take(Transport.Arrival arrival, int number) {
    Peer<G> peer = byNumber.get(number);
    boolean isMessage = arrival == Transport.Arrival.MESSAGE;
    if (arrival == Transport.Arrival.DISCONNECTED && number == Transport.HOST) {
      transportEnded(PeerText.printable(in.rest()));
    } else if (arrival == Transport.Arrival.CONNECTED) {
      connect(number, peer);
    } else if (peer == null) {
      return;
    } else if (arrival == Transport.Arrival.DISCONNECTED) {
      forget(peer, PeerText.printable(in.rest()), /* keepsSeats= */ true);
    } else if (peer.guest == null && !isMessage) {
      // It may be left over from an earlier connection, so it is no strike.
      refuse(Refusal.MALFORMED);
    } else if (peer.link.admit(in, isMessage, now)) {
      read(peer, isMessage);
    } else {
      refuse(Refusal.FLOOD);
      if (isMessage) {
        dismiss(number, CloseCode.FLOOD, true, "it sent too many messages");
      }
    }
  }

  /**
   * As when a game's own transport loses its service. That ends a session, but a replicating server
   * runs on.
   */
  private void transportEnded(String reason) {
    if (kind == HostKind.MATCH) {
      close(CloseCode.UNREACHABLE, reason);
    } else {
      dismissAll(CloseCode.UNREACHABLE, reason);
    }
  }

  private void connect(int number, @Nullable Peer<G> earlier) {
    if (earlier != null) {
      forget(earlier, "it connected again", /* keepsSeats= */ true);
    }
    if (peers.size() - guests >= Math.max(MAX_STRANGERS, maxGuests)) {
      // The oldest goes, so that idle connections cannot keep everyone else out.
      refuse(Refusal.FULL);
      Link oldest =
          peers.stream().filter(each -> each.guest == null).findFirst().orElseThrow().link;
      dismiss(oldest.peer(), CloseCode.FULL, true, "too many peers are connecting");
    }
    peers.add(new Peer<>(new Link(transport, number, now)));
    byNumber.set(number, peers.getLast());
  }

  private void read(Peer<G> peer, boolean isMessage) {
    int number = peer.link.peer();
    try {
      PacketKind packet = readHead(peer.link, isMessage);
      if (packet == PacketKind.DISMISS) {
        Rejection farewell = readDismissal();
        boolean lostLink =
            farewell.code == CloseCode.UNREACHABLE || farewell.code == CloseCode.FLOOD;
        forget(peer, farewell.reason, /* keepsSeats= */ lostLink);
        transport.disconnect(number);
      } else if ((packet == PacketKind.HELLO) != (peer.guest == null)) {
        throw new Malformed("a packet out of turn");
      } else if (peer.guest == null) {
        readHello(peer);
      } else if (packet != null) {
        listener.read(peer.guest, packet);
      }
    } catch (Malformed malformed) {
      strike(number, Refusal.MALFORMED);
    } catch (Rejection rejection) {
      refuse(
          switch (rejection.code) {
            case FULL -> Refusal.FULL;
            case WRONG_TOKEN -> Refusal.WRONG_TOKEN;
            default -> Refusal.MISMATCH;
          });
      dismiss(number, rejection.code, rejection.mayRetry, rejection.reason);
    }
    if (peer.strikes >= (peer.guest == null ? 1 : MAX_STRIKES)) {
      dismiss(number, CloseCode.PROTOCOL_ERROR, false, "it broke the protocol");
    }
  }

  private void readHello(Peer<G> peer) {
    int version = in.upTo(Integer.MAX_VALUE);
    if (version != Packet.PROTOCOL_VERSION) {
      String reason =
          "the %s speaks protocol %s and the %s %s: use one version of Gatun"
              .formatted(kind.host, Packet.PROTOCOL_VERSION, kind.guest, version);
      throw new Rejection(CloseCode.OTHER_VERSION, false, reason);
    }
    if (in.oneOf(HostKind.values()) != kind) {
      throw new Rejection(
          CloseCode.OTHER_SERVER_KIND,
          false,
          kind == HostKind.MATCH
              ? "the host runs matches: join as a guest of a session"
              : "the server replicates its game: join as a replicated client");
    }
    byte[] token = options.token.getBytes(StandardCharsets.UTF_8);
    byte[] shown = in.bytes(PeerText.TOKEN_BYTES);
    if (!MessageDigest.isEqual(shown, token) && token.length > 0) {
      String cure =
          ": none was shown. Dial the invite, which holds it, or call withoutToken() on the server";
      throw new Rejection(
          CloseCode.WRONG_TOKEN,
          false,
          "the join token is wrong" + (shown.length == 0 ? cure : ""));
    }
    String id = SeatTable.idOf(in.text(PeerText.TOKEN_BYTES));
    String name = PeerText.printable(in.text(PeerText.NAME_BYTES));
    boolean redials = in.flag();
    List<Integer> wanted = new ArrayList<>();
    for (int count = in.upTo(kind.seatsPerGuest); count > 0; count--) {
      wanted.add(in.upTo(NetworkId.MAX_PLAYERS) - 1);
    }
    in.end();
    welcome(peer, id, name, wanted, redials);
  }

  private void welcome(
      Peer<G> peer, String id, String name, List<Integer> wanted, boolean redials) {
    for (Peer<G> other : List.copyOf(peers)) {
      if (other.id.equals(id)) {
        dismiss(
            other.link.peer(),
            CloseCode.REPLACED,
            false,
            "it connected again with the same seat key");
      }
    }
    // A taken seat is worth waiting for if the guest had it, or its holder may be about to drop.
    boolean mayRetry = redials || peers.stream().anyMatch(each -> each.silent);
    List<Integer> held = seats.heldBy(id);
    if (redials && !held.isEmpty() && !Set.copyOf(held).equals(Set.copyOf(wanted))) {
      // Its seats changed or were renumbered, and it has not heard.
      wanted = held;
    }
    if (wanted.isEmpty()) {
      requireRoomToWatch(mayRetry);
    }
    // A server has room for a client in every seat, but a session may not.
    if (kind == HostKind.MATCH && guests == maxGuests) {
      String reason = "the " + kind.host + " has its " + guests + " " + kind.guest + "s";
      throw new Rejection(CloseCode.FULL, mayRetry, reason);
    }
    List<Integer> players = seats.take(id, name, wanted, mayRetry);
    held.stream().filter(player -> !players.contains(player)).forEach(seats::release);
    peer.id = id;
    peer.watches = players.isEmpty();
    guests++;
    Member member = new Member(peer.link.peer(), name, players);
    peer.link.send(Handshake.writeMember(out.begin(PacketKind.WELCOME), member));
    peer.guest = listener.welcomed(peer.link, member);
    if (!Collections.disjoint(held, players)) {
      listener.returned(peer.guest);
    }
  }

  private void requireRoomToWatch(boolean mayRetry) {
    long spectators = peers.stream().filter(peer -> peer.watches).count();
    if (spectators >= options.maxSpectators) {
      String reason = "the " + kind.host + " takes " + spectators + " spectators, and no more";
      throw new Rejection(CloseCode.FULL, mayRetry, reason);
    }
  }

  /**
   * Gives a guest or the host one more seat, or takes one away, and returns all that it then has.
   * It throws a {@link Rejection} if that cannot be.
   */
  public List<Integer> changeSeats(Member member, boolean adds, int player) {
    Peer<G> peer = find(member.peer());
    List<Integer> players = new ArrayList<>(member.players());
    if (adds) {
      players.addAll(
          seats.take(
              peer == null ? SeatTable.HOST : peer.id, member.name(), List.of(player), false));
    } else if (!players.remove(/* element */ (Integer) player)) {
      throw new Rejection(CloseCode.FULL, false, "player " + player + " is not at that machine");
    } else {
      if (players.isEmpty() && peer != null) {
        requireRoomToWatch(false);
      }
      seats.release(player);
    }
    if (peer != null) {
      // Only a player owes an answer to the offer, so a spectator's time for that begins now.
      peer.link.offeredNanos = peer.watches ? now : peer.link.offeredNanos;
      peer.watches = players.isEmpty();
    }
    return players;
  }

  /** Sends an OFFER, and starts the time that the guest has to answer it. */
  public void offer(Link link, Packet offer) {
    link.offeredNanos = readClock();
    link.send(offer);
  }

  /** Counts something that no honest guest sends. Too many end its connection. */
  public void strike(int number, Refusal reason) {
    refuse(reason);
    Peer<G> peer = byNumber.get(number);
    if (peer != null) {
      peer.strikes++;
    }
  }

  @Override
  void checkTimeouts() {
    for (int i = peers.size() - 1; i >= 0; i--) {
      Peer<G> peer = peers.get(i);
      int number = peer.link.peer();
      long silence = peer.link.silenceNanos(now);
      peer.link.flush();
      if (peer.guest == null) {
        if (peer.link.ageNanos(now) > HELLO_NANOS) {
          dismiss(number, CloseCode.UNREACHABLE, true, "it did not say hello");
        }
      } else if (silence > silenceLimitNanos(listener.isInPlay(peer.guest))) {
        dismiss(
            number,
            CloseCode.UNREACHABLE,
            true,
            "nothing came from it for " + silence / 1_000_000 + " ms");
      } else if (listener.owesAnswer(peer.guest)
          && now - peer.link.offeredNanos > options.patienceNanos()) {
        dismiss(number, CloseCode.TOO_SLOW, false, "it did not answer the offer in time");
      } else if (peer.link.hasOverflowed()) {
        dismiss(number, CloseCode.TOO_SLOW, true, "it fell too far behind");
      } else if (peer.silent != (silence > options.interruptionNanos())) {
        peer.silent = !peer.silent;
        listener.interrupted(peer.guest, peer.silent);
      }
    }
  }

  /** Tells a peer why it must go, and ends its connection, if it has one. */
  public void dismiss(int number, CloseCode code, boolean mayRetry, String reason) {
    Peer<G> peer = find(number);
    if (peer != null) {
      transport.sendMessage(number, writeDismissal(code, mayRetry, reason).written());
      transport.disconnect(number);
      if (peer.guest == null) {
        listener.refused(number, reason);
      }
      boolean lostLink = code == CloseCode.REPLACED || code == CloseCode.UNREACHABLE;
      forget(peer, reason, /* keepsSeats= */ mayRetry || lostLink);
    }
  }

  /** Dismisses every peer, for good. */
  public void dismissAll(CloseCode code, String reason) {
    while (!peers.isEmpty()) {
      dismiss(peers.getFirst().link.peer(), code, false, reason);
    }
  }

  private void forget(Peer<G> peer, String reason, boolean keepsSeats) {
    byNumber.set(peer.link.peer(), null);
    peers.remove(peer);
    G guest = peer.guest;
    if (guest != null) {
      guests--;
      seats.heldBy(peer.id).forEach(keepsSeats ? seats::keep : seats::release);
      listener.dropped(guest, reason);
    }
  }

  @Override
  void sendToAll(Packet message) {
    peers.forEach(peer -> peer.link.send(message));
  }

  @Override
  public @Nullable Link link(int number) {
    Peer<G> peer = find(number);
    return peer == null ? null : peer.link;
  }

  private @Nullable Peer<G> find(int number) {
    return number >= 0 && number < byNumber.size() ? byNumber.get(number) : null;
  }
}
