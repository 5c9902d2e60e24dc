package dev.gatun.host.botmatch;

import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.Transport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One bot that comes to a match through its outages, with as many clients as that takes. */
public final class BotGuest implements AutoCloseable {
  /** How long a guest that was cut off waits before it comes with a new client. */
  private static final long REDIAL_NANOS = 1_000_000_000;

  /** Every client that it has had. Each still holds its last state. */
  public final List<JoinedGame> clients = new ArrayList<>();

  /** It makes no more clients than this. A match's client also dials again by itself. */
  public int maxClients = 1;

  final PeerConfig config;
  final PeerClock clock = new PeerClock();

  /** Its own link, in place of the network's usual one. */
  @Nullable Conditions link;

  /** Whether other guests can send to it directly over that link. */
  boolean reachable = true;

  private final LocalNetwork network;
  private final List<Outage> outages;
  private final List<Integer> peers = new ArrayList<>();
  private @Nullable JoinedGame client;
  private long waitNanos;

  /** It dials as soon as it is outside its outages. */
  public BotGuest(PeerConfig config, LocalNetwork network, List<Outage> outages) {
    this.config = config;
    this.network = network;
    this.outages = outages;
  }

  /** Its present client, or null before it comes and after a crash. */
  public @Nullable JoinedGame client() {
    return client;
  }

  /**
   * Lets time pass: it cuts or mends its link as planned for {@code time}, and dials if that is
   * due.
   */
  public void connect(double time, long elapsedNanos) {
    boolean crashed = Outage.isUnderWay(Outage.Kind.CRASH, outages, time);
    boolean out = crashed || Outage.isUnderWay(Outage.Kind.CUT, outages, time);
    if (client != null) {
      network.setOutage(peers.getLast(), out);
      client = crashed ? null : client;
    }
    clock.advance(elapsedNanos, Outage.isUnderWay(Outage.Kind.HITCH, outages, time));
    waitNanos = isOver() ? waitNanos - elapsedNanos : REDIAL_NANOS;
    if (!out && waitNanos <= 0 && !isDone()) {
      clock.restart();
      Transport transport = network.addGuest();
      if (link != null) {
        network.setConditions(network.guests, link, reachable);
      }
      client = config.join(transport);
      clients.add(client);
      peers.add(network.guests);
      waitNanos = REDIAL_NANOS;
    }
  }

  /** Leaves its client behind, and comes with a new one for other seats. */
  void rejoin(int... seats) {
    config.seats = seats;
    client = null;
    waitNanos = 0;
  }

  /** Runs a frame of its client, if one is due. */
  public void frame() {
    if (client != null && !client.isOver()) {
      clock.frame(client);
    }
  }

  /** Whether its first client waits for the game. */
  public boolean isDialling() {
    return clients.size() == 1 && !isOver() && clients.getFirst().simulation() == null;
  }

  /** Whether its outages are behind it, and it plays. */
  public boolean isSettled(double time) {
    return outages.stream().allMatch(outage -> time >= outage.to())
        && client != null
        && client.isPlaying();
  }

  /** Whether it has no client that is still in the game. */
  public boolean isOver() {
    return client == null || client.isOver();
  }

  /** Whether it has seen the end, or will not come again. */
  boolean isDone() {
    return isOver()
        && (clients.size() >= maxClients || (client != null && client.failure().isEmpty()));
  }

  @Override
  public void close() {
    peers.forEach(peer -> network.setOutage(peer, false));
    clients.forEach(JoinedGame::close);
  }
}
