package dev.gatun.host.soak;

import dev.gatun.host.botmatch.BotGuest;
import dev.gatun.host.botmatch.LocalNetwork;
import dev.gatun.host.botmatch.Outage;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.quic.QuicPort;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** One bot in one match of a soak, behind a bad link of its own, with one fault beside that. */
record SoakGuest(BotGuest bot, LocalNetwork link, Fault fault) implements AutoCloseable {
  /** The server drops a silent guest after this long. Outages are shorter or longer. */
  static final Duration TIMEOUT = Duration.ofMillis(1500);

  /** A guest that is cut off more often than this stalls its round. */
  private static final int MAX_CLIENTS = 16;

  private static final int MAX_ROUND_TRIP_MILLIS = 150;
  private static final int MAX_JITTER_MILLIS = 30;
  private static final double MAX_LOSS = 0.1;

  enum Fault {
    NONE,
    LATE_JOIN,
    OUTAGE,
    CRASH
  }

  /** The fault begins within the first {@code spanNanos} of the round. */
  static SoakGuest draw(
      PeerConfig config, QuicPort port, int match, long spanNanos, RandomGenerator random) {
    Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
    int tripMillis = random.nextInt(MAX_ROUND_TRIP_MILLIS + 1);
    int jitterMillis = random.nextInt(Math.min(MAX_JITTER_MILLIS, tripMillis / 2) + 1);
    Conditions conditions =
        Conditions.PERFECT
            .withLatency(Duration.ofMillis(tripMillis), Duration.ofMillis(jitterMillis))
            .withLoss(random.nextDouble(MAX_LOSS));
    LocalNetwork link = new LocalNetwork.Quic(port, match, random.nextLong(), conditions);
    long from = random.nextLong(spanNanos);
    long to = from + random.nextLong(2 * TIMEOUT.toNanos());
    Outage outage =
        new Outage(
            0,
            fault == Fault.LATE_JOIN ? Outage.BEFORE_START : from,
            to,
            fault == Fault.CRASH ? Outage.Kind.CRASH : Outage.Kind.CUT);
    BotGuest bot = new BotGuest(config, link, fault == Fault.NONE ? List.of() : List.of(outage));
    bot.maxClients = MAX_CLIENTS;
    return new SoakGuest(bot, link, fault);
  }

  @Override
  public void close() {
    bot.close();
    link.close();
  }
}
