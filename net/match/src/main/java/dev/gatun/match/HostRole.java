package dev.gatun.match;

import dev.gatun.match.Visitor.Stage;
import dev.gatun.match.wire.Link;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of a session: who is here, and who must go. Each match is a {@link HostRound}.
 */
final class HostRole extends Role {
  private static final int MAX_STRANGERS = 64;
  private static final int MAX_STRIKES = 16;
  private static final long HELLO_NANOS = 10_000_000_000L;

  final List<Visitor> visitors = new ArrayList<>();

  private final @Nullable Visitor[] byPeer = new Visitor[Transport.MAX_PEERS];
  private final Door door;
  private final List<Integer> players;
  private HostRound round;

  HostRole(Post post, MatchSettings settings) {
    super(post);
    door = new Door(post, members);
    try {
      players = door.assign(post.choices.players(), settings.players(), false);
    } catch (Door.Shut shut) {
      throw new IllegalArgumentException("The host cannot play: " + shut.reason + ".", shut);
    }
    self = new Member(Transport.HOST, post.choices.name(), players);
    members.add(self);
    current = Match.build(this, settings, players);
    round = new HostRound(this, current, 1);
  }

  void offer(MatchSettings settings) {
    if (state() != Session.State.LOBBY && state() != Session.State.ENDED) {
      throw new IllegalStateException("A match is under way. End it first, with endAt.");
    }
    for (Member member : members) {
      if (member.players().stream().anyMatch(player -> player >= settings.players())) {
        throw new IllegalArgumentException(
            "A match of "
                + settings.players()
                + " has no seat for "
                + member
                + ". Remove that member first.");
      }
    }
    Match next = Match.build(this, settings, players);
    replaceCurrent(next);
    round = new HostRound(this, next, round.number + 1);
    for (Visitor visitor : visitors) {
      if (visitor.stage != Stage.STRANGER) {
        round.offerTo(visitor);
      }
    }
  }

  void start() {
    round.start();
  }

  void endAt(long tick) {
    round.endAt(tick);
  }

  void kick(int peer, String reason) {
    Visitor visitor = visitor(peer);
    if (visitor != null) {
      dismiss(visitor, false, reason);
    }
  }

  private @Nullable Visitor visitor(int peer) {
    return peer >= 0 && peer < byPeer.length ? byPeer[peer] : null;
  }

  @Override
  void take(Transport.Arrival arrival, int peer) {
    Visitor visitor = byPeer[peer];
    boolean isMessage = arrival == Transport.Arrival.MESSAGE;
    if (arrival == Transport.Arrival.DISCONNECTED && peer == Transport.HOST) {
      post.fail(Texts.printable(post.in.rest()));
    } else if (arrival == Transport.Arrival.CONNECTED) {
      admit(peer);
    } else if (visitor == null) {
      return;
    } else if (arrival == Transport.Arrival.DISCONNECTED) {
      forget(visitor, Texts.printable(post.in.rest()));
    } else if (visitor.link.admit(post.in, isMessage, post.now)) {
      read(visitor, isMessage);
    } else {
      post.refuse(Refusal.FLOOD);
      if (isMessage) {
        dismiss(visitor, true, "it sent too many messages");
      }
    }
  }

  private void admit(int peer) {
    Visitor earlier = byPeer[peer];
    if (earlier != null) {
      forget(earlier, "it connected again");
    }
    if (visitors.size() - members.size() >= MAX_STRANGERS) {
      // The oldest goes, so that idle connections cannot keep everyone else out.
      post.refuse(Refusal.FULL);
      visitors.stream()
          .filter(each -> each.stage == Stage.STRANGER)
          .findFirst()
          .ifPresent(oldest -> dismiss(oldest, true, "too many peers are connecting"));
    }
    visitors.add(new Visitor(new Link(post.transport, peer, post.now), post.now));
    byPeer[peer] = visitors.getLast();
  }

  private void read(Visitor visitor, boolean isMessage) {
    try {
      PacketKind kind = post.in.kind();
      if (!isMessage && kind == PacketKind.PULSE) {
        readPulse(visitor);
      } else if (!isMessage || (kind == PacketKind.HELLO) != (visitor.stage == Stage.STRANGER)) {
        throw new Malformed("a packet out of turn");
      } else {
        readMessage(visitor, kind);
      }
    } catch (Malformed malformed) {
      strike(visitor, Refusal.MALFORMED);
    } catch (Door.Shut shut) {
      post.refuse(shut.refusal);
      dismiss(visitor, shut.mayRetry, shut.reason);
    }
    if (visitor.strikes >= (visitor.stage == Stage.STRANGER ? 1 : MAX_STRIKES)) {
      dismiss(visitor, false, "it broke the protocol");
    }
  }

  void strike(Visitor visitor, Refusal reason) {
    post.refuse(reason);
    visitor.strikes++;
  }

  private void readPulse(Visitor visitor) {
    if (visitor.link.readPulse(post.in, post.now)) {
      visitor.upload.readAcknowledgement(post.in);
      round.read(visitor, PacketKind.PULSE);
    } else {
      post.refuse(Refusal.DUPLICATE);
    }
  }

