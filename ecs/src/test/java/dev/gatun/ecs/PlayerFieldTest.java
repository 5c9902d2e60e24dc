package dev.gatun.ecs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.Tier;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class PlayerFieldTest {
  record Deed(@PlayerNumber int owner, @PlayerNumber byte heir, int price) {}

  record Tag() {}

  record Wide(@PlayerNumber long owner) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Guests(@PlayerNumber int[] players) {}

  @Test
  void itStartsAsNobodyHoweverTheComponentComes() {
    Component<Tag> tag = Component.of(Tag.class);
    for (Tier tier : List.of(Tier.TEMPORAL, Tier.COLD)) {
      Component<Deed> deed = Component.of(Deed.class, tier);
      PlayerField owner = deed.playerField("owner");
      IntField price = deed.intField("price");
      Prefab priced = Prefab.of("priced", Archetype.of(deed), values -> values.set(price, 0));
      try (World world = World.builder().components(deed, tag).prefabs(priced).build()) {
        world.edit(
            editor -> {
              editor.spawn(Archetype.of(deed), 5000, (_, _) -> {});
              editor.spawn(priced);
              editor.add(editor.spawn(Archetype.of(tag)), deed);
              long sold = editor.spawn(Archetype.of(deed));
              editor.set(sold, owner, 0);
              editor.add(sold, tag);
              assertEquals(0, editor.get(sold, owner), "it keeps its value in another table");
              editor.remove(sold, deed);
              editor.add(sold, deed);
            });
        WorldView view = world.view();
        assertEquals(5003, view.count(Query.all(deed)));
        view.forEach(
            Query.all(deed),
            entity -> {
              assertEquals(PlayerField.NOBODY, view.get(entity, owner));
              assertEquals(PlayerField.NOBODY, view.get(entity, deed.playerField("heir")));
              assertEquals(0, view.get(entity, price));
            });
      }
    }
  }

  @Test
  void itIsRefusedWhereItCouldNotStartAsNobody() {
    assertRefused("a byte, short or int", () -> Component.of(Wide.class));
    assertRefused("an entity's component", () -> Component.of(Guests.class));
    assertRefused("an entity's component", () -> EventType.of(Deed.class));
    assertRefused("an entity's component", () -> Component.singleton(Deed.class));
    assertRefused("an entity's component", () -> Component.of(Deed.class, Tier.VOLATILE));
    assertRefused("mark it @PlayerNumber", () -> Component.of(Deed.class).playerField("price"));
  }

  private static void assertRefused(String cure, Executable declaration) {
    String message = assertThrows(IllegalArgumentException.class, declaration).getMessage();
    assertTrue(message.contains(cure), message);
  }
}
