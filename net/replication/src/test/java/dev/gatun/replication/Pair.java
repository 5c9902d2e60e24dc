package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.util.List;
import java.util.SplittableRandom;

/** A server of any game and one client, which can each stall, on a simulated network. */
final class Pair implements AutoCloseable {
  /** What can go wrong for a while. */
  enum Hitch {
    NONE,
    SERVER_STALLS,
    CLIENT_STALLS,
    CLIENT_ONLY_POLLS,
    OUTAGE;

    static Hitch any(SplittableRandom random) {
      return List.of(SERVER_STALLS, CLIENT_STALLS, CLIENT_ONLY_POLLS, OUTAGE)
          .get(random.nextInt(4));
    }
  }

  static final int SEEDS = Integer.getInteger("gatun.seeds", 1);

  final SimulatedNetwork network;
  final ReplicationServer server;
  final ReplicationClient client;
  Hitch hitch = Hitch.NONE;

  private long serverNanos;

  Pair(Game game, Replication replication, long seed, Conditions conditions) {
    network = new SimulatedNetwork(seed, conditions);
    server =
        ReplicationServer.builder(App.builder(game).players(2), replication)
            .host(network.host(), network::nanoTime);
    client =
        ReplicationClient.builder(game, replication)
            .playAs(0)
            .join(network.addGuest(), network::nanoTime);
  }

  /** Runs until the client has a picture. */
  Pair start() {
    while (!client.hasPicture()) {
      frame();
      assertThat(client.failure()).isEmpty();
    }
    return this;
  }

  void frame() {
    frame(Meeting.FRAME_NANOS);
  }

  void frame(long nanos) {
    network.setOutage(1, hitch == Hitch.OUTAGE);
    network.advanceNanos(nanos);
    if (hitch != Hitch.SERVER_STALLS) {
      server.advanceNanos(network.nanoTime() - serverNanos);
      serverNanos = network.nanoTime();
    }
    if (hitch == Hitch.CLIENT_ONLY_POLLS) {
      client.poll();
    } else if (hitch != Hitch.CLIENT_STALLS) {
      client.advanceNanos(nanos);
    }
  }

  void run(int frames) {
    for (int frame = 0; frame < frames; frame++) {
      frame();
    }
  }

  void run(int frames, Hitch during) {
    hitch = during;
    run(frames);
    hitch = Hitch.NONE;
  }

  /** Runs until the client has run a tick. */
  void tick() {
    for (long before = client.tick(); client.tick() == before; ) {
      frame(Meeting.FRAME_NANOS / 4);
    }
  }

  static long only(WorldView world, Component<?> type) {
    Entities found = world.select(Query.all(type));
    return found.size() == 0 ? Entity.NONE : found.entity(0);
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
