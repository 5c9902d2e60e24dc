package dev.gatun.host.soak;

import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.LossyProxy;
import dev.gatun.match.simulated.Conditions;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One bot in one match, behind a bad link of its own, with one fault beside that. */
final class FaultyClient implements AutoCloseable {
  /** The server drops a silent guest after this long. Outages are shorter or longer. */
  static final Duration TIMEOUT = Duration.ofMillis(1500);

  static final Duration PATIENCE = Duration.ofMinutes(10);

  /** A guest that is cut off more often than this stalls its round. */
  static final int MAX_DIALS = 16;

  private static final long REDIAL_NANOS = 1_000_000_000;
  private static final int MAX_ROUND_TRIP_MILLIS = 150;
  private static final int MAX_JITTER_MILLIS = 30;
  private static final double MAX_LOSS = 0.1;

  enum Fault {
    NONE("none"),
    LATE_JOIN("late join"),
    OUTAGE("outage"),
    /** It vanishes without a word, and a new client takes its seat. */
    CRASH("crash");

    final String words;

    Fault(String words) {
      this.words = words;
    }
  }

  final Fault fault;

  private final InetSocketAddress server;
  private final Function<InetSocketAddress, JoinedGame> joiner;
  private final Conditions conditions;
  private final long seed;
  private final long fromNanos;
  private final long toNanos;
  private final List<LossyProxy> proxies = new ArrayList<>();
  private final List<JoinedGame> clients = new ArrayList<>();
  private @Nullable JoinedGame client;
  private long nowNanos;
  private long dialNanos;
  private boolean mayDial = true;

  /** The fault begins within the first {@code spanNanos} of this guest's time. */
  FaultyClient(
      InetSocketAddress server,
      Function<InetSocketAddress, JoinedGame> joiner,
      long spanNanos,
      RandomGenerator random) {
    this.server = server;
    this.joiner = joiner;
    fault = Fault.values()[random.nextInt(Fault.values().length)];
    int roundTripMillis = random.nextInt(MAX_ROUND_TRIP_MILLIS + 1);
    conditions =
        Conditions.PERFECT
            .withLatency(
                Duration.ofMillis(roundTripMillis),
                Duration.ofMillis(
                    random.nextInt(Math.min(MAX_JITTER_MILLIS, roundTripMillis / 2) + 1)))
            .withLoss(random.nextDouble(MAX_LOSS));
    seed = random.nextLong();
    fromNanos = fault == Fault.NONE ? 0 : random.nextLong(spanNanos);
    toNanos = fromNanos + (fault == Fault.NONE ? 0 : random.nextLong(2 * TIMEOUT.toNanos()));
    dialNanos = fault == Fault.LATE_JOIN ? toNanos : 0;
  }

  void frame(long elapsedNanos) {
    // Its time stands still while it first dials, so that the fault falls into the match.
    boolean dialling = client != null && client.confirmedTick() < 0 && !client.isOver();
    nowNanos += dialling && nowNanos < fromNanos ? 0 : elapsedNanos;
    boolean struck = nowNanos >= fromNanos && nowNanos < toNanos;
    if (client != null) {
      proxies.getLast().setBlocked(struck);
    }
    if (struck && fault == Fault.CRASH) {
      client = null;
    } else if (client != null && !client.isOver()) {
      client.frame(elapsedNanos);
      dialNanos = nowNanos + REDIAL_NANOS;
    } else if (mayDial && nowNanos >= dialNanos && clients.size() < MAX_DIALS) {
      proxies.add(new LossyProxy(server, conditions, seed + proxies.size()));
      client = joiner.apply(proxies.getLast().address());
      clients.add(client);
    }
  }

  /** Whether its fault is behind it, and it plays. */
  boolean isSettled() {
    return nowNanos >= toNanos && client != null && client.isPlaying();
  }

  void stopDialling() {
    mayDial = false;
  }

  boolean isOver() {
    return client == null || client.isOver();
  }

  /** Every client that it has had, the crashed ones too. Each still holds its last state. */
  List<JoinedGame> clients() {
    return clients;
  }

  @Override
  public void close() {
    proxies.forEach(proxy -> proxy.setBlocked(false));
    clients.forEach(JoinedGame::close);
    proxies.forEach(LossyProxy::close);
  }
}
