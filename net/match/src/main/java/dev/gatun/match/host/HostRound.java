package dev.gatun.match.host;

import dev.gatun.ecs.Tick;
import dev.gatun.match.CloseCode;
import dev.gatun.match.Mode;
import dev.gatun.match.Refusal;
import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.connection.HostConnections;
import dev.gatun.match.connection.PeerText;
import dev.gatun.match.connection.RateLimit;
import dev.gatun.match.host.RemoteGuest.Stage;
import dev.gatun.match.session.ConfirmedHashes;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Offers;
import dev.gatun.match.session.Round;
import dev.gatun.match.time.Pace;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The host's side of one match: bringing guests in, their commands, pauses, repairs and the end.
 */
public final class HostRound extends Round {
  private static final int CHECKPOINTS_PER_SECOND = 4;

  /** A guest is dropped unless, while others wait, it supplies one tick in this many. */
  private static final int SLOWEST_PACE = 10;

  final CommandAuthority seats;

  private final HostRole host;
  private final HostConnections<RemoteGuest> network;
  private final List<RemoteGuest> guests;
  private final RateLimit checkpoints;

  private long pauseTick = Packet.NO_TICK;
  private long endTick = Packet.NO_TICK;
  private long supervisedNanos;
  private long lastTickNanos;

  HostRound(HostRole host, MatchRound match) {
    super(host, match);
    this.host = host;
    network = host.network;
    guests = host.guests;
    seats = new CommandAuthority(match, network);
    supervisedNanos = network.now;
    checkpoints = new RateLimit(CHECKPOINTS_PER_SECOND, network.now);
    host.tell(new SessionEvent.Offered(match.settings));
  }

  void offerTo(RemoteGuest guest) {
    guest.enterLobby();
    network.offer(guest.link, Offers.write(message(PacketKind.OFFER), match.settings));
  }

  public void start() {
    if (!begun) {
      begun = true;
      match.seated = true;
      supervisedNanos = network.readClock();
      host.announce(match);
      for (RemoteGuest guest : guests) {
        if (guest.stage == Stage.AGREED && guest.fresh) {
          begin(guest, new byte[0]);
          seat(guest, guest.member.players(), 0);
        }
      }
    }
  }

  private void begin(RemoteGuest guest, byte[] checkpoint) {
    long tick = match.app.confirmedTick();
    guest.stage = Stage.CATCHING_UP;
    guest.hashedEnd = tick;
    guest.link.send(network.out.begin(PacketKind.BEGIN).put(tick).put(checkpoint.length));
    guest.upload.begin(checkpoint);
    for (int player = Tick.HOST; player < match.app.players(); player++) {
      guest.commands.add(player, match.logs.agreed(player), tick);
    }
    guest.link.send(describeStop());
  }

  /** Seats a guest's players from a tick that its first commands for them can reach in time. */
  void seatSoon(RemoteGuest guest, List<Integer> players) {
    long travel =
        (long) match.ticksIn(Math.min(1_000_000_000, guest.link.roundTripNanos() * 3 / 2));
    seat(guest, players, match.logs.agreed(Tick.HOST).next() + travel + 1);
  }

  /** A match that has ended keeps its players, for whatever still shows it. */
  void setLocalPlayers(List<Integer> players) {
    if (!ended) {
      match.setPlayers(players);
      seats.seatLocals();
    }
  }

  private void seat(RemoteGuest guest, List<Integer> players, long earliest) {
    long first = seats.give(players, earliest, host.seating);
    if (first != Packet.NO_TICK) {
      guest.stage = Stage.SEATED;
      long returning =
          players.stream().filter(network.seats::isReturn).mapToLong(player -> 1L << player).sum();
      guest.link.send(network.out.begin(PacketKind.SEAT).put(first).put(returning));
    } else {
      host.dismiss(guest, CloseCode.FULL, true, "its seat is not free yet");
    }
  }

  void setPaused(boolean paused) {
    if (state() == (paused ? Session.State.PLAYING : Session.State.PAUSED)) {
      pauseTick = paused ? match.logs.agreed(Tick.HOST).next() : Packet.NO_TICK;
      applyStop();
    }
  }

  public void endAt(long tick) {
    // Guests that know of an end that has been reached may already have answered.
    if (match.logs.agreed(Tick.HOST).next() < endTick) {
      endTick = Math.clamp(tick, match.logs.agreed(Tick.HOST).next(), Packet.NO_TICK);
      applyStop();
    }
  }

  private void applyStop() {
    stopAt(Math.min(pauseTick, endTick), pauseTick < endTick);
    for (RemoteGuest guest : guests) {
      if (guest.getsCommands()) {
        guest.link.send(describeStop());
      }
    }
  }

  private Packet describeStop() {
    return network.out.begin(PacketKind.STOP).put(match.stopTick).put(paused);
  }

