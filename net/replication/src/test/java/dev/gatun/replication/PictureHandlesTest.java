package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.Game;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Handles in the picture, while their entities enter sight, leave it, change hands and die. */
class PictureHandlesTest {
  record Bee(int owner, float x, float y, int life) {}

  /** It stands still, so no snapshot changes it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Post(@Handle long one, long oneId, @Handle long[] many) {}

  record Queen(@Handle long bee) {}

  private static final Component<Bee> BEE = Component.of(Bee.class);
  private static final IntField OWNER = BEE.intField("owner");
  private static final FloatField X = BEE.floatField("x");
  private static final FloatField Y = BEE.floatField("y");
  private static final IntField LIFE = BEE.intField("life");
  private static final Component<Post> POST = Component.of(Post.class);
  private static final EntityField ONE = POST.entityField("one");
  private static final Field ONE_ID = POST.longField("oneId");
  private static final ListField MANY = POST.listField("many");
  private static final Field ITEM = MANY.itemFields().getFirst();
  private static final Component<Queen> QUEEN = Component.singleton(Queen.class);
  private static final EntityField QUEEN_BEE = QUEEN.entityField("bee");

  private static final SystemSpec AGE =
      SystemSpec.named("age")
          .writes(BEE)
          .perChunk(
              (chunk, _) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  chunk.set(row, LIFE, chunk.get(row, LIFE) - 1);
                  if (chunk.get(row, LIFE) == 0) {
                    chunk.outbox(row).destroy(chunk.entity(row));
                  }
                }
              });

  private static Game hive(SplittableRandom random) {
    SystemSpec stir =
        SystemSpec.named("stir")
            .writes(BEE, POST, QUEEN)
            .exclusive(
                (world, tick) -> {
                  if (random.nextInt(4) == 0) {
                    long bee = tick.outbox().spawn(Archetype.of(BEE));
                    tick.outbox().set(bee, OWNER, random.nextInt(-1, 2));
                    tick.outbox().set(bee, LIFE, random.nextInt(1, 120));
                  }
                  int bees = world.count(Query.all(BEE));
                  if (bees == 0) {
                    return;
                  }
                  long bee = world.select(Query.all(BEE)).entity(random.nextInt(bees));
                  long post = world.select(Query.all(POST)).entity(random.nextInt(20));
                  switch (random.nextInt(6)) {
                    case 0 -> world.set(bee, OWNER, random.nextInt(-1, 2));
                    case 1 -> world.set(bee, LIFE, random.nextInt(1, 60));
                    case 2 -> world.set(QUEEN_BEE, bee);
                    case 3 -> {
                      world.set(post, ONE, bee);
                      world.setBits(post, ONE_ID, world.networkId(bee));
                      world.write(post, MANY).add().setBits(ITEM, bee);
                    }
                    default -> world.set(bee, X, random.nextBoolean() ? 0f : 900f);
                  }
                });
    return rules ->
        rules.systems(AGE, stir).setUp(world -> world.spawn(Archetype.of(POST), 20, (_, _) -> {}));
  }

  @Test
  void aHandleIsItsEntityWhileThePictureHasThatAndOtherwiseNone() {
    EntityKind bees =
        EntityKind.named("bee", Query.all(BEE)).at(X, Y).ownedBy(OWNER).sends(FieldGroup.of(BEE));
    Replication replication =
        Replication.builder()
            .area(0, 0, 1024, 1024, 32)
            .kinds(
                bees,
                EntityKind.named("post", Query.all(POST)).everywhere().sends(FieldGroup.of(POST)))
            .singletons(FieldGroup.of(QUEEN))
            .profiles(InterestProfile.named("near").watches(bees, 100))
            .prediction(Prediction.builder().systems(AGE).interpolates(X).build())
            .build();
    for (int seed = 0; seed < 4 * Pair.SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Conditions link = Meeting.latency(random.nextInt(250)).withLoss(0.04 * (seed % 4));
      try (Pair pair = new Pair(hive(random.split()), replication, seed, link).start()) {
        pair.server.clients().getFirst().setViewpoints(0, 0);
        int named = 0;
        for (int frame = 0; frame < 900; frame++) {
          if (frame % 300 == 200) {
            pair.run(random.nextInt(150), Pair.Hitch.any(random));
          }
          pair.frame();
          named += check(pair.client, "seed " + seed + ", frame " + frame);
        }
        assertThat(named).isGreaterThan(1000);
      }
    }
  }

  /** Returns how many posts name a bee. */
  private static int check(ReplicationClient client, String where) {
    WorldView picture = client.view();
    Map<Long, Long> bees = new HashMap<>();
    picture.forEach(Query.all(BEE), bee -> bees.put(picture.networkId(bee), bee));
    List<Long> handles = new ArrayList<>(List.of(picture.get(QUEEN_BEE)));
    List<Long> named = new ArrayList<>();
    picture.forEach(
        Query.all(POST),
        post -> {
          long one = picture.get(post, ONE);
          if (one != Entity.NONE) {
            named.add(one);
            assertThat(one).as(where).isEqualTo(bees.get(picture.bits(post, ONE_ID)));
          }
          ListView many = picture.read(post, MANY);
          IntStream.range(0, many.size()).forEach(i -> handles.add(many.bits(i, ITEM)));
        });
    assertThat(handles).as(where).allMatch(each -> each == Entity.NONE || picture.isAlive(each));
    return named.size();
  }
}
