package dev.gatun.match;

import dev.gatun.ecs.Tick;
import dev.gatun.match.Visitor.Stage;
import dev.gatun.match.wire.Allowance;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.wire.InputRuns;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of one match: bringing guests in, their commands, pauses, repairs and the end.
 */
final class HostRound implements InputRuns.Sink {
  /** A guest that diverges more often runs a game that is not deterministic. */
  static final int MAX_REPAIRS = 8;

  private static final int CHECKPOINTS_PER_SECOND = 4;

  /** A guest is dropped unless, while others wait, it supplies one tick in this many. */
  private static final int SLOWEST_PACE = 10;

  final Match match;
  final Seats seats;
  final int number;

  private final HostRole host;
  private final Post post;
  private final List<Visitor> visitors;
  private final Allowance checkpoints;
  private @Nullable Visitor sender;
  private boolean running;
  private boolean paused;
  private boolean ended;
  private long pauseTick = Packet.NO_TICK;
  private long endTick = Packet.NO_TICK;
  private long supervisedNanos;
  private long lastTickNanos;

  HostRound(HostRole host, Match match, int number) {
    this.host = host;
    this.match = match;
    this.number = number;
    post = host.post;
    visitors = host.visitors;
    seats = new Seats(match, post);
    supervisedNanos = post.now;
    checkpoints = new Allowance(CHECKPOINTS_PER_SECOND, post.now);
    post.tell(new SessionEvent.Offered(match.matchSettings()));
  }

  Session.State state() {
    if (ended || !running) {
      return ended ? Session.State.ENDED : Session.State.LOBBY;
    }
    return paused ? Session.State.PAUSED : Session.State.PLAYING;
  }

  void offerTo(Visitor visitor) {
    visitor.enterLobby();
    visitor.link.send(match.matchSettings().write(post.out.begin(PacketKind.OFFER).put(number)));
  }

  void start() {
    if (!running) {
      running = true;
      match.seated = true;
      supervisedNanos = post.readClock();
      host.announce(match);
      for (Visitor visitor : visitors) {
        if (visitor.stage == Stage.AGREED && visitor.fresh) {
          begin(visitor, new byte[0]);
          seat(visitor, 0);
        }
      }
    }
  }

  private void begin(Visitor visitor, byte[] checkpoint) {
    long tick = match.confirmedTick();
    visitor.stage = Stage.CATCHING_UP;
    visitor.hashedEnd = tick;
    visitor.link.send(post.out.begin(PacketKind.BEGIN).put(tick).put(checkpoint.length));
    visitor.upload.begin(checkpoint);
    for (int player = Tick.HOST; player < match.app.players(); player++) {
      visitor.feed.add(player, match.ledger.agreed(player), tick);
    }
    visitor.link.send(describeStop());
  }

  private void seat(Visitor visitor, long earliest) {
    long first = seats.give(visitor.member.players(), earliest);
    if (first != Packet.NO_TICK) {
      visitor.stage = Stage.SEATED;
      visitor.link.send(post.out.begin(PacketKind.SEAT).put(first));
    } else {
      host.dismiss(visitor, true, "its seat is not free yet");
    }
  }

  void setPaused(boolean paused) {
    if (state() == (paused ? Session.State.PLAYING : Session.State.PAUSED)) {
      pauseTick = paused ? match.ledger.agreed(Tick.HOST).next() : Packet.NO_TICK;
      applyStop();
    }
  }

  void endAt(long tick) {
    // Guests that know of an end that has been reached may already have answered.
    if (match.ledger.agreed(Tick.HOST).next() < endTick) {
      endTick = Math.clamp(tick, match.ledger.agreed(Tick.HOST).next(), Packet.NO_TICK);
      applyStop();
    }
  }

  private void applyStop() {
    boolean wasPaused = paused;
    paused = pauseTick < endTick;
    if (paused != wasPaused) {
      post.tell(paused ? new SessionEvent.Paused(pauseTick) : new SessionEvent.Resumed());
    }
    match.stopTick = Math.min(pauseTick, endTick);
    for (Visitor visitor : visitors) {
      if (visitor.isFed()) {
        visitor.link.send(describeStop());
      }
    }
  }

