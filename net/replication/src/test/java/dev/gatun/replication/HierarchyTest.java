package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.ecs.math.Vector2;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.ecs.schema.TeamNumber;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Parents, children and other relations, as a client gets and shows them. */
class HierarchyTest {
  record Spot(Vector2 position) {}

  record Thing(int name, int hiddenFrom, @Relation(Relation.Rule.DESTROY_SOURCE) long anchor) {}

  record Scout(@PlayerNumber int player, @TeamNumber int team, int rank) {}

  record Banner() {}

  record Chest(@PlayerNumber int player) {}

  private static final Component<Spot> LOCAL = Component.of(Spot.class).named("Local");
  private static final Component<Spot> WORLD = LOCAL.named("World");
  private static final Component<Thing> THING = Component.of(Thing.class);
  private static final Component<Scout> SCOUT = Component.of(Scout.class);
  private static final Component<Banner> BANNER = Component.of(Banner.class);
  private static final Component<Chest> CHEST = Component.of(Chest.class);
  private static final FloatField LOCAL_X = LOCAL.floatField("position.x");
  private static final FloatField X = WORLD.floatField("position.x");
  private static final FloatField Y = WORLD.floatField("position.y");
  private static final IntField NAME = THING.intField("name");
  private static final IntField HIDDEN_FROM = THING.intField("hiddenFrom");
  private static final RelationField ANCHOR = THING.relationField("anchor");
  private static final PlayerField PLAYER = SCOUT.playerField("player");
  private static final SystemSpec DRIVE =
      SystemSpec.named("drive")
          .with(SCOUT)
          .writes(LOCAL)
          .perChunk((chunk, _) -> chunk.set(0, LOCAL_X, chunk.get(0, LOCAL_X) + 1 / 64f));

  // The names of the entities. A scout sees 100 m.
  private static final int ME = 0;
  private static final int HAT = 1;
  private static final int TANK = 2;
  private static final int TURRET = 3;
  private static final int FLAG = 4;
  private static final int BUOY = 5;

  private final long[] handles = new long[6];
  private final List<Consumer<Outbox>> orders = new ArrayList<>();
  private final SimulatedNetwork network =
      new SimulatedNetwork(1, Conditions.PERFECT.withLatency(Duration.ofMillis(40), Duration.ZERO));

  private final Game game =
      rules ->
          rules
              .components(THING, BANNER, CHEST)
              .systems(
                  DRIVE,
                  SystemSpec.named("place")
                      .worldTransforms(
                          Transform2Field.of(LOCAL, ""), Transform2Field.of(WORLD, "")),
                  SystemSpec.named("orders")
                      .exclusive(
                          (_, tick) -> {
                            orders.forEach(order -> order.accept(tick.outbox()));
                            orders.clear();
                          }))
              .setUp(this::setUp);

  private void setUp(WorldEditor world) {
    float[] places = {10, 2, 50, 3, 4, 20};
    for (int name = 0; name < handles.length; name++) {
      handles[name] = world.spawn(Archetype.of(LOCAL, WORLD, THING));
      world.set(handles[name], NAME, name);
      world.set(handles[name], LOCAL_X, places[name]);
    }
    world.add(handles[ME], SCOUT);
    world.set(handles[ME], PLAYER, 0);
    world.add(handles[FLAG], BANNER);
    Parent.set(world, handles[HAT], handles[ME]);
    Parent.set(world, handles[TURRET], handles[TANK]);
    Parent.set(world, handles[FLAG], handles[TURRET]);
    world.set(handles[BUOY], ANCHOR, handles[TANK]);
  }

  private static EntityKind kind(String name, Component<?> mark) {
    return EntityKind.named(name, Query.all(LOCAL, WORLD, mark))
        .sends(FieldGroup.of(LOCAL), FieldGroup.of(Parent.TYPE), FieldGroup.of(THING));
  }

  private static Replication replication(Detection detection, IntField owner) {
    EntityKind scouts =
        kind("scout", SCOUT).at(X, Y).ownedBy(owner).team(SCOUT.intField("team")).observes();
    EntityKind things = kind("thing", THING).at(X, Y).hiddenFrom(HIDDEN_FROM);
    return Replication.builder()
        .area(0, 0, 1024, 1024, 16)
        .kinds(scouts, kind("banner", BANNER).everywhere(), things)
        .kinds(kind("chest", CHEST).ownedBy(CHEST.playerField("player")))
        .profiles(InterestProfile.named("player").watches(scouts, 100).watches(things, 100))
        .detection(detection)
        .prediction(Prediction.builder().systems(DRIVE).interpolates(LOCAL_X).build())
        .build();
  }

