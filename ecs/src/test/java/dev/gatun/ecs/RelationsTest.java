package dev.gatun.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.Tier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the replay module's {@code RelationModelTest} does not cover. */
@SuppressWarnings("ArrayRecordComponent")
class RelationsTest {
  record Aim(@Relation long target) {}

  record Narrow(@Relation int target) {}

  record Listed(@Relation long[] targets) {}

  record Misordered(@Relation(orderedBy = "rank") long target, float rank) {}

  record Plain(@Handle long target) {}

  private static final Archetype CHILD = Archetype.of(Parent.TYPE);

  private final long[] entities = new long[3];

  @Test
  void aRelationThatCannotBeKeptIsRefusedWithTheCure() {
    assertThatThrownBy(() -> Component.of(Narrow.class)).hasMessageContaining("as a long");
    assertThatThrownBy(() -> Component.of(Listed.class)).hasMessageContaining("Mark it @Handle");
    assertThatThrownBy(() -> Component.singleton(Aim.class)).hasMessageContaining("@Handle");
    assertThatThrownBy(() -> MessageType.of(Aim.class)).hasMessageContaining("@Handle");
    assertThatThrownBy(() -> Component.of(Aim.class, Tier.STATIC))
        .hasMessageContaining("DESTROY_SOURCE");
    assertThatThrownBy(() -> Component.of(Misordered.class))
        .hasMessageContaining("Misordered.rank is no IntField");
    assertThatThrownBy(() -> Component.of(Plain.class).relationField("target"))
        .hasMessageContaining("mark it @Relation");
  }

  @Test
  void aCycleIsRefusedWithItsPathButAParentAndItsChildMaySwap() {
    try (World world = World.builder().components(Parent.TYPE).build()) {
      world.edit(this::spawnChain);
      assertThatThrownBy(() -> world.edit(it -> Parent.set(it, entities[0], entities[2])))
          .hasMessageContaining("Parent.entity cannot form a cycle")
          .hasMessageContaining("0#1 -> 2#1 -> 1#1 -> 0#1");
      world.edit(
          it -> {
            Parent.set(it, entities[0], entities[1]);
            Parent.set(it, entities[1], Entity.NONE);
          });
      assertThat(Parent.childCount(world.view(), entities[1])).isEqualTo(2);
      assertThat(Parent.child(world.view(), entities[1], 0)).isEqualTo(entities[0]);
      assertThatThrownBy(() -> Parent.child(world.view(), entities[1], 2))
          .hasMessageContaining("has 2 sources by Parent.entity");
    }
  }

  @Test
  void aCascadeGoesToAnyDepthAndWidth() {
    try (World world = World.builder().components(Parent.TYPE).build()) {
      world.edit(
          it -> {
            entities[0] = it.spawn(CHILD);
            it.spawn(CHILD, 30_000, (chunk, _) -> chunk.write(Parent.ENTITY).fill(entities[0]));
            long last = entities[0];
            for (int i = 0; i < 30_000; i++) {
              long child = it.spawn(CHILD);
              Parent.set(it, child, last);
              last = child;
            }
          });
      assertThat(Parent.childCount(world.view(), entities[0])).isEqualTo(30_001);
      world.edit(it -> it.destroy(entities[0]));
      assertThat(world.view().count()).isZero();
    }
  }

  @Test
  void aWatcherSeesAClearedFieldAndTheLastParentOfEachRemovedChild() {
    Component<Aim> aim = Component.of(Aim.class);
    SystemSpec destroy =
        SystemSpec.named("destroy")
            .watches(aim, Parent.TYPE)
            .exclusive((_, tick) -> tick.outbox().destroy(entities[0]));
    try (World world = World.builder().systems(destroy).build()) {
      world.edit(
          it -> {
            spawnChain(it);
            it.set(it.spawn(Archetype.of(aim)), aim.relationField("target"), entities[2]);
          });
      world.step();
      Changes.Removed removed = world.view().changes(Parent.TYPE).removed();
      List<Long> parents = new ArrayList<>();
      for (int row = 0; row < removed.size(); row++) {
        parents.add(removed.get(row, Parent.ENTITY));
      }
      assertThat(parents).containsExactly(Entity.NONE, entities[0], entities[1]);
      assertThat(world.view().changes(aim).changed().size()).isEqualTo(1);
    }
  }

  @Test
  void listingSourcesTakesTheRightToReadTheField() {
    SystemSpec list =
        SystemSpec.named("list").exclusive((world, _) -> Parent.childCount(world, entities[0]));
    try (World world = World.builder().components(Parent.TYPE).systems(list).build()) {
      world.edit(this::spawnChain);
      assertThatThrownBy(world::step).hasStackTraceContaining("Add Parent to reads(...)");
    }
  }

  @Test
  void aPrefabsChildrenCountInItsDigestAndItsLimit() {
    Prefab leaf = Prefab.of("leaf", Archetype.of(), _ -> {});
    try (World bare = World.builder().prefabs(tree(leaf, 0)).build();
        World leafy = World.builder().prefabs(tree(leaf, 1)).build()) {
      assertThat(leafy.view().assets().digest()).isNotEqualTo(bare.view().assets().digest());
    }
    assertThatThrownBy(() -> tree(tree(leaf, 32), 32)).hasMessageContaining("has 1057 entities");
  }

  @Test
  void aPrefabMayBeOneChainOfAllItsEntities() {
    Prefab chain = Prefab.of("end", Archetype.of(), _ -> {});
    for (int i = 1; i < Prefab.MAX_ENTITIES; i++) {
      chain = tree(chain, 1);
    }
    try (World world = World.builder().prefabs(chain).build()) {
      world.edit(it -> it.spawn(it.assets().prefab("tree")));
      assertThat(world.view().count()).isEqualTo(Prefab.MAX_ENTITIES);
    }
  }

  private static Prefab tree(Prefab child, int count) {
    return Prefab.of(
        "tree",
        Archetype.of(),
        values -> {
          for (int i = 0; i < count; i++) {
            values.addChild(child);
          }
        });
  }

  private void spawnChain(WorldEditor world) {
    for (int i = 0; i < entities.length; i++) {
      entities[i] = world.spawn(CHILD);
      Parent.set(world, entities[i], i == 0 ? Entity.NONE : entities[i - 1]);
    }
  }
}
