package dev.gatun.match.host;

import dev.gatun.match.CloseCode;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Member;
import dev.gatun.match.Refusal;
import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.connection.ConnectionEnd;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.connection.Handshake;
import dev.gatun.match.connection.HostConnections;
import dev.gatun.match.connection.HostKind;
import dev.gatun.match.connection.Link;
import dev.gatun.match.connection.PeerText;
import dev.gatun.match.connection.Rejection;
import dev.gatun.match.connection.SeatTable;
import dev.gatun.match.host.RemoteGuest.Stage;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Role;
import dev.gatun.match.session.SessionOptions;
import dev.gatun.replay.Fingerprint;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of a session: who is here, and who must go. Each match is a {@link HostRound}.
 */
public final class HostRole extends Role implements HostConnections.Listener<RemoteGuest> {
  public final HostConnections<RemoteGuest> network;

  final List<RemoteGuest> guests = new ArrayList<>();

  private HostRound round;

  public HostRole(
      SessionOptions options, Transport transport, LongSupplier clock, MatchSettings settings) {
    super(options, clock);
    network =
        new HostConnections<>(
            HostKind.MATCH, options, Session.MAX_MEMBERS - 1, transport, clock, this);
    network.seats.beginRound(settings.players());
    List<Integer> players;
    try {
      players = network.seats.take(SeatTable.HOST, options.name, options.players, false);
    } catch (Rejection noSeat) {
      throw new IllegalArgumentException("The host cannot play: " + noSeat.reason + ".", noSeat);
    }
    members.add(new Member(Transport.HOST, options.name, players));
    current = MatchRound.build(this, 1, settings);
    current.setPlayers(players);
    round = new HostRound(this, current);
  }

  public void offer(MatchSettings settings) {
    if (state() != Session.State.LOBBY && state() != Session.State.ENDED) {
      throw new IllegalStateException("A match is under way. End it first, with endAt.");
    }
    int seated = members.stream().mapToInt(member -> member.players().size()).sum();
    if (seated > settings.players()) {
      throw new IllegalArgumentException(
          "A match of "
              + settings.players()
              + " has no seats for the "
              + seated
              + " players here. Have some give up their seats, or remove them.");
    }
    MatchRound next = MatchRound.build(this, round.match.number + 1, settings);
    List<Integer> earlierNumbers = network.seats.beginRound(settings.players());
    for (Member member : List.copyOf(members)) {
      List<Integer> players = member.players().stream().map(earlierNumbers::indexOf).toList();
      if (!players.equals(member.players())) {
        announceSeats(member, players);
      }
    }
    next.setPlayers(self().players());
    replaceCurrent(next);
    round = new HostRound(this, next);
    guests.forEach(round::offerTo);
  }

  @Override
  public boolean requestSeat(boolean adds, int player) {
    changeSeats(null, adds, player);
    return true;
  }

  /** Answers the request of a guest, or with null the host's own. */
  private void changeSeats(@Nullable RemoteGuest guest, boolean adds, int player) {
    Member before = guest == null ? self() : guest.member;
    List<Integer> players;
    try {
      players = network.changeSeats(before, adds, player);
    } catch (Rejection refusal) {
      refuseSeat(guest, refusal.reason);
      return;
    }
    announceSeats(before, players);
    if (!adds) {
      round.seats.vacate(List.of(player));
    }
    if (guest == null) {
      round.setLocalPlayers(players);
    } else if (adds && guest.stage == Stage.SEATED) {
      round.seatSoon(guest, List.of(players.getLast()));
    }
  }

  private void refuseSeat(@Nullable RemoteGuest guest, String reason) {
    if (guest == null) {
      note(MemberChange.SEAT_REFUSED, self(), reason);
    } else {
      guest.link.send(describe(MemberChange.SEAT_REFUSED, guest.member, reason));
    }
  }

  private void announceSeats(Member before, List<Integer> players) {
    Member member = new Member(before.peer(), before.name(), players);
    for (RemoteGuest guest : guests) {
      if (guest.member.equals(before)) {
        guest.member = member;
      }
    }
    seating++;
    broadcast(MemberChange.SEATS_CHANGED, member, "");
  }

