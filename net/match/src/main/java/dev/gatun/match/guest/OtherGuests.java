package dev.gatun.match.guest;

import dev.gatun.match.Member;
import dev.gatun.match.Mode;
import dev.gatun.match.Refusal;
import dev.gatun.match.commands.CommandLog;
import dev.gatun.match.commands.CommandLogs;
import dev.gatun.match.commands.CommandSender;
import dev.gatun.match.connection.GuestConnection;
import dev.gatun.match.connection.Link;
import dev.gatun.match.connection.RateLimit;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Round;
import dev.gatun.match.time.RoundTrip;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a guest sends straight to the other guests of a round, and how far away each is. */
final class OtherGuests {
  private final GuestRole guest;
  private final GuestConnection network;
  private final Link link;
  private final Round round;
  private final MatchRound match;
  private final CommandLogs logs;
  private final RateLimit[] hints;

  /** By the first player of each other guest: the round trip of hints. */
  private final RoundTrip[] directTrips;

  /** The guest that each of those was measured to, or 0 while there is none. */
  private final int[] measuredPeers;

  /** Shared by those, so that a guest which changes seats still echoes times that make sense. */
  private final long bornNanos;

  /** By player: their round trip to the host, or less than 0 if they have none. */
  private final long[] hostTripNanos;

  OtherGuests(GuestRole guest, Link link, Round round) {
    this.guest = guest;
    this.link = link;
    this.round = round;
    network = guest.network;
    match = round.match;
    logs = match.logs;
    hints = new RateLimit[match.app.players()];
    Arrays.setAll(hints, _ -> new RateLimit(Link.DATAGRAMS_PER_SECOND, network.now));
    directTrips = new RoundTrip[hints.length];
    measuredPeers = new int[hints.length];
    bornNanos = network.now;
    hostTripNanos = new long[hints.length];
    Arrays.fill(hostTripNanos, -1);
  }

  /** Reads the one round trip that a host's pulse tells of. */
  void readPing() {
    int player = network.in.upTo(hostTripNanos.length - 1);
    hostTripNanos[player] = (network.in.upTo(Integer.MAX_VALUE) - 1L) * 1_000_000;
  }

  /** With peer rollback commands go one way. Otherwise this guest's own must come back. */
  long tripNanos() {
    long longest = link.roundTripNanos();
    if (match.settings.mode() != Mode.ROLLBACK) {
      return longest;
    }
    for (int i = 0; i < guest.members.size(); i++) {
      Member other = guest.members.get(i);
      longest = Math.max(longest, isOtherPlayingGuest(other) ? pingNanos(other) : 0);
    }
    return longest / 2;
  }

  /** The round trip to a player, or -1 if it is not known. */
  long pingNanos(int player) {
    for (int i = 0; i < guest.members.size(); i++) {
      if (guest.members.get(i).players().contains(player)) {
        return pingNanos(guest.members.get(i));
      }
    }
    return -1;
  }

  private long pingNanos(Member other) {

    long beyondHost = other.peer() == Transport.HOST ? 0 : hostTripNanos[slot(other)];
    if (other.peer() != Transport.HOST && directTrip(other).isCurrent(network.now)) {
      return directTrip(other).nanos();
    }
    return beyondHost < 0 ? -1 : link.roundTripNanos() + beyondHost;
  }

  private RoundTrip directTrip(Member playingGuest) {
    int slot = slot(playingGuest);
    if (measuredPeers[slot] != playingGuest.peer()) {
      measuredPeers[slot] = playingGuest.peer();
      directTrips[slot] = new RoundTrip(bornNanos);
    }
    return directTrips[slot];
  }

  private int slot(Member playing) {
    return playing.players().getFirst() % hints.length;
  }

  private boolean isOtherPlayingGuest(Member member) {
    return member.peer() != Transport.HOST
        && member.peer() != Objects.requireNonNull(guest.self()).peer()
        && !member.players().isEmpty();
  }

  /** Reads commands straight from another guest. They only ever improve a guess. */
  void readHint(@Nullable Member sender) {
    if (sender == null
        || sender.players().isEmpty()
        || !match.seated
        || match.settings.mode() != Mode.ROLLBACK) {
      return;
    }
    if (!hints[slot(sender)].take(network.now)) {
      network.refuse(Refusal.FLOOD);
      return;
    }
    GuestRound.require(network.in.kind() == PacketKind.HINT, PacketKind.HINT);
    if (round.isOfThisRound() && network.in.upTo(Integer.MAX_VALUE) == guest.seating) {
      directTrip(sender).read(network.in, true, network.now);
      for (InputSpans.Reader span = network.in.spans(); span.next(match.app.players()); ) {
        takeHint(sender, span);
      }
    }
  }

  private void takeHint(Member sender, InputSpans.Reader span) {
    int player = span.player;
    if (!sender.players().contains(player)
        || Objects.requireNonNull(guest.self()).players().contains(player)) {
      network.refuse(Refusal.WRONG_PLAYER);
    } else if (logs.isFarOff(span.end())) {
      network.refuse(Refusal.FAR_TICK);
    } else if (span.end() > logs.agreed(player).next()) {
      CommandLog log = logs.proposed(player);
      long wanted = Math.max(span.first, logs.agreed(player).next());
      if (wanted > log.next()) {
        log.restartAt(wanted);
      }
      logs.extend(log, span, Packet.NO_TICK);
    }
  }

  void sendHints(Packet hint, CommandSender commands) {
    if (match.settings.mode() != Mode.ROLLBACK || !match.seated || match.locals.isEmpty()) {
      return;
    }
    for (int i = 0; i < guest.members.size(); i++) {
      Member other = guest.members.get(i);
      if (isOtherPlayingGuest(other)) {
        directTrip(other)
            .write(hint.begin(PacketKind.HINT).put(match.number).put(guest.seating), network.now);
        commands.writeUnacknowledged(hint);
        network.transport.sendDatagram(other.peer(), hint.written());
      }
    }
  }
}
