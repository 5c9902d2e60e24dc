package dev.gatun.match;

import dev.gatun.match.wire.Link;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A guest's side of a session: reaching the host and staying with it. Each match is a {@link
 * GuestRound}.
 */
final class GuestRole extends Role {
  private static final long REDIAL_NANOS = 500_000_000;
  private static final long NOT_DUE = Long.MAX_VALUE;

  /** The bytes of checkpoints read on this connection. */
  long pieceBytes;

  private @Nullable Link link;
  private @Nullable GuestRound round;
  private @Nullable MatchSettings offer;
  private int offerNumber;
  private int currentNumber;
  private boolean welcomed;

  /** Whether a failure to connect is worth another try: the host has been there, or said so. */
  private boolean persistent;

  private String trouble = "the host did not answer";
  private long lostNanos;
  private long redialAfterNanos = NOT_DUE;
  private long hungUpNanos;

  GuestRole(Post post) {
    super(post);
    lostNanos = post.now;
    post.transport.connect();
  }

  @Override
  void take(Transport.Arrival arrival, int peer) {
    boolean isMessage = arrival == Transport.Arrival.MESSAGE;
    try {
      if (peer != Transport.HOST) {
        if (arrival == Transport.Arrival.DATAGRAM && round != null) {
          round.readHint(member(peer));
        }
      } else if (arrival == Transport.Arrival.CONNECTED) {
        sayHello();
      } else if (arrival == Transport.Arrival.DISCONNECTED) {
        lose(persistent, Texts.printable(post.in.rest()));
      } else if (link != null) {
        read(link, isMessage);
      }
    } catch (Malformed malformed) {
      post.refuse(Refusal.MALFORMED);
      if (isMessage) {
        post.fail("the host broke the protocol: " + malformed.getMessage());
      }
    }
  }

  private void sayHello() {
    leaveRound();
    link = new Link(post.transport, Transport.HOST, post.now);
    pieceBytes = 0;
    List<Integer> wanted = self == null ? post.choices.players() : self.players();
    Packet hello = post.out.begin(PacketKind.HELLO).put(Post.PROTOCOL).put(post.choices.token());
    hello.put(post.choices.name()).put(self != null).put(wanted.size());
    wanted.forEach(player -> hello.put(player + 1L));
    link.send(hello);
  }

  private void read(Link host, boolean isMessage) {
    // The host's messages carry checkpoints at full speed, so only its datagrams are rationed.
    if (!host.admit(post.in, isMessage, post.now) && !isMessage) {
      post.refuse(Refusal.FLOOD);
      return;
    }
    PacketKind kind = post.in.kind();
    if (isMessage == (kind == PacketKind.PULSE)) {
      throw new Malformed("a packet came the wrong way");
    } else if (isMessage) {
      readMessage(kind);
    } else if (!host.readPulse(post.in, post.now)) {
      post.refuse(Refusal.DUPLICATE);
    } else if (round != null) {
      round.read(kind);
    }
  }

  private void readMessage(PacketKind kind) {
    Packet in = post.in;
    if (kind != PacketKind.DISMISS && welcomed == (kind == PacketKind.WELCOME)) {
      throw new Malformed(kind + " out of turn");
    }
    switch (kind) {
      case DISMISS -> lose(in.flag(), Texts.readReason(in));
      case WELCOME -> {
        Member me = Member.read(in);
        if (self != null && !self.players().equals(me.players())) {
          throw new Malformed("other seats than before");
        }
        self = me;
        welcomed = true;
        persistent = true;
        note(News.JOINED, me, "");
      }
      case MEMBER -> {
        News news = News.ALL.get(in.upTo(News.ALL.size() - 1));
        if (news == News.JOINED && members.size() == Session.MAX_MEMBERS) {
          throw new Malformed("too many members");
        }
        note(news, Member.read(in), Texts.readReason(in));
      }
      case CHAT -> {
        Member speaker = member(in.upTo(Transport.MAX_PEERS));
        byte[] bytes = in.bytes(Session.MAX_CHAT_BYTES);
        if (speaker != null) {
          post.tell(new SessionEvent.Said(speaker, ByteBuffer.wrap(bytes).asReadOnlyBuffer()));
        }
      }
      case OFFER -> consider((int) in.number(1, Integer.MAX_VALUE), MatchSettings.read(in));
      default -> {
        if (round == null) {
          throw new Malformed(kind + " before an agreement");
        }
        round.read(kind);
      }
    }
  }