  @ParameterizedTest
  @EnumSource(names = {"TRACKED", "EXPLICIT"})
  void aChildIsSeenWithItsParentAndShownOnIt(Detection detection) {
    Replication replication = replication(detection, PLAYER);
    try (var server =
            ReplicationServer.builder(App.builder(game), replication)
                .host(network.host(), network::nanoTime);
        var client =
            ReplicationClient.builder(game, replication)
                .join(network.addGuest(), network::nanoTime)) {
      Runnable play = () -> play(server, client);
      play.run();
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, TANK, TURRET, FLAG, BUOY);
      assertThat(Parent.child(client.view(), seen(client).get(TANK), 0))
          .isEqualTo(seen(client).get(TURRET));
      assertThat(client.view().get(seen(client).get(FLAG), X)).isEqualTo(57);

      // Out of the scout's range by itself, but not by its parent.
      orders.add(outbox -> outbox.set(handles[TURRET], LOCAL_X, 800f));
      play.run();
      assertThat(seen(client)).containsKey(TURRET);

      // The buoy's target is only out of sight, so its rule must not act.
      orders.add(outbox -> outbox.set(handles[TANK], HIDDEN_FROM, 1));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY);
      assertThat(client.view().get(seen(client).get(BUOY), ANCHOR)).isEqualTo(Entity.NONE);

      orders.add(outbox -> Parent.set(outbox, handles[TURRET], handles[BUOY]));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY, TURRET, FLAG);

      orders.add(outbox -> Parent.set(outbox, handles[FLAG], handles[TANK]));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY, TURRET);

      orders.add(outbox -> outbox.remove(handles[FLAG], Parent.TYPE));
      orders.add(outbox -> outbox.set(handles[TANK], HIDDEN_FROM, 0));
      play.run();
      assertThat(client.view().sourceCount(seen(client).get(TANK), ANCHOR)).isEqualTo(1);

      orders.add(outbox -> outbox.set(handles[TANK], HIDDEN_FROM, 1));
      orders.add(outbox -> Parent.set(outbox, handles[HAT], handles[TANK]));
      play.run();
      orders.add(outbox -> outbox.remove(handles[HAT], Parent.TYPE));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY, TURRET, FLAG);

      orders.add(outbox -> outbox.destroy(handles[TANK]));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, FLAG);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TRACKED", "EXPLICIT"})
  void aChildIsHiddenWithAnAncestorPastAPivotAndUnderAPrivateParent(Detection detection) {
    Replication replication = replication(detection, PLAYER);
    try (var server =
            ReplicationServer.builder(App.builder(game), replication)
                .host(network.host(), network::nanoTime);
        var client =
            ReplicationClient.builder(game, replication)
                .join(network.addGuest(), network::nanoTime)) {
      Runnable play = () -> play(server, client);
      play.run();
      // The turret ceases to replicate.
      orders.add(outbox -> outbox.remove(handles[TURRET], THING));
      orders.add(outbox -> outbox.set(handles[TANK], HIDDEN_FROM, 1));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY);

      orders.add(outbox -> Parent.set(outbox, handles[TURRET], handles[BUOY]));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY, FLAG);

      orders.add(outbox -> Parent.set(outbox, handles[TURRET], handles[TANK]));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY);

      orders.add(outbox -> outbox.remove(handles[TURRET], Parent.TYPE));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY, FLAG);

      orders.add(outbox -> outbox.add(handles[TURRET], CHEST));
      play.run();
      assertThat(seen(client)).containsOnlyKeys(ME, HAT, BUOY);
    }
  }

  @Test
  void anOwnerThatStartsAsPlayerZeroIsRefusedWhereAParentCouldHideItsEntity() {
    Replication replication = replication(Detection.TRACKED, SCOUT.intField("rank"));
    assertThatThrownBy(
            () ->
                ReplicationServer.builder(App.builder(game), replication)
                    .host(network.host(), network::nanoTime))
        .hasMessageContaining("can be hidden along with a parent");
  }

  /** The scout is predicted and its hat is remote, yet in every frame the one is on the other. */
  private void play(ReplicationServer server, ReplicationClient client) {
    for (int frame = 0; frame < 40; frame++) {
      network.advanceNanos(16_666_667);
      server.advanceNanos(16_666_667);
      client.advanceNanos(16_666_667);
      if (!client.hasPicture()) {
        continue;
      }
      Map<Integer, Long> seen = seen(client);
      WorldView picture = client.view();
      if (seen.containsKey(HAT) && Parent.of(picture, seen.get(HAT)) == seen.get(ME)) {
        assertThat(picture.get(seen.get(HAT), X)).isEqualTo(picture.get(seen.get(ME), X) + 2);
      }
    }
  }

  private static Map<Integer, Long> seen(ReplicationClient client) {
    Map<Integer, Long> byName = new HashMap<>();
    WorldView picture = client.view();
    picture.forEach(Query.all(THING), entity -> byName.put(picture.get(entity, NAME), entity));
    return byName;
  }
}