  private Packet describeStop() {
    return post.out.begin(PacketKind.STOP).put(match.stopTick).put(paused);
  }

  /** Reads the round that a packet names. One from before a rematch is no fault, but is ignored. */
  boolean isMeant() {
    return post.in.upTo(Integer.MAX_VALUE) == number;
  }

  void read(Visitor visitor, PacketKind kind) {
    Packet in = post.in;
    if (!isMeant() || !visitor.isFed()) {
      return;
    }
    switch (kind) {
      case PULSE -> {
        visitor.tick = Math.max(visitor.tick, in.tick());
        double lead =
            match.tick() - visitor.tick - match.ticksIn(visitor.link.roundTripNanos() / 2);
        visitor.hostLead +=
            (Math.clamp(lead, -8 * match.tolerance(), 8 * match.tolerance()) - visitor.hostLead)
                / 8;
        visitor.feed.readAcknowledgements(in, post.now);
        readCommands(visitor);
      }
      case COMMANDS -> readCommands(visitor);
      case CAUGHT_UP -> {
        if (visitor.stage == Stage.CATCHING_UP) {
          long travel =
              (long) match.ticksIn(Math.min(1_000_000_000, visitor.link.roundTripNanos() * 3 / 2));
          seat(visitor, match.ledger.agreed(Tick.HOST).next() + travel + 1);
        }
      }
      case DESYNC -> visitor.desyncTick = in.tick();
      case REPORT -> {
        if (visitor.reports++ >= visitor.repairs) {
          throw new Malformed("a report of no desync");
        }
        post.tell(
            new SessionEvent.Desynced(visitor.member, in.tick(), Texts.readReason(in), List.of()));
      }
      case FINISHED -> finish(visitor, in.getLong());
      default -> throw new IllegalArgumentException(kind + " is no part of a round.");
    }
  }

  private void finish(Visitor visitor, long hash) {
    if (match.confirmedTick() != endTick || hash != match.hash() || !visitor.isSeated()) {
      throw new Malformed("an end that the host does not have");
    }
    visitor.stage = Stage.FINISHED;
    if (ended) {
      visitor.link.send(post.out.begin(PacketKind.ENDED));
    }
  }

  private void readCommands(Visitor visitor) {
    sender = visitor;
    InputRuns.read(post.in, match.app.players(), this);
  }

  @Override
  public void take(int player, long tick, int ticks, byte[] bytes, int offset, int length) {
    Visitor visitor = Objects.requireNonNull(sender);
    if (!visitor.isSeated() || !visitor.member.players().contains(player)) {
      host.strike(visitor, Refusal.WRONG_PLAYER);
    } else if (match.ledger.isFarOff(tick + ticks)) {
      host.strike(visitor, Refusal.FAR_TICK);
    } else if (!visitor.overspent) {
      long before = supplied(visitor);
      visitor.overspent = !seats.take(player, tick, ticks, bytes, offset, length);
      long paid = (supplied(visitor) - before) * SLOWEST_PACE * match.tickNanos();
      visitor.stallNanos = Math.max(0, visitor.stallNanos - paid);
    }
  }

  private long supplied(Visitor visitor) {
    long least = Packet.NO_TICK;
    for (int i = 0; i < visitor.member.players().size(); i++) {
      least = Math.min(least, seats.inbox(visitor.member.players().get(i)).next());
    }
    return least;
  }

  private boolean holdsUp(Visitor visitor) {
    long supplied = visitor.stage == Stage.SEATED ? supplied(visitor) : Packet.NO_TICK;
    return match.matchSettings().mode() != Mode.SERVER
        && supplied == match.ledger.agreedEnd()
        && supplied < match.stopTick
        && !match.canRun();
  }

  void writePulse(Visitor visitor, Packet pulse) {
    pulse.put(visitor.isFed() ? number : 0);
    if (visitor.isFed()) {
      List<Integer> players = visitor.member.players();
      pulse.put(match.tick()).put(visitor.isSeated() ? players.size() : 0);
      for (int i = 0; i < players.size() && visitor.isSeated(); i++) {
        pulse.put(seats.inbox(players.get(i)).next());
      }
      visitor.hashedEnd = match.hashes.write(pulse, visitor.hashedEnd);
      visitor.feed.write(
          pulse, post.out.begin(PacketKind.COMMANDS).put(number), visitor.link, post.now);
    }
  }