  private void consider(int number, MatchSettings settings) {
    leaveRound();
    offer = settings;
    offerNumber = number;
    if (current == null || number != currentNumber || !current.matchSettings().equals(settings)) {
      replaceCurrent(null);
      post.tell(new SessionEvent.Offered(settings));
    }
  }

  void agree() {
    if (offer == null || link == null || self == null || post.isClosed()) {
      return;
    }
    MatchSettings settings = offer;
    offer = null;
    try {
      current = current == null ? Match.build(this, settings, self.players()) : current;
    } catch (IllegalArgumentException | MemoryBudgetException unplayable) {
      post.fail("the host's match cannot be played here: " + unplayable.getMessage());
      return;
    }
    currentNumber = offerNumber;
    round = new GuestRound(this, link, current, currentNumber);
    Packet accept = post.out.begin(PacketKind.ACCEPT).put(currentNumber).put(current != started);
    link.send(
        accept.putLong(current.startHash).put(current.fingerprint, 0, current.fingerprint.length));
  }

  private void leaveRound() {
    round = null;
    offer = null;
    if (current != null) {
      current.seated = false;
    }
  }

  /** Hangs up, and dials again soon if that may help. */
  void lose(boolean mayRetry, String reason) {
    post.transport.disconnect(Transport.HOST);
    if (!mayRetry) {
      post.fail(reason);
    } else if (welcomed) {
      post.tell(new SessionEvent.Reconnecting(reason));
      lostNanos = post.now;
    }
    leaveRound();
    members.clear();
    link = null;
    redialAfterNanos = welcomed ? 0 : REDIAL_NANOS;
    hungUpNanos = post.now;
    welcomed = false;
    persistent = true;
    trouble = reason;
  }

  @Override
  void supervise() {
    if (offer != null && (post.choices.agreesAtOnce() || current != null)) {
      agree();
    }
    if (!welcomed || link == null) {
      if (post.now - lostNanos > post.choices.patienceNanos()) {
        post.fail(trouble);
      } else if (post.now - hungUpNanos >= redialAfterNanos) {
        redialAfterNanos = NOT_DUE;
        post.transport.connect();
      }
      return;
    }
    boolean inPlay = state() == Session.State.PLAYING || state() == Session.State.PAUSED;
    long silence = link.silenceNanos(post.now);
    if (silence > (inPlay ? post.choices.timeoutNanos() : post.choices.patienceNanos())
        || link.hasOverflowed()) {
      lose(true, "nothing came from the host for " + silence / 1_000_000 + " ms");
    } else if (round != null) {
      round.supervise(silence > post.choices.interruptionNanos());
    }
  }

  @Override
  void send() {
    if (round != null) {
      round.report();
    }
    long interval =
        round == null || state() == Session.State.ENDED ? IDLE_PULSE_NANOS : PULSE_NANOS;
    if (link != null && link.isPulseDue(interval, post.now) && welcomed) {
      Packet pulse = link.beginPulse(post.datagram, post.now).put(pieceBytes);
      if (round == null) {
        link.sendPulse(pulse.put(0));
      } else {
        round.sendPulse(pulse);
      }
    }
  }

  @Override
  void sayGoodbye() {
    post.transport.disconnect(Transport.HOST);
  }

  @Override
  Session.State state() {
    if (round == null) {
      return welcomed ? Session.State.LOBBY : Session.State.CONNECTING;
    }
    return round.state();
  }

  @Override
  @Nullable Link link(int peer) {
    return peer == Transport.HOST ? link : null;
  }

  @Override
  boolean say(byte[] bytes) {
    return sendIfWelcome(post.out.begin(PacketKind.CHAT).put(bytes, 0, bytes.length));
  }

  @Override
  void setPaused(boolean paused) {
    sendIfWelcome(post.out.begin(PacketKind.PAUSE).put(paused));
  }

  private boolean sendIfWelcome(Packet message) {
    if (link == null || !welcomed || post.isClosed()) {
      return false;
    }
    link.send(message);
    return true;
  }

  @Override
  boolean supply(Match match) {
    return round != null && round.supply();
  }

  @Override
  double speed(Match match) {
    return round == null ? 1 : round.pace.speed();
  }

  @Override
  long catchUpTick(Match match) {
    return round == null ? 0 : round.pace.catchUpTick();
  }
}
