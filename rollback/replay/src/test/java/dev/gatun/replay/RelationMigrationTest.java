package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Saves from before a game declared its handle a relation. */
class RelationMigrationTest {
  record Plain(@Handle long to) {}

  record Clearing(@Relation long to) {}

  record Renamed(@Relation(value = Relation.Rule.DESTROY_SOURCE, acyclic = true) long owner) {}

  private static final Component<Plain> PLAIN = Component.of(Plain.class).named("Link");
  private static final Component<Clearing> CLEARING = Component.of(Clearing.class).named("Link");
  private static final RelationField TO = CLEARING.relationField("to");
  private static final Component<Renamed> OWNED = Component.of(Renamed.class, Tier.COLD);
  private static final RelationField OWNER = OWNED.relationField("owner");

  /** The last is destroyed before the save. */
  private final long[] entities = new long[5];

  @Test
  void aSoundSaveKeepsItsHashAndGetsItsIndex() {
    Snapshot save = save(-1, 0, 0, 2);
    try (Loaded loaded = save.load(game(CLEARING))) {
      WorldView view = loaded.app().view();
      assertThat(loaded.notes()).isEmpty();
      assertThat(loaded.app().hash()).isEqualTo(save.hash());
      assertThat(sources(view, 0, TO)).containsExactly(entities[1], entities[2]);
      assertThat(sources(view, 2, TO)).containsExactly(entities[3]);
    }
  }

  @Test
  void aHandleOfADeadEntityIsClearedWithANote() {
    try (Loaded loaded = save(4, 0, 0, 4).load(game(CLEARING))) {
      assertThat(loaded.app().view().get(entities[0], TO)).isEqualTo(Entity.NONE);
      assertThat(loaded.notes())
          .containsExactly(
              "Link.to is a relation, and named a dead entity in 2 of its sources. It was cleared there.");
    }
  }

  @Test
  void theRuleFollowsARenamingAndLeavesTheWatchedChangesSound() {
    try (Loaded loaded = save(4, 0, -1, 2).load(game(OWNED), renaming())) {
      WorldView view = loaded.app().view();
      assertThat(view.count()).isEqualTo(2);
      assertThat(sources(view, 2, OWNER)).containsExactly(entities[3]);
      assertThat(view.changes(OWNED).added().size()).isEqualTo(2);
      assertThat(loaded.notes()).anyMatch(note -> note.endsWith("Those were destroyed."));
      loaded.app().step();
      Snapshot again = Snapshot.parse(Snapshot.of(loaded.app()).bytes());
      try (Loaded reloaded = again.load(game(OWNED))) {
        assertThat(reloaded.app().hash()).isEqualTo(loaded.app().hash());
      }
    }
  }

  @Test
  void aSavedCycleIsRefusedWithItsPath() {
    Snapshot save = save(1, 2, 0, 0);
    assertThatThrownBy(() -> save.load(game(OWNED), renaming()))
        .hasMessageContaining("Renamed.owner cannot form a cycle")
        .hasMessageContaining("0#1 -> 1#1 -> 2#1 -> 0#1");
  }

  private static Migration renaming() {
    return new Migration().rename("Link", OWNED).rename("to", OWNER);
  }

  private long[] sources(WorldView view, int target, RelationField field) {
    return IntStream.range(0, view.sourceCount(entities[target], field))
        .mapToLong(place -> view.source(entities[target], field, place))
        .toArray();
  }

  private Snapshot save(int... targets) {
    try (App app = game(PLAIN).build()) {
      app.amend(
          0,
          world -> {
            for (int i = 0; i < entities.length; i++) {
              entities[i] = world.spawn(Archetype.of(PLAIN));
            }
            for (int i = 0; i < targets.length; i++) {
              long target = targets[i] < 0 ? Entity.NONE : entities[targets[i]];
              world.set(entities[i], PLAIN.entityField("to"), target);
            }
            world.destroy(entities[4]);
          });
      return Snapshot.parse(Snapshot.of(app).bytes());
    }
  }

  private static AppBuilder game(Component<?> link) {
    SystemSpec watch = SystemSpec.named("watch").watches(link).exclusive((_, _) -> {});
    return App.builder(new NamedGame("links", 1, rules -> rules.systems(watch)));
  }
}