  void read(RemoteGuest guest, PacketKind kind) {
    Packet in = network.in;
    if (!isOfThisRound() || !guest.getsCommands()) {
      return;
    }
    switch (kind) {
      case PULSE -> {
        guest.tick = Math.max(guest.tick, in.tick());
        guest.advantage.read(in);
        guest.commands.readAcknowledgements(in, /* sameLogs= */ true, network.now);
        readCommands(guest);
      }
      case COMMANDS -> readCommands(guest);
      case CAUGHT_UP -> {
        if (guest.stage == Stage.CATCHING_UP) {
          seatSoon(guest, guest.member.players());
        }
      }
      case DESYNC -> guest.desyncTick = in.tick();
      case REPORT -> {
        if (guest.reports++ >= guest.repairs) {
          throw new Malformed("a report of no desync");
        }
        host.tell(
            new SessionEvent.Desynced(guest.member, in.tick(), PeerText.readReason(in), List.of()));
      }
      case FINISHED -> finish(guest, in.getLong());
      default -> throw new IllegalArgumentException(kind + " is no part of a round.");
    }
  }

  private void finish(RemoteGuest guest, long hash) {
    if (match.app.confirmedTick() != endTick || hash != match.app.hash() || !guest.isSeated()) {
      throw new Malformed("an end that the host does not have");
    }
    guest.stage = Stage.FINISHED;
    confirmEnd(guest);
  }

  private void confirmEnd(RemoteGuest guest) {
    if (ended && guest.stage == Stage.FINISHED) {
      guest.link.send(network.out.begin(PacketKind.ENDED));
    }
  }

  private void readCommands(RemoteGuest guest) {
    long before = supplied(guest);
    int seating = network.in.upTo(Integer.MAX_VALUE);
    for (InputSpans.Reader span = network.in.spans(); span.next(match.app.players()); ) {
      if (!guest.isSeated()
          || !guest.member.players().contains(span.player)
          || !seats.wasGivenBy(seating, span.player)) {
        // The seat may have been the guest's when it sent this.
        if (seating >= host.seating) {
          network.strike(guest.link.peer(), Refusal.WRONG_PLAYER);
        }
      } else if (match.logs.isFarOff(span.end())) {
        network.strike(guest.link.peer(), Refusal.FAR_TICK);
      } else if (!guest.overOrderLimit) {
        guest.overOrderLimit = !seats.take(span);
      }
    }
    long newNanos = (supplied(guest) - before) * match.tickNanos();
    if (newNanos > 0) {
      guest.stallNanos = Math.max(0, guest.stallNanos - SLOWEST_PACE * newNanos);
      guest.advantage.measure((double) (match.tick() - before), newNanos / 1e9);
    }
  }

  private long supplied(RemoteGuest guest) {
    long least = Packet.NO_TICK;
    for (int i = 0; i < guest.member.players().size(); i++) {
      least = Math.min(least, seats.inbox(guest.member.players().get(i)).next());
    }
    return least;
  }

  private boolean holdsUp(RemoteGuest guest) {
    long supplied = guest.stage == Stage.SEATED ? supplied(guest) : Packet.NO_TICK;
    return match.settings.mode() != Mode.SERVER
        && supplied == match.logs.agreedEnd()
        && supplied < match.stopTick
        && !match.canRun();
  }

  void writePulse(RemoteGuest guest, Packet pulse) {
    pulse.put(guest.getsCommands() ? match.number : 0);
    if (guest.getsCommands()) {
      List<Integer> players = guest.member.players();
      guest.advantage.write(pulse.put(match.tick()).put(match.inputDelay()).put(!match.canRun()));
      guest.pingedPlayer = (guest.pingedPlayer + 1) % match.app.players();
      pulse
          .put(guest.pingedPlayer)
          .put(Math.floorDiv(pingNanos(guest.pingedPlayer), 1_000_000) + 1);
      pulse.put(host.seating).put(guest.isSeated() ? players.size() : 0);
      for (int i = 0; i < players.size() && guest.isSeated(); i++) {
        pulse.put(seats.inbox(players.get(i)).next());
      }
      guest.hashedEnd = match.hashes.write(pulse, guest.hashedEnd);
      guest.commands.write(pulse, message(PacketKind.COMMANDS), guest.link, network.now);
    }
  }

