package dev.gatun.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.joml.Intersectiond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Four bots on the simulated network, at 100 ms and 5% loss. */
class ReplicatedArenaTest {
  private static final long FRAME_NANOS = 16_666_667;
  private static final int SEED = Integer.getInteger("gatun.seed", 1);

  private final Replication replication = new ArenaReplication().replication();
  private final SimulatedNetwork network =
      new SimulatedNetwork(
          SEED,
          Conditions.PERFECT.withLatency(Duration.ofMillis(100), Duration.ZERO).withLoss(0.05));
  private final ReplicationServer server =
      ReplicationServer.builder(App.builder(new Arena()).players(4), replication)
          .host(network.host(), network::nanoTime);
  private final List<ReplicationClient> clients =
      IntStream.range(0, 4)
          .mapToObj(
              player ->
                  ReplicationClient.builder(new Arena(), replication)
                      .playAs(player)
                      .join(network.addGuest(), network::nanoTime))
          .toList();
  private final List<Bot> bots =
      IntStream.range(0, 4).mapToObj(player -> new ArenaBots().create(player, SEED)).toList();

  @AfterEach
  void close() {
    clients.forEach(ReplicationClient::close);
    server.close();
  }

  /** {@code hand} enters each player's input, once for each state. */
  private void run(int seconds, BiConsumer<ReplicationClient, Integer> hand) {
    long[] played = new long[clients.size()];
    for (int frame = 0; frame < 60 * seconds; frame++) {
      network.advanceNanos(FRAME_NANOS);
      server.advanceNanos(FRAME_NANOS);
      for (int player = 0; player < clients.size(); player++) {
        ReplicationClient client = clients.get(player);
        do {
          if (client.hasPicture() && client.tick() != played[player]) {
            played[player] = client.tick();
            hand.accept(client, player);
          }
        } while (client.step());
      }
    }
  }

  private void fight(ReplicationClient client, int player) {
    bots.get(player).play(client.view(), client.tick(), client.input(player));
  }

  @Test
  void afterAFightPredictedClientsSettleOnTheServersValues() {
    run(8, this::fight);
    run(4, (client, player) -> client.input(player).add(new Command(IntentView.TYPE)));
    WorldView truth = server.view();
    for (int player = 0; player < clients.size(); player++) {
      ReplicationClient client = clients.get(player);
      assertThat(client.figures().corrections()).as("knocked back").isPositive();
      for (WorldView held : List.of(client.view(), client.predicted())) {
        assertThat(held.count()).isEqualTo(4);
        for (int other = 0; other < clients.size(); other++) {
          List<Component<?>> known =
              other == player
                  ? List.of(Positions.TYPE, Fighters.TYPE, Velocities.TYPE, LegsView.TYPE)
                  : List.of(Positions.TYPE, Fighters.TYPE);
          for (Field field : known.stream().flatMap(each -> each.fields().stream()).toList()) {
            assertThat(held.bits(Fighter.of(held, other), field))
                .as("player %d's %s of %d", player, field, other)
                .isEqualTo(truth.bits(Fighter.of(truth, other), field));
          }
          assertThat(held.has(Fighter.of(held, other), Guns.TYPE)).isEqualTo(other == player);
        }
      }
    }
  }

  /** Whom a command's aim meets in a world, by JOML's arithmetic and not the game's. */
  private static long inCrosshair(WorldView world, CommandView intent) {
    long shooter = Fighter.of(world, 0);
    Vector3d eye = place(world, shooter).add(0, Fighter.EYE_HEIGHT, 0);
    Vector3d aim =
        new Vector3d(0, 0, 1)
            .rotateX(-intent.get(IntentView.PITCH))
            .rotateY(intent.get(IntentView.YAW));
    double nearest = Obstacles.FAR;
    for (Obstacles.Box box : Obstacles.BOXES) {
      Vector3d half = new Vector3d(box.halfX(), box.halfY(), box.halfZ());
      nearest = Math.min(nearest, meet(eye, aim, new Vector3d(box.x(), box.y(), box.z()), half));
    }
    long victim = 0;
    Vector3d half = new Vector3d(Fighter.HALF_WIDTH, Fighter.HALF_HEIGHT, Fighter.HALF_WIDTH);
    for (int player = 1; player < 4; player++) {
      long other = Fighter.of(world, player);
      if (other != Entity.NONE
          && world.get(other, Fighters.HEALTH) > 0
          && meet(eye, aim, place(world, other), half) < nearest) {
        nearest = meet(eye, aim, place(world, other), half);
        victim = world.networkId(other);
      }
    }
    return victim;
  }

  private static Vector3d place(WorldView world, long entity) {
    return new Vector3d(
        world.get(entity, Positions.X),
        world.get(entity, Positions.Y),
        world.get(entity, Positions.Z));
  }

  private static double meet(Vector3d eye, Vector3d aim, Vector3d centre, Vector3d half) {
    Vector2d span = new Vector2d();
    return Intersectiond.intersectRayAab(
            eye, aim, centre.sub(half, new Vector3d()), centre.add(half, new Vector3d()), span)
        ? Math.max(0, span.x)
        : Obstacles.FAR;
  }

  @Test
  void aShotThatHitOnTheShootersScreenHitsOnTheServer() {
    // Only player 0 is armed: a knockback would move the shooter from where it thought it was.
    BiConsumer<ReplicationClient, Integer> hand =
        (client, player) -> {
          Command wish = new Command(IntentView.TYPE);
          fight(client, player);
          client.input(player).takeInto(wish);
          wish.set(IntentView.LOB, false)
              .set(IntentView.FIRE, wish.get(IntentView.FIRE) && player == 0);
          client.input(player).add(wish);
        };
    run(1, (_, _) -> {});
    ReplicationClient shooter = clients.getFirst();
    List<Long> onScreen = new ArrayList<>();
    List<Long> onServer = new ArrayList<>();
    List<Long> uncompensated = new ArrayList<>();
    Events.of(shooter)
        .addListener(
            event -> {
              if (event.type() == Shots.TYPE && event.phase() == VisualEvent.Phase.PREDICTED) {
                long tick = event.tick();
                onScreen.add(inCrosshair(shooter.history().at(tick), shooter.command(0, tick)));
              }
            });
    Events.of(server)
        .addConfirmedListener(
            event -> {
              if (event.type() == Shots.TYPE) {
                long tick = event.tick();
                long victim = event.get(Shots.VICTIM);
                onServer.add(victim == Entity.NONE ? 0 : server.view().networkId(victim));
                uncompensated.add(inCrosshair(server.history().at(tick), server.command(0, tick)));
              }
            });
    run(20, hand);
    run(1, (_, _) -> {});

    assertThat(onServer).isEqualTo(onScreen);
    long[] hits =
        IntStream.range(0, onScreen.size())
            .filter(i -> onScreen.get(i) != 0)
            .asLongStream()
            .toArray();
    long lucky =
        Arrays.stream(hits)
            .filter(i -> uncompensated.get((int) i).equals(onScreen.get((int) i)))
            .count();

    assertThat(hits.length).isGreaterThan(20).isLessThan(onScreen.size());
    assertThat(lucky).as("the hits that need no compensation").isLessThan(hits.length * 2L / 3);
  }
}
