package dev.gatun.match.guest;

import dev.gatun.ecs.Tick;
import dev.gatun.match.Member;
import dev.gatun.match.commands.CommandLogs;
import dev.gatun.match.commands.CommandSender;
import dev.gatun.match.commands.LocalPlayer;
import dev.gatun.match.connection.GuestConnection;
import dev.gatun.match.connection.Link;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Role;
import dev.gatun.match.session.Round;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.ArrayList;
import java.util.List;

/** A guest's side of one match, for as long as one connection lasts. */
final class GuestRound extends Round {
  private final TimeSync timeSync;
  private final GuestRole guest;
  private final GuestConnection network;
  private final Link link;

  private final CommandLogs logs;

  private final CommandSender commands = new CommandSender();
  private final CheckpointDownload download;
  final OtherGuests others;

  /** The local players for which the host has named a first tick. */
  private final List<LocalPlayer> seated = new ArrayList<>();

  private boolean loaded;
  private boolean askedForSeat;

  private boolean finished;

  private boolean hostIsSilent;

  GuestRound(GuestRole guest, Link link, MatchRound match) {
    super(guest, match);
    this.guest = guest;
    this.link = link;

    network = guest.network;
    logs = match.logs;
    timeSync = new TimeSync(match, link);
    download = new CheckpointDownload(guest, link, this);
    others = new OtherGuests(guest, link, this);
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
        if (isOfThisRound()) {
          readCommands(kind == PacketKind.PULSE);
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
      case SEAT -> sitDown(in.tick(), in.number(0, Long.MAX_VALUE));
      case STOP -> stopAt(in.tick(), in.flag());
      case ENDED -> {
        require(finished && !ended, kind);
        end();
      }
      default -> require(false, kind);
    }
  }

  static void require(boolean inTurn, PacketKind kind) {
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

  /** {@code returning} has a bit for each player whose join is a return. */
  private void sitDown(long firstTick, long returning) {
    require(loaded, PacketKind.SEAT);
    match.seated = true;
    for (LocalPlayer local : match.locals) {
      if (!seated.contains(local)) {
        seated.add(local);
        local.sitDown((returning >>> local.player & 1) == 1);
        logs.proposed(local.player).restartAt(firstTick);
        commands.add(local.player, logs.proposed(local.player), firstTick);
      }
    }
  }

  /** A match that has ended keeps its players, for whatever still shows it. */
  void setLocalPlayers(List<Integer> players) {
    if (players.stream().anyMatch(player -> player >= match.app.players())) {
      throw new Malformed("a seat is beyond the players");
    }
    for (LocalPlayer local : List.copyOf(seated)) {
      if (!players.contains(local.player)) {
        seated.remove(local);
        commands.remove(local.player);
        // The host takes no more of its commands, so they would make a wrong guess.
        logs.proposed(local.player).restartAt(logs.agreed(local.player).next());
        logs.revisedFrom = Math.min(logs.revisedFrom, logs.agreed(local.player).next());
      }
    }
    if (!ended) {
      match.setPlayers(players);
    }
  }

  private void readCommands(boolean inPulse) {
    if (inPulse) {
      timeSync.read(network.in);
      others.readPing();
      boolean sameSeats = network.in.upTo(Integer.MAX_VALUE) == guest.seating;
      commands.readAcknowledgements(network.in, sameSeats, network.now);
      match.hashes.read(network.in);
    }
    long before = logs.agreed(Tick.HOST).next();
    for (InputSpans.Reader span = network.in.spans(); span.next(match.app.players()); ) {
      logs.extend(logs.agreed(span.player), span, loaded ? logs.needed() : 0);
    }
    match.lookahead.fit(match.ticksIn(others.tripNanos()), match.margin(2 * link.jitterNanos()));
    timeSync.heard(before, logs.agreed(Tick.HOST).next());
  }

  /** Takes the local players' commands up to the input delay, and returns whether ticks may run. */
  @Override
  public boolean supply() {
    for (long tick = nextInputTick();
        tick <= match.tick() + match.inputDelay()
            && tick < match.stopTick
            && match.hasRoom(Math.min(commands.acknowledged(), logs.needed()));
        tick++) {
      // A server has already run such a tick, so input is kept for one that it has not.
      boolean tooLate = tick < logs.agreedEnd();
      boolean inputWaits = tooLate;
      for (int i = 0; i < match.locals.size(); i++) {
        LocalPlayer local = match.locals.get(i);
        if (seated.contains(local) && match.outbox(local).next() == tick) {
          logs.append(match.outbox(local), tooLate ? local.idle() : local.take());
        } else {
          inputWaits |= local.skip();
        }
      }
      match.inputsTaken += inputWaits ? 0 : 1;
    }
    return loaded;
  }

  /** A player who has just taken a seat may begin before or after the others' next tick. */
  private long nextInputTick() {
    long least = Packet.NO_TICK;
    for (int i = 0; i < seated.size(); i++) {
      least = Math.min(least, match.outbox(seated.get(i)).next());
    }
    return least;
  }

  @Override
  public double speed() {
    return timeSync.speed();
  }

  @Override
  public double frameAdvantage() {
    return timeSync.frameAdvantage();
  }

  @Override
  public long pingNanos(int player) {
    return others.pingNanos(player);
  }

  @Override
  public long levelTick() {
    return timeSync.levelTick();
  }

  @Override
  public long catchUpTick() {
    return timeSync.catchUpTick();
  }

  @Override
  public void supervise() {
    boolean silent = link.silenceNanos(network.now) > guest.options.interruptionNanos();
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
      link.send(message(PacketKind.CAUGHT_UP));
    }
    if (!finished && !paused && match.seated && match.hashes.verified() == match.stopTick) {
      finished = true;
      link.send(message(PacketKind.FINISHED).putLong(match.app.hash()));
    }
  }

  void sendPulse(Packet pulse) {
    pulse.put(begun ? match.number : 0);
    if (begun) {
      timeSync.write(pulse);
      pulse.put(match.app.players() + 1L);
      for (int player = Tick.HOST; player < match.app.players(); player++) {
        pulse.put(logs.agreed(player).next());
      }
      commands.write(
          pulse.put(guest.seating),
          message(PacketKind.COMMANDS).put(guest.seating),
          link,
          network.now);
    }
    link.sendPulse(pulse);
    others.sendHints(pulse, commands);
  }
}