  @Override
  public void supervise() {
    // Bounded, so that a hitch of the host's own is not held against a guest.
    long elapsed = Math.min(network.now - supervisedNanos, host.options.interruptionNanos());
    supervisedNanos = network.now;
    for (int i = guests.size() - 1; i >= 0; i--) {
      enforceLimits(guests.get(i), elapsed);
    }
    if (!begun) {
      if (agreedPlayers() >= Math.min(host.options.startWith, match.app.players())) {
        start();
      }
      return;
    }
    fitPredictionLimit();
    match.runner.settle();
    boolean atEnd = match.app.confirmedTick() == endTick;
    lastTickNanos += atEnd ? elapsed : 0;
    boolean allFinished = atEnd;
    for (int i = guests.size() - 1; i >= 0; i--) {
      RemoteGuest guest = guests.get(i);
      guest.stallNanos += holdsUp(guest) ? elapsed : 0;
      boolean unfinished = guest.getsCommands() && guest.stage != Stage.FINISHED;
      allFinished &= !unfinished;
      if (guest.stallNanos > host.options.timeoutNanos) {
        host.dismiss(guest, CloseCode.TOO_SLOW, true, "its commands came too slowly");
      } else if (unfinished && !ended && lastTickNanos > host.options.patienceNanos()) {
        host.dismiss(guest, CloseCode.TOO_SLOW, true, "it did not confirm the end");
      } else if (guest.stage == Stage.AGREED && checkpoints.take(network.now)) {
        allFinished = false;
        begin(guest, Snapshot.of(match.app, match.app.confirmedTick()).bytes());
      } else if (guest.desyncTick != ConfirmedHashes.NONE
          && !guest.upload.isBusy()
          && checkpoints.take(network.now)) {
        repair(guest);
      }
    }
    if (allFinished && !ended) {
      end();
      guests.forEach(this::confirmEnd);
    }
  }

  private void enforceLimits(RemoteGuest guest, long elapsedNanos) {
    guest.noteProgress(match, elapsedNanos);
    if (guest.commands.isOutrun()) {
      host.dismiss(guest, CloseCode.TOO_SLOW, true, "it fell too far behind");
    } else if (guest.overOrderLimit) {
      network.refuse(Refusal.FLOOD);
      host.dismiss(
          guest,
          CloseCode.FLOOD,
          true,
          "its orders took over " + CommandAuthority.ORDER_BYTES_PER_SECOND + " bytes a second");
    } else if (guest.idleNanos > host.options.patienceNanos()) {
      // A newer checkpoint may help, so it may dial again.
      host.dismiss(guest, CloseCode.TOO_SLOW, true, "it was not catching up");
    }
  }

  private int agreedPlayers() {
    int agreed = match.locals.size();
    for (int i = 0; i < guests.size(); i++) {
      agreed += guests.get(i).stage == Stage.AGREED ? guests.get(i).member.players().size() : 0;
    }
    return agreed;
  }

  private void repair(RemoteGuest guest) {
    long tick = guest.desyncTick;
    guest.desyncTick = ConfirmedHashes.NONE;
    if (++guest.repairs > MatchRound.MAX_REPAIRS) {
      host.dismiss(
          guest,
          CloseCode.DESYNC,
          false,
          "it diverged "
              + guest.repairs
              + " times: use one build of the game on both, and if it is one, run gatun verify");
      return;
    }
    if (tick < match.app.history().oldestTick() || tick > match.app.confirmedTick()) {
      tick = match.app.confirmedTick();
    }
    byte[] checkpoint = Snapshot.of(match.app, tick).bytes();
    guest.link.send(network.out.begin(PacketKind.REPAIR).put(tick).put(checkpoint.length));
    guest.upload.begin(checkpoint);
  }

  @Override
  public boolean supply() {
    seats.supply();
    return true;
  }

  private void fitPredictionLimit() {
    long longest = 0;
    for (int i = 0; i < guests.size(); i++) {
      longest = Math.max(longest, guests.get(i).plays() ? guests.get(i).link.roundTripNanos() : 0);
    }
    if (match.settings.mode() == Mode.ROLLBACK) {
      match.lookahead.fit(match.ticksIn(longest / 2), match.margin(0));
    }
  }

  /** Whether the host keeps level with this guest. A server keeps its own time. */
  private boolean isPeer(RemoteGuest guest) {
    return guest.plays() && match.settings.mode() != Mode.SERVER;
  }

  /** The host slows down for a player who is behind, but no guest can make it hurry. */
  @Override
  public double speed() {
    double ahead = 0;
    for (int i = 0; i < guests.size(); i++) {
      ahead = Math.max(ahead, isPeer(guests.get(i)) ? guests.get(i).advantage.ticks() : 0);
    }
    return Pace.ofHost(ahead, match.app.ticksPerSecond());
  }

  @Override
  public long levelTick() {
    long least = Packet.NO_TICK;
    for (int i = 0; i < guests.size(); i++) {
      least = Math.min(least, isPeer(guests.get(i)) ? guests.get(i).tick : Packet.NO_TICK);
    }
    return least == Packet.NO_TICK ? 0 : least;
  }

  @Override
  public double frameAdvantage() {
    return guests.stream()
        .filter(this::isPeer)
        .map(guest -> guest.advantage.ticks())
        .max(Comparator.comparingDouble(Math::abs))
        .orElse(0.0);
  }

  @Override
  public long pingNanos(int player) {
    for (int i = 0; i < guests.size(); i++) {
      if (guests.get(i).member.players().contains(player)) {
        return guests.get(i).link.roundTripNanos();
      }
    }
    return Objects.requireNonNull(host.self()).players().contains(player) ? 0 : -1;
  }
}
