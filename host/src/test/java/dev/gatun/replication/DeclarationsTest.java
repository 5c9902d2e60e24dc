package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Real;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DeclarationsTest {
  private static final Query SPOTS = Query.all(Fair.Spot.TYPE);
  private static final EntityKind ALL = EntityKind.named("spot", SPOTS).everywhere();
  private static final FieldGroup SPOT = FieldGroup.of(Fair.Spot.TYPE);

  private static void assertRefused(String advice, Runnable declaration) {
    String message = assertThrows(IllegalArgumentException.class, declaration::run).getMessage();
    assertTrue(message.contains(advice), message);
  }

  private static void assertRefused(String advice, EntityKind kind) {
    assertRefused(advice, () -> Replication.builder().kinds(kind).build());
  }

  @Test
  void aPlainTeamIsRefusedWhereTeam0WouldShareSecretsByDefault() {
    assertEquals(-1, Fair.Side.TEAM.initialBits());
    EntityKind open =
        EntityKind.named("plain", Query.all(Fair.Life.TYPE)).everywhere().team(Fair.Life.HEALTH);
    assertEquals(1, Replication.builder().kinds(open).build().declared.kinds().size());
    assertRefused("@TeamNumber", open.sends(FieldGroup.of(Fair.Life.SECRET).to(Audience.TEAM)));
    assertRefused("@TeamNumber", open.hiddenFrom(Fair.Life.UNSENT));
    assertRefused(
        "@TeamNumber",
        () -> Replication.builder().kinds(open).event(Fair.Signal.TYPE, Audience.TEAM).build());
  }

  @Test
  void aPlainOwnerIsRefusedWherePlayer0WouldGetSecretsByDefault() {
    EntityKind plain =
        EntityKind.named("plain", Query.all(Fair.Life.TYPE)).ownedBy(Fair.Life.UNSENT);
    FieldGroup secret = FieldGroup.of(Fair.Life.SECRET);
    EntityKind open = plain.everywhere().sends(secret);
    assertEquals(1, Replication.builder().kinds(open).build().declared.kinds().size());
    assertRefused("@PlayerNumber", plain);
    assertRefused("@PlayerNumber", plain.everywhere().sends(secret.to(Audience.OWNER)));
    assertRefused(
        "@PlayerNumber", plain.everywhere().team(Fair.Life.HEALTH).sends(secret.to(Audience.TEAM)));
    assertRefused("@PlayerNumber", open.hiddenFrom(Fair.Life.HEALTH));
    assertRefused(
        "may lead followers", () -> Replication.builder().kinds(open, Fair.ITEMS).build());
    assertRefused(
        "can be hidden",
        () -> Replication.builder().kinds(plain.follows(Fair.Life.FRIEND), Fair.QUESTS).build());
  }

  @Test
  void groupsThatCannotBeEncodedAreRefused() {
    assertRefused("a list goes only whole", () -> FieldGroup.of(Fair.Life.PATH_X));
    assertRefused("only from components", () -> FieldGroup.of(Fair.Shout.LOUDNESS));
    assertRefused("is no number", () -> FieldGroup.of(Fair.Life.FRIEND).quantised(0, 1, 1));
    assertRefused("its own group", () -> SPOT.quantised(Fair.Pace.X, 0, 1, 1));
    assertRefused("rising range", () -> SPOT.quantised(1, 0, 1));
    assertRefused("rising range", () -> SPOT.quantised(0, 1e9, 1e-9));
    assertRefused("rising range", () -> SPOT.quantised(0, Double.NaN, 1));
    assertRefused("Call quantised first", () -> SPOT.asMotion(1, Duration.ofSeconds(1)));
    assertRefused(
        "at least its step", () -> SPOT.quantised(0, 9, 1).asMotion(0.5, Duration.ofSeconds(1)));
  }

  @Test
  void kindsThatContradictThemselvesAreRefused() {
    assertRefused("sent to nobody", EntityKind.named("spot", SPOTS));
    assertRefused("Call ownedBy", ALL.sends(SPOT.to(Audience.OWNER)));
    assertRefused("Call team", ALL.sends(SPOT.to(Audience.TEAM)));
    assertRefused("twice", ALL.sends(SPOT, FieldGroup.of(Fair.Spot.X)));
    assertRefused("Query.all", ALL.sends(FieldGroup.of(Fair.Spot.X, Fair.Pace.X)));
    assertRefused("Call at and ownedBy", ALL.observes());
    assertRefused("Call area and profiles", Fair.FOLK);
    assertRefused("Query.all", () -> ALL.ownedBy(Fair.Side.PLAYER));
    assertRefused("has a place already", () -> ALL.at(Fair.Spot.X, Fair.Spot.Y));
    assertRefused("has no position", () -> Fair.NEAR.watches(ALL, 1));
    assertRefused("Pass it to kinds", () -> Replication.builder().profiles(Fair.NEAR).build());
    assertRefused("fields of singletons", () -> Replication.builder().singletons(SPOT).build());
  }

  @Test
  void aDeclarationThatDoesNotFitTheGameFailsAtStartUp() {
    Consumer<EntityKind> host =
        kind ->
            new Rig(
                    App.builder(rules -> rules.components(Fair.Spot.TYPE, Fair.Curse.TYPE)),
                    Replication.builder().kinds(kind).build(),
                    new SimulatedNetwork(1, Conditions.PERFECT),
                    server -> server)
                .close();
    assertRefused(
        "which the game does not have",
        () -> host.accept(ALL.sends(FieldGroup.of(Fair.Pace.TYPE))));
    assertRefused(
        "cannot hold every value",
        () -> host.accept(ALL.sends(FieldGroup.of(Fair.Curse.TYPE).quantised(0, 200, 1))));
  }

  @Test
  void everyTypeOfFieldArrivesExactlyInBothNumberModes() {
    record Every(
        boolean a,
        byte b,
        short c,
        char d,
        int e,
        long f,
        float g,
        double h,
        @Real int i,
        @Fixed int j,
        @Fixed long k,
        Fair.Mood l) {}
    Component<Every> every = Component.of(Every.class);
    Replication replication =
        Replication.builder()
            .kinds(
                EntityKind.named("every", Query.all(every))
                    .everywhere()
                    .sends(FieldGroup.of(every)))
            .build();
    SplittableRandom random = new SplittableRandom(1);
    Game game =
        rules ->
            rules
                .components(every)
                .setUp(
                    world -> {
                      for (int i = 0; i < 100; i++) {
                        long entity = world.spawn(Archetype.of(every));
                        every
                            .fields()
                            .forEach(
                                field ->
                                    world.setBits(
                                        entity, field, anyNumber(field, world.numbers(), random)));
                      }
                    });
    for (Numbers numbers : List.of(Numbers.floats(), Numbers.fixed())) {
      try (Rig rig =
          new Rig(
              App.builder(game).numbers(numbers),
              replication,
              new SimulatedNetwork(1, Conditions.PERFECT),
              server -> server)) {
        Rig.Client client = rig.join(0);
        rig.run(1);
        WorldView server = rig.server.view();
        server.forEach(
            Query.all(every),
            entity ->
                every
                    .fields()
                    .forEach(
                        field ->
                            assertEquals(
                                server.bits(entity, field),
                                client.world.view().bits(client.local(entity), field))));
      }
    }
  }

  private static long anyNumber(Field field, Numbers numbers, SplittableRandom random) {
    long bits = anyBits(field, random);
    boolean mayBeNan = List.of("g", "h", "i").contains(field.name());
    return mayBeNan && Double.isNaN(numbers.toDouble(field, bits))
        ? numbers.fromDoubleSaturating(field, Double.POSITIVE_INFINITY)
        : bits;
  }

  private static long anyBits(Field field, SplittableRandom random) {
    return switch (field) {
      case BooleanField _ -> random.nextInt(2);
      case EnumField<?> choice -> random.nextInt(choice.constants().size());
      case IntField whole -> random.nextLong(whole.min(), whole.max() + 1L);
      default -> field.bytes() == Long.BYTES ? random.nextLong() : random.nextInt();
    };
  }

  @Test
  void aKindThatAnEarlierOneLeavesNoEntityIsRefused() {
    EntityKind all = EntityKind.named("all", Query.all(Fair.Side.TYPE)).everywhere();
    EntityKind some =
        EntityKind.named("some", Query.all(Fair.Side.TYPE, Fair.Spot.TYPE))
            .ownedBy(Fair.Side.PLAYER);
    assertThatThrownBy(() -> Replication.builder().kinds(all, some).build())
        .hasMessageContaining("\"some\" would have no entity, since \"all\"");
    assertThatCode(() -> Replication.builder().kinds(some, all).build()).doesNotThrowAnyException();
  }
}
