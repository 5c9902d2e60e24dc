package dev.gatun.match;

import dev.gatun.ecs.Tick;
import dev.gatun.match.wire.Allowance;
import dev.gatun.match.wire.CommandLog;
import dev.gatun.match.wire.Feed;
import dev.gatun.match.wire.Link;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.InputRuns;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A guest's side of one match, for as long as one connection lasts. */
final class GuestRound {
  final Pace pace;

  private final GuestRole guest;
  private final Post post;
  private final Link link;
  private final Match match;
  private final Ledger ledger;
  private final int number;
  private final Feed feed = new Feed();
  private final Recovery recovery;
  private final Allowance[] hints;
  private final InputRuns.Sink agreedSink = this::takeAgreed;
  private final InputRuns.Sink hintSink = this::takeHint;
  private List<Integer> hinted = List.of();
  private boolean begun;
  private boolean loaded;
  private boolean askedForSeat;
  private boolean paused;
  private boolean finished;
  private boolean ended;
  private boolean hostIsSilent;

  GuestRound(GuestRole guest, Link link, Match match, int number) {
    this.guest = guest;
    this.link = link;
    this.match = match;
    this.number = number;
    post = guest.post;
    ledger = match.ledger;
    pace = new Pace(match, link);
    recovery = new Recovery(guest, link, match, number);
    hints = new Allowance[match.app.players()];
    Arrays.setAll(hints, _ -> new Allowance(Link.DATAGRAMS_PER_SECOND, post.now));
  }

  Session.State state() {
    if (!begun || ended) {
      return ended ? Session.State.ENDED : Session.State.LOBBY;
    }
    if (!match.seated) {
      return Session.State.CATCHING_UP;
    }
    return paused ? Session.State.PAUSED : Session.State.PLAYING;
  }

  void read(PacketKind kind) {
    Packet in = post.in;
    if (kind == PacketKind.PULSE && !begun) {
      return;
    }
    require(begun != (kind == PacketKind.BEGIN), kind);
    switch (kind) {
      case BEGIN -> begin(in.tick(), in.upTo(Recovery.MAX_CHECKPOINT_BYTES));
      case PULSE, COMMANDS -> {
        if (in.upTo(Integer.MAX_VALUE) == number) {
          if (kind == PacketKind.PULSE) {
            pace.hear(in.tick());
            feed.readAcknowledgements(in, post.now);
            match.hashes.read(in);
          }
          InputRuns.read(in, match.app.players(), agreedSink);
        }
      }
      case PIECE -> {
        if (recovery.readPiece() && !loaded) {
          loaded = true;
          guest.announce(match);
        }
      }
      case REPAIR -> recovery.expectRepair(in.tick(), in.upTo(Recovery.MAX_CHECKPOINT_BYTES));
      case SEAT -> sitDown(in.tick());
      case STOP -> stop(in.tick(), in.flag());
      case ENDED -> {
        require(finished && !ended, kind);
        ended = true;
        post.tell(new SessionEvent.Ended(match.tick(), match.hash()));
      }
      default -> require(false, kind);
    }
  }

  private static void require(boolean inTurn, PacketKind kind) {
    if (!inTurn) {
      throw new Malformed(kind + " out of turn");
    }
  }

  private void begin(long tick, int checkpointBytes) {
    require(checkpointBytes > 0 || (tick == 0 && match != guest.started), PacketKind.BEGIN);
    begun = true;
    ledger.restartAt(tick);
    match.stopTick = Packet.NO_TICK;
    if (checkpointBytes > 0) {
      recovery.expect(tick, checkpointBytes);
    } else {
      loaded = true;
      askedForSeat = true;
      guest.announce(match);
    }
  }

  private void sitDown(long firstTick) {
    require(loaded && !match.seated, PacketKind.SEAT);
    match.seated = true;
    for (LocalPlayer local : match.locals) {
      local.sitDown();
      ledger.proposed(local.player).restartAt(firstTick);
      feed.add(local.player, ledger.proposed(local.player), firstTick);
    }
  }

  private void stop(long tick, boolean isPause) {
    if (isPause != paused) {
      post.tell(isPause ? new SessionEvent.Paused(tick) : new SessionEvent.Resumed());
    }
    paused = isPause;
    match.stopTick = tick;
  }

  private void takeAgreed(int player, long tick, int ticks, byte[] bytes, int offset, int length) {
    long keepFrom = loaded ? ledger.needed() : 0;
    ledger.extend(ledger.agreed(player), tick, ticks, bytes, offset, length, keepFrom);
  }

