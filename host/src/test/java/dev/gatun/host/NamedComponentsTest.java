package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.frame.scene.Scene;
import dev.gatun.frame.scene.SceneText;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Loaded;
import dev.gatun.replay.Snapshot;
import dev.gatun.replication.EntityKind;
import dev.gatun.replication.FieldGroup;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two records of one simple name, in each module that goes by a component's name. */
class NamedComponentsTest {
  record Health(int current) {}

  interface Mod {
    record Health(int current) {}
  }

  private static final Component<Health> OWN = Component.of(Health.class);
  private static final Component<Mod.Health> MODS =
      Component.of(Mod.Health.class).named("mod:Health");
  private static final IntField OWN_CURRENT = OWN.intField("current");
  private static final IntField MODS_CURRENT = MODS.intField("current");
  private static final Query BOTH = Query.all(OWN, MODS);

  private final Game game =
      Scene.load(
              SceneText.of(
                  "yard",
                  "{entities: [{components: {Health: {current: 3}, 'mod:Health': {current: 4}}}]}"),
              rules -> rules.components(OWN, MODS),
              _ -> {})
          .game();

  @Test
  void aSceneSetsEachAndASaveKeepsEach(@TempDir Path folder) throws IOException {
    try (App app = App.builder(game).build()) {
      assertBoth(app.view());
      assertThat(app.view().dump()).contains("mod:Health current=4");
      Snapshot.of(app).write(folder.resolve("save"));
    }
    try (Loaded loaded = Snapshot.read(folder.resolve("save")).load(App.builder(game))) {
      assertBoth(loaded.app().view());
    }
  }

  @Test
  void aClientGetsEach() {
    Replication replication =
        Replication.builder()
            .kinds(
                EntityKind.named("unit", BOTH)
                    .everywhere()
                    .sends(FieldGroup.of(OWN_CURRENT), FieldGroup.of(MODS_CURRENT)))
            .build();
    SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
    try (ReplicationServer server =
            ReplicationServer.builder(App.builder(game), replication)
                .host(network.host(), network::nanoTime);
        ReplicationClient client =
            ReplicationClient.builder(game, replication)
                .join(network.addGuest(), network::nanoTime)) {
      for (int frame = 0; frame < 30; frame++) {
        network.advanceNanos(16_666_667);
        server.advanceNanos(16_666_667);
        client.advanceNanos(16_666_667);
      }
      assertBoth(client.view());
    }
  }

  private static void assertBoth(WorldView world) {
    long unit = world.select(BOTH).entity(0);
    assertThat(world.get(unit, OWN_CURRENT)).isEqualTo(3);
    assertThat(world.get(unit, MODS_CURRENT)).isEqualTo(4);
  }
}