  @Override
  public void read(RemoteGuest guest, PacketKind kind) {
    switch (kind) {
      case PULSE -> {
        guest.upload.readAcknowledgement(network.in);
        round.read(guest, kind);
      }
      case ACCEPT -> {
        if (round.isOfThisRound() && guest.stage == Stage.CONSIDERING) {
          guest.fresh = network.in.flag();
          boolean sameStart = network.in.getLong() == round.match.startHash;
          Handshake.requireSameGame(
              HostKind.MATCH,
              Fingerprint.of(round.match.app),
              Handshake.readFingerprint(network.in),
              sameStart
                  ? null
                  : "the starting state differs: set-up must depend only on the settings");
          guest.stage = Stage.AGREED;
        }
      }
      case CHAT -> {
        byte[] bytes = network.in.bytes(Session.MAX_CHAT_BYTES);
        if (guest.chat.take(network.now)) {
          broadcast(guest.member, bytes);
        } else {
          network.refuse(Refusal.FLOOD);
        }
      }
      case PAUSE -> {
        boolean paused = network.in.flag();
        if (options.guestsMayPause
            && !guest.member.players().isEmpty()
            && guest.chat.take(network.now)) {
          round.setPaused(paused);
        }
      }
      case SEAT -> {
        boolean adds = network.in.flag();
        int player = network.in.upTo(ConnectionOptions.MAX_LOCAL_PLAYERS) - 1;
        if (guest.chat.take(network.now)) {
          changeSeats(guest, adds, player);
        } else {
          network.refuse(Refusal.FLOOD);
          refuseSeat(guest, "it asked too often");
        }
      }
      case COMMANDS, CAUGHT_UP, DESYNC, REPORT, FINISHED -> round.read(guest, kind);
      default -> throw new Malformed("a message that only a host sends");
    }
  }

  @Override
  public RemoteGuest welcomed(Link link, Member newcomer) {
    for (Member member : members) {
      link.send(describe(MemberChange.JOINED, member, ""));
    }
    broadcast(MemberChange.JOINED, newcomer, "");
    guests.add(new RemoteGuest(link, newcomer, network.now));
    round.offerTo(guests.getLast());
    return guests.getLast();
  }

  @Override
  public void returned(RemoteGuest guest) {
    broadcast(MemberChange.RETURNED, guest.member, "");
  }

  private Packet describe(MemberChange change, Member member, String reason) {
    network.out.begin(PacketKind.MEMBER).put(change).put(seating);
    return Handshake.writeMember(network.out, member).put(PeerText.shortened(reason));
  }

  private void broadcast(MemberChange change, Member member, String reason) {
    note(change, member, reason);
    Packet message = describe(change, member, reason);
    guests.forEach(guest -> guest.link.send(message));
  }

  private void broadcast(Member speaker, byte[] bytes) {
    tell(new SessionEvent.Said(speaker, ByteBuffer.wrap(bytes.clone()).asReadOnlyBuffer()));
    network.out.begin(PacketKind.CHAT).put(speaker.peer()).put(bytes, 0, bytes.length);
    guests.forEach(guest -> guest.link.send(network.out));
  }

  void dismiss(RemoteGuest guest, CloseCode code, boolean mayRetry, String reason) {
    network.dismiss(guest.link.peer(), code, mayRetry, reason);
  }

  @Override
  public boolean isInPlay(RemoteGuest guest) {
    return guest.stage == Stage.SEATED;
  }

  @Override
  public boolean owesAnswer(RemoteGuest guest) {
    return guest.stage == Stage.CONSIDERING && !guest.member.players().isEmpty();
  }

  @Override
  public void interrupted(RemoteGuest guest, boolean silent) {
    broadcast(silent ? MemberChange.INTERRUPTED : MemberChange.RECOVERED, guest.member, "");
  }

  @Override
  public void dropped(RemoteGuest guest, String reason) {
    guests.remove(guest);
    round.seats.vacate(guest.member.players());
    broadcast(MemberChange.DROPPED, guest.member, reason);
  }

  @Override
  public void refused(int peer, String reason) {
    tell(new SessionEvent.Refused(peer, reason));
  }

  @Override
  public void supervise() {
    round.supervise();
  }

  @Override
  public void send() {
    for (int i = 0; i < guests.size(); i++) {
      RemoteGuest guest = guests.get(i);
      long interval =
          guest.stage == Stage.SEATED || guest.stage == Stage.CATCHING_UP
              ? PULSE_NANOS
              : IDLE_PULSE_NANOS;
      if (guest.link.isPulseDue(interval, network.now)) {
        round.writePulse(guest, guest.link.beginPulse(network.datagram, network.now));
        guest.link.sendPulse(network.datagram);
      }
      guest.upload.send(network.out, guest.link);
    }
  }

  @Override
  public ConnectionEnd network() {
    return network;
  }

  @Override
  public boolean isHost() {
    return true;
  }

  @Override
  public Member self() {
    return members.getFirst();
  }

  @Override
  public HostRound round() {
    return round;
  }

  @Override
  public boolean say(byte[] bytes) {
    broadcast(members.getFirst(), bytes);
    return true;
  }

  @Override
  public void setPaused(boolean paused) {
    if (!network.isClosed()) {
      round.setPaused(paused);
    }
  }
}
