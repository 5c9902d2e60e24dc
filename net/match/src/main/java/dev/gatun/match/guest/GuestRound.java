package dev.gatun.match.guest;

import dev.gatun.ecs.Tick;
import dev.gatun.match.Member;
import dev.gatun.match.Mode;
import dev.gatun.match.Refusal;
import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.commands.CommandLog;
import dev.gatun.match.commands.CommandLogs;
import dev.gatun.match.commands.CommandSender;
import dev.gatun.match.commands.LocalPlayer;
import dev.gatun.match.connection.GuestConnection;
import dev.gatun.match.connection.Link;
import dev.gatun.match.connection.RateLimit;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Role;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A guest's side of one match, for as long as one connection lasts. */
final class GuestRound {
  final TimeSync timeSync;

  private final GuestRole guest;
  private final GuestConnection network;
  private final Link link;
  private final MatchRound match;
  private final CommandLogs logs;
  private final int number;
  private final CommandSender commands = new CommandSender();
  private final CheckpointDownload download;
  private final RateLimit[] hints;
  private final InputSpans.Sink agreedSink = this::takeAgreed;
  private final InputSpans.Sink hintSink = this::takeHint;
  private List<Integer> hinted = List.of();
  private boolean begun;
  private boolean loaded;
  private boolean askedForSeat;
  private boolean paused;
  private boolean finished;
  private boolean ended;
  private boolean hostIsSilent;

