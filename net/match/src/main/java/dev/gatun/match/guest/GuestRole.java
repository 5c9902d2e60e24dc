package dev.gatun.match.guest;

import dev.gatun.match.CloseCode;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Member;
import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.connection.ConnectionEnd;
import dev.gatun.match.connection.GuestConnection;
import dev.gatun.match.connection.Handshake;
import dev.gatun.match.connection.HostKind;
import dev.gatun.match.connection.Link;
import dev.gatun.match.connection.PeerText;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Offers;
import dev.gatun.match.session.Role;
import dev.gatun.match.session.Round;
import dev.gatun.match.session.SessionOptions;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A guest's side of a session: reaching the host and staying with it. Each match is a {@link
 * GuestRound}.
 */
public final class GuestRole extends Role implements GuestConnection.Listener {
  public final GuestConnection network;

  /** The bytes of checkpoints read on this connection. */
  long pieceBytes;

  private @Nullable GuestRound round;
  private @Nullable MatchSettings offer;
  private int offerNumber;

  public GuestRole(SessionOptions options, Transport transport, LongSupplier clock) {
    super(options, clock);
    network = new GuestConnection(HostKind.MATCH, options, transport, clock, this);
  }

  @Override
  public void welcomed(Member self) {
    pieceBytes = 0;
    note(MemberChange.JOINED, self, "");
  }

  @Override
  public void readFromGuest(int peer) {
    if (round != null) {
      round.others.readHint(member(peer));
    }
  }

  @Override
  public void read(PacketKind kind) {
    Packet in = network.in;
    switch (kind) {
      case MEMBER -> readMember(in);
      case CHAT -> {
        Member speaker = member(in.upTo(Transport.MAX_PEERS));
        byte[] bytes = in.bytes(Session.MAX_CHAT_BYTES);
        if (speaker != null) {
          tell(new SessionEvent.Said(speaker, ByteBuffer.wrap(bytes).asReadOnlyBuffer()));
        }
      }
      case OFFER -> consider((int) in.number(1, Integer.MAX_VALUE), Offers.read(in));
      default -> {
        if (round != null) {
          round.read(kind);
        } else if (kind != PacketKind.PULSE) {
          throw new Malformed(kind + " before an agreement");
        }
      }
    }
  }

  private void readMember(Packet in) {
    MemberChange change = in.oneOf(MemberChange.values());
    seating = in.upTo(Integer.MAX_VALUE);
    Member member = Handshake.readMember(in);
    if (change == MemberChange.JOINED && members.size() == Session.MAX_MEMBERS) {
      throw new Malformed("too many members");
    }
    if (change == MemberChange.SEATS_CHANGED && member(member.peer()) == null) {
      throw new Malformed("the seats of no member");
    }
    note(change, member, PeerText.readReason(in));
    if (change == MemberChange.SEATS_CHANGED
        && member.peer() == Objects.requireNonNull(self()).peer()) {
      network.setSelf(member);
      if (round != null) {
        round.setLocalPlayers(member.players());
      }
    }
  }

  private void consider(int number, MatchSettings settings) {
    leaveRound();
    offer = settings;
    offerNumber = number;
    if (current == null || number != current.number || !current.settings.equals(settings)) {
      replaceCurrent(null);
      tell(new SessionEvent.Offered(settings));
    }
  }

  public void agree() {
    Member self = self();
    if (offer == null || self == null || !network.isWelcome()) {
      return;
    }
    MatchSettings settings = offer;
    offer = null;
    try {
      current = current == null ? MatchRound.build(this, offerNumber, settings) : current;
      current.setPlayers(self.players());
    } catch (IllegalArgumentException | MemoryBudgetException unplayable) {
      network.close(
          CloseCode.OTHER_GAME,
          "the host's match cannot be played here: " + unplayable.getMessage());
      return;
    }
    round = new GuestRound(this, network.link(), current);
    Packet accept = round.message(PacketKind.ACCEPT).put(current != started);
    accept.putLong(current.startHash).put(current.fingerprint, 0, current.fingerprint.length);
    network.link().send(accept);
  }

  private void leaveRound() {
    round = null;
    offer = null;
    if (current != null) {
      current.seated = false;
    }
  }

  @Override
  public void disconnected(String reason) {
    if (!network.isClosed()) {
      tell(new SessionEvent.Reconnecting(reason));
    }
    leaveRound();
    members.clear();
  }

  @Override
  public boolean isInPlay() {
    return state() == Session.State.PLAYING || state() == Session.State.PAUSED;
  }

  @Override
  public void supervise() {
    if (offer != null && (options.agreesAtOnce || current != null)) {
      agree();
    }
    if (round != null) {
      round.supervise();
    }
  }

  @Override
  public void send() {
    if (round != null) {
      round.report();
    }
    long interval =
        round == null || state() == Session.State.ENDED ? IDLE_PULSE_NANOS : PULSE_NANOS;
    Link link = network.link();
    if (network.isWelcome() && link.isPulseDue(interval, network.now)) {
      Packet pulse = link.beginPulse(network.datagram, network.now).put(pieceBytes);
      if (round == null) {
        link.sendPulse(pulse.put(0));
      } else {
        round.sendPulse(pulse);
      }
    }
  }

  @Override
  public ConnectionEnd network() {
    return network;
  }

  @Override
  public boolean isHost() {
    return false;
  }

  @Override
  public @Nullable Member self() {
    return network.self();
  }

  @Override
  public @Nullable Round round() {
    return round;
  }

  @Override
  public boolean say(byte[] bytes) {
    return sendIfWelcome(network.out.begin(PacketKind.CHAT).put(bytes, 0, bytes.length));
  }

  @Override
  public void setPaused(boolean paused) {
    sendIfWelcome(network.out.begin(PacketKind.PAUSE).put(paused));
  }

  @Override
  public boolean requestSeat(boolean adds, int player) {
    if (network.isWelcome()) {
      network.requestSeat(adds, player);
    }
    return network.isWelcome();
  }

  private boolean sendIfWelcome(Packet message) {
    if (network.isWelcome()) {
      network.link().send(message);
    }
    return network.isWelcome();
  }
}