  void supervise() {
    // Bounded, so that a hitch of the host's own is not held against a guest.
    long elapsed = Math.min(post.now - supervisedNanos, post.choices.interruptionNanos());
    supervisedNanos = post.now;
    for (int i = visitors.size() - 1; i >= 0; i--) {
      dismissIfUnfair(visitors.get(i), elapsed);
    }
    if (!running) {
      if (agreedPlayers() >= Math.min(post.choices.startWith(), match.app.players())) {
        start();
      }
      return;
    }
    match.runner.settle();
    boolean atEnd = match.confirmedTick() == endTick;
    lastTickNanos += atEnd ? elapsed : 0;
    boolean allFinished = atEnd;
    for (int i = visitors.size() - 1; i >= 0; i--) {
      Visitor visitor = visitors.get(i);
      visitor.stallNanos += holdsUp(visitor) ? elapsed : 0;
      boolean unfinished = visitor.isFed() && visitor.stage != Stage.FINISHED;
      allFinished &= !unfinished;
      if (visitor.stallNanos > post.choices.timeoutNanos()) {
        host.dismiss(visitor, true, "its commands came too slowly");
      } else if (unfinished && !ended && lastTickNanos > post.choices.patienceNanos()) {
        host.dismiss(visitor, true, "it did not confirm the end");
      } else if (visitor.stage == Stage.AGREED && checkpoints.take(post.now)) {
        allFinished = false;
        begin(visitor, Snapshot.of(match.app, match.confirmedTick()).bytes());
      } else if (visitor.desyncTick != Hashes.NONE
          && !visitor.upload.isBusy()
          && checkpoints.take(post.now)) {
        repair(visitor);
      }
    }
    if (allFinished && !ended) {
      end();
    }
  }

  private void dismissIfUnfair(Visitor visitor, long elapsedNanos) {
    visitor.noteProgress(match, elapsedNanos);
    if (visitor.overspent) {
      post.refuse(Refusal.FLOOD);
      host.dismiss(
          visitor,
          true,
          "its orders took over " + Seats.ORDER_BYTES_PER_SECOND + " bytes a second");
    } else if (visitor.idleNanos > post.choices.patienceNanos()) {
      // A newer checkpoint may help one that is behind.
      boolean behind = visitor.stage == Stage.CATCHING_UP;
      host.dismiss(
          visitor,
          behind,
          behind ? "it was not catching up" : "it did not answer the offer in time");
    }
  }

  private int agreedPlayers() {
    int agreed = match.locals.size();
    for (int i = 0; i < visitors.size(); i++) {
      agreed += visitors.get(i).stage == Stage.AGREED ? visitors.get(i).member.players().size() : 0;
    }
    return agreed;
  }

  private void repair(Visitor visitor) {
    long tick = visitor.desyncTick;
    visitor.desyncTick = Hashes.NONE;
    if (++visitor.repairs > MAX_REPAIRS) {
      host.dismiss(
          visitor,
          false,
          "it diverged "
              + visitor.repairs
              + " times: use one build of the game on both, and if it is one, run gatun verify");
      return;
    }
    if (tick < match.history().oldestTick() || tick > match.confirmedTick()) {
      tick = match.confirmedTick();
    }
    byte[] checkpoint = Snapshot.of(match.app, tick).bytes();
    visitor.link.send(post.out.begin(PacketKind.REPAIR).put(tick).put(checkpoint.length));
    visitor.upload.begin(checkpoint);
  }

  private void end() {
    ended = true;
    post.tell(new SessionEvent.Ended(endTick, match.hash()));
    for (Visitor visitor : visitors) {
      if (visitor.stage == Stage.FINISHED) {
        visitor.link.send(post.out.begin(PacketKind.ENDED));
      }
    }
  }

  boolean isAheadOfAPlayer() {
    for (int i = 0; i < visitors.size() && match.matchSettings().mode() != Mode.SERVER; i++) {
      Visitor visitor = visitors.get(i);
      if (visitor.stage == Stage.SEATED
          && !visitor.member.players().isEmpty()
          && visitor.hostLead > match.tolerance()) {
        return true;
      }
    }
    return false;
  }
}