  GuestRound(GuestRole guest, Link link, MatchRound match, int number) {
    this.guest = guest;
    this.link = link;
    this.match = match;
    this.number = number;
    network = guest.network;
    logs = match.logs;
    timeSync = new TimeSync(match, link);
    download = new CheckpointDownload(guest, link, match, number);
    hints = new RateLimit[match.app.players()];
    Arrays.setAll(hints, _ -> new RateLimit(Link.DATAGRAMS_PER_SECOND, network.now));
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
    Packet in = network.in;
    if (kind == PacketKind.PULSE && !begun) {
      return;
    }
    require(begun != (kind == PacketKind.BEGIN), kind);
    switch (kind) {
      case BEGIN -> begin(in.tick(), in.upTo(CheckpointDownload.MAX_CHECKPOINT_BYTES));
      case PULSE, COMMANDS -> {
        if (in.upTo(Integer.MAX_VALUE) == number) {
          if (kind == PacketKind.PULSE) {
            timeSync.hear(in.tick());
            commands.readAcknowledgements(in, network.now);
            match.hashes.read(in);
          }
          InputSpans.read(in, match.app.players(), agreedSink);
        }
      }
      case PIECE -> {
        if (download.readPiece() && !loaded) {
          loaded = true;
          guest.announce(match);
        }
      }
      case REPAIR ->
          download.expectRepair(in.tick(), in.upTo(CheckpointDownload.MAX_CHECKPOINT_BYTES));
      case SEAT -> sitDown(in.tick());
      case STOP -> stop(in.tick(), in.flag());
      case ENDED -> {
        require(finished && !ended, kind);
        ended = true;
        guest.tell(new SessionEvent.Ended(match.tick(), match.app.hash()));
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
    logs.restartAt(tick);
    match.stopTick = Packet.NO_TICK;
    if (checkpointBytes > 0) {
      download.expect(tick, checkpointBytes);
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
      logs.proposed(local.player).restartAt(firstTick);
      commands.add(local.player, logs.proposed(local.player), firstTick);
    }
  }

  private void stop(long tick, boolean isPause) {
    if (isPause != paused) {
      guest.tell(isPause ? new SessionEvent.Paused(tick) : new SessionEvent.Resumed());
    }
    paused = isPause;
    match.stopTick = tick;
  }

  private void takeAgreed(int player, long tick, int ticks, byte[] bytes, int offset, int length) {
    long keepFrom = loaded ? logs.needed() : 0;
    logs.extend(logs.agreed(player), tick, ticks, bytes, offset, length, keepFrom);
  }

  /** Reads commands straight from another guest. They only ever improve a guess. */
  void readHint(@Nullable Member sender) {
    if (sender == null
        || sender.players().isEmpty()
        || !match.seated
        || match.settings.mode() != Mode.ROLLBACK) {
      return;
    }
    if (!hints[sender.players().getFirst() % hints.length].take(network.now)) {
      network.refuse(Refusal.FLOOD);
      return;
    }
    require(network.in.kind() == PacketKind.HINT, PacketKind.HINT);
    if (network.in.upTo(Integer.MAX_VALUE) == number) {
      hinted = sender.players();
      InputSpans.read(network.in, match.app.players(), hintSink);
    }
  }

  private void takeHint(int player, long tick, int ticks, byte[] bytes, int offset, int length) {
    if (!hinted.contains(player)
        || Objects.requireNonNull(guest.self()).players().contains(player)) {
      network.refuse(Refusal.WRONG_PLAYER);
    } else if (logs.isFarOff(tick + ticks)) {
      network.refuse(Refusal.FAR_TICK);
    } else if (tick + ticks > logs.agreed(player).next()) {
      CommandLog log = logs.proposed(player);
      long wanted = Math.max(tick, logs.agreed(player).next());
      if (wanted > log.next()) {
        log.restartAt(wanted);
      }
      logs.extend(log, tick, ticks, bytes, offset, length, Packet.NO_TICK);
    }
  }

  /** Takes the local players' commands up to the input delay, and returns whether ticks may run. */
  boolean supply() {
    if (!match.seated || match.locals.isEmpty()) {
      return loaded;
    }
    CommandLog first = logs.proposed(match.locals.getFirst().player);
    while (first.next() <= match.tick() + match.inputDelay
        && first.next() < match.stopTick
        && hasRoom()) {
      // A server has already run such a tick, so input is kept for one that it has not.
      boolean tooLate = first.next() < logs.agreedEnd();
      for (int i = 0; i < match.locals.size(); i++) {
        LocalPlayer local = match.locals.get(i);
        logs.append(logs.proposed(local.player), tooLate ? local.idle() : local.take());
      }
      match.inputsTaken += tooLate ? 0 : 1;
    }
    return true;
  }

  private boolean hasRoom() {
    long keepFrom = Math.min(commands.acknowledged(), logs.needed());
    for (int i = 0; i < match.locals.size(); i++) {
      if (!logs.hasRoom(logs.proposed(match.locals.get(i).player), keepFrom)) {
        return false;
      }
    }
    return true;
  }

  void supervise(boolean silent) {
    Member host = guest.member(Transport.HOST);
    if (silent != hostIsSilent && host != null) {
      hostIsSilent = silent;
      guest.note(silent ? Role.MemberChange.INTERRUPTED : Role.MemberChange.RECOVERED, host, "");
    }
    if (loaded) {
      match.runner.retreatTo(match.stopTick);
      match.runner.settle();
    }
  }

  /** Tells the host what the latest ticks have shown. */
  void report() {
    if (!loaded || download.checkHashes()) {
      return;
    }
    if (!askedForSeat && timeSync.hasCaughtUp()) {
      askedForSeat = true;
      link.send(network.out.begin(PacketKind.CAUGHT_UP).put(number));
    }
    if (!finished && !paused && match.seated && match.hashes.verified() == match.stopTick) {
      finished = true;
      link.send(network.out.begin(PacketKind.FINISHED).put(number).putLong(match.app.hash()));
    }
  }

  void sendPulse(Packet pulse) {
    pulse.put(begun ? number : 0);
    if (begun) {
      pulse.put(match.tick()).put(match.app.players() + 1L);
      for (int player = Tick.HOST; player < match.app.players(); player++) {
        pulse.put(logs.agreed(player).next());
      }
      commands.write(pulse, network.out.begin(PacketKind.COMMANDS).put(number), link, network.now);
    }
    link.sendPulse(pulse);
    if (match.settings.mode() == Mode.ROLLBACK) {
      sendHints(pulse.begin(PacketKind.HINT).put(number));
    }
  }

  private void sendHints(Packet hint) {
    int empty = hint.size();
    commands.writeUnacknowledged(hint);
    for (int i = 0; i < guest.members.size() && hint.size() > empty; i++) {
      Member other = guest.members.get(i);
      if (other.peer() != Transport.HOST
          && other.peer() != Objects.requireNonNull(guest.self()).peer()
          && !other.players().isEmpty()) {
        network.transport.sendDatagram(other.peer(), hint.written());
      }
    }
  }
}