  private void readMessage(Visitor visitor, PacketKind kind) throws Door.Shut {
    switch (kind) {
      case HELLO -> welcome(visitor);
      case ACCEPT -> {
        if (round.isMeant() && visitor.stage == Stage.CONSIDERING) {
          visitor.fresh = post.in.flag();
          door.compare(round.match);
          visitor.stage = Stage.AGREED;
        }
      }
      case CHAT -> {
        byte[] bytes = post.in.bytes(Session.MAX_CHAT_BYTES);
        if (visitor.chat.take(post.now)) {
          spread(visitor.member, bytes);
        } else {
          post.refuse(Refusal.FLOOD);
        }
      }
      case PAUSE -> {
        boolean paused = post.in.flag();
        if (post.choices.guestsMayPause()
            && !visitor.member.players().isEmpty()
            && visitor.chat.take(post.now)) {
          round.setPaused(paused);
        }
      }
      case COMMANDS, CAUGHT_UP, DESYNC, REPORT, FINISHED -> round.read(visitor, kind);
      default -> throw new Malformed("a message that only a host sends");
    }
  }

  private void welcome(Visitor visitor) throws Door.Shut {
    boolean someoneIsSilent = visitors.stream().anyMatch(each -> each.interrupted);
    visitor.member =
        door.greet(visitor.link.peer(), round.match.matchSettings().players(), someoneIsSilent);
    visitor.link.send(visitor.member.write(post.out.begin(PacketKind.WELCOME)));
    for (Member member : members) {
      visitor.link.send(describe(News.JOINED, member, ""));
    }
    spread(News.JOINED, visitor.member, "");
    round.offerTo(visitor);
  }

  private Packet describe(News news, Member member, String reason) {
    return member
        .write(post.out.begin(PacketKind.MEMBER).put(News.ALL.indexOf(news)))
        .put(Texts.reason(reason));
  }

  private void spread(News news, Member member, String reason) {
    note(news, member, reason);
    sendToMembers(describe(news, member, reason));
  }

  private void spread(Member speaker, byte[] bytes) {
    post.tell(new SessionEvent.Said(speaker, ByteBuffer.wrap(bytes.clone()).asReadOnlyBuffer()));
    sendToMembers(post.out.begin(PacketKind.CHAT).put(speaker.peer()).put(bytes, 0, bytes.length));
  }

  private void sendToMembers(Packet message) {
    for (Visitor visitor : visitors) {
      if (visitor.stage != Stage.STRANGER) {
        visitor.link.send(message);
      }
    }
  }

  void dismiss(Visitor visitor, boolean mayRetry, String reason) {
    int peer = visitor.link.peer();
    if (byPeer[peer] == visitor) {
      post.transport.sendMessage(
          peer,
          post.out.begin(PacketKind.DISMISS).put(mayRetry).put(Texts.reason(reason)).written());
      post.transport.disconnect(peer);
      if (visitor.stage == Stage.STRANGER) {
        post.tell(new SessionEvent.Refused(peer, reason));
      }
      forget(visitor, reason);
    }
  }

  private void forget(Visitor visitor, String reason) {
    byPeer[visitor.link.peer()] = null;
    visitors.remove(visitor);
    if (visitor.stage != Stage.STRANGER) {
      round.seats.vacate(visitor.member.players());
      spread(News.DROPPED, visitor.member, reason);
    }
  }

  @Override
  void supervise() {
    for (int i = visitors.size() - 1; i >= 0; i--) {
      Visitor visitor = visitors.get(i);
      long silence = visitor.link.silenceNanos(post.now);
      boolean inPlay = visitor.stage == Stage.SEATED;
      if (visitor.stage == Stage.STRANGER) {
        if (visitor.link.ageNanos(post.now) > HELLO_NANOS) {
          dismiss(visitor, true, "it did not say hello");
        }
      } else if (silence > (inPlay ? post.choices.timeoutNanos() : post.choices.patienceNanos())) {
        dismiss(visitor, true, "nothing came from it for " + silence / 1_000_000 + " ms");
      } else if (visitor.link.hasOverflowed() || visitor.feed.isOutrun()) {
        dismiss(visitor, true, "it fell too far behind");
      } else if (visitor.interrupted != (silence > post.choices.interruptionNanos())) {
        visitor.interrupted = !visitor.interrupted;
        spread(visitor.interrupted ? News.INTERRUPTED : News.RECOVERED, visitor.member, "");
      }
    }
    round.supervise();
  }

  @Override
  void send() {
    for (int i = 0; i < visitors.size(); i++) {
      Visitor visitor = visitors.get(i);
      long interval =
          visitor.stage == Stage.SEATED || visitor.stage == Stage.CATCHING_UP
              ? PULSE_NANOS
              : IDLE_PULSE_NANOS;
      if (visitor.link.isPulseDue(interval, post.now) && visitor.stage != Stage.STRANGER) {
        round.writePulse(visitor, visitor.link.beginPulse(post.datagram, post.now));
        visitor.link.sendPulse(post.datagram);
      }
      visitor.upload.send(post.out, visitor.link);
    }
  }

  @Override
  void sayGoodbye() {
    for (Visitor visitor : visitors) {
      visitor.link.send(post.out.begin(PacketKind.DISMISS).put(false).put("the host has left"));
    }
  }

  @Override
  Session.State state() {
    return round.state();
  }

  @Override
  @Nullable Link link(int peer) {
    Visitor visitor = visitor(peer);
    return visitor == null ? null : visitor.link;
  }

  @Override
  boolean say(byte[] bytes) {
    spread(members.getFirst(), bytes);
    return true;
  }

  @Override
  void setPaused(boolean paused) {
    if (!post.isClosed()) {
      round.setPaused(paused);
    }
  }

  @Override
  boolean supply(Match match) {
    round.seats.supply();
    return true;
  }

  @Override
  double speed(Match match) {
    return round.isAheadOfAPlayer() ? Match.SLOW : 1;
  }

  /** No guest can make the host hurry. */
  @Override
  long catchUpTick(Match match) {
    return 0;
  }
}