  /** Reads commands straight from another guest. They only ever improve a guess. */
  void readHint(@Nullable Member sender) {
    if (sender == null
        || sender.players().isEmpty()
        || !match.seated
        || match.matchSettings().mode() != Mode.ROLLBACK) {
      return;
    }
    if (!hints[sender.players().getFirst() % hints.length].take(post.now)) {
      post.refuse(Refusal.FLOOD);
      return;
    }
    require(post.in.kind() == PacketKind.HINT, PacketKind.HINT);
    if (post.in.upTo(Integer.MAX_VALUE) == number) {
      hinted = sender.players();
      InputRuns.read(post.in, match.app.players(), hintSink);
    }
  }

  private void takeHint(int player, long tick, int ticks, byte[] bytes, int offset, int length) {
    if (!hinted.contains(player) || Objects.requireNonNull(guest.self).players().contains(player)) {
      post.refuse(Refusal.WRONG_PLAYER);
    } else if (ledger.isFarOff(tick + ticks)) {
      post.refuse(Refusal.FAR_TICK);
    } else if (tick + ticks > ledger.agreed(player).next()) {
      CommandLog log = ledger.proposed(player);
      long wanted = Math.max(tick, ledger.agreed(player).next());
      if (wanted > log.next()) {
        log.restartAt(wanted);
      }
      ledger.extend(log, tick, ticks, bytes, offset, length, Packet.NO_TICK);
    }
  }

  /** Takes the local players' commands up to the input delay, and returns whether ticks may run. */
  boolean supply() {
    if (!match.seated || match.locals.isEmpty()) {
      return loaded;
    }
    CommandLog first = ledger.proposed(match.locals.getFirst().player);
    while (first.next() <= match.tick() + match.inputDelay
        && first.next() < match.stopTick
        && hasRoom()) {
      // A server has already run such a tick, so input is kept for one that it has not.
      boolean tooLate = first.next() < ledger.agreedEnd();
      for (int i = 0; i < match.locals.size(); i++) {
        LocalPlayer local = match.locals.get(i);
        ledger.append(ledger.proposed(local.player), tooLate ? local.idle() : local.take());
      }
      match.inputsTaken += tooLate ? 0 : 1;
    }
    return true;
  }

  private boolean hasRoom() {
    long keepFrom = Math.min(feed.acknowledged(), ledger.needed());
    for (int i = 0; i < match.locals.size(); i++) {
      if (!ledger.hasRoom(ledger.proposed(match.locals.get(i).player), keepFrom)) {
        return false;
      }
    }
    return true;
  }

  void supervise(boolean silent) {
    Member host = guest.member(Transport.HOST);
    if (silent != hostIsSilent && host != null) {
      hostIsSilent = silent;
      guest.note(silent ? Role.News.INTERRUPTED : Role.News.RECOVERED, host, "");
    }
    if (loaded) {
      match.runner.retreatTo(match.stopTick);
      match.runner.settle();
    }
  }

  /** Tells the host what the latest ticks have shown. */
  void report() {
    if (!loaded || recovery.checkHashes()) {
      return;
    }
    if (!askedForSeat && pace.hasCaughtUp()) {
      askedForSeat = true;
      link.send(post.out.begin(PacketKind.CAUGHT_UP).put(number));
    }
    if (!finished && !paused && match.seated && match.hashes.verified() == match.stopTick) {
      finished = true;
      link.send(post.out.begin(PacketKind.FINISHED).put(number).putLong(match.hash()));
    }
  }

  void sendPulse(Packet pulse) {
    pulse.put(begun ? number : 0);
    if (begun) {
      pulse.put(match.tick()).put(match.app.players() + 1L);
      for (int player = Tick.HOST; player < match.app.players(); player++) {
        pulse.put(ledger.agreed(player).next());
      }
      feed.write(pulse, post.out.begin(PacketKind.COMMANDS).put(number), link, post.now);
    }
    link.sendPulse(pulse);
    if (match.matchSettings().mode() == Mode.ROLLBACK) {
      sendHints(pulse.begin(PacketKind.HINT).put(number));
    }
  }

  private void sendHints(Packet hint) {
    int empty = hint.size();
    feed.writeUnacknowledged(hint);
    for (int i = 0; i < guest.members.size() && hint.size() > empty; i++) {
      Member other = guest.members.get(i);
      if (other.peer() != Transport.HOST
          && other.peer() != Objects.requireNonNull(guest.self).peer()
          && !other.players().isEmpty()) {
        post.transport.sendDatagram(other.peer(), hint.written());
      }
    }
  }
}
