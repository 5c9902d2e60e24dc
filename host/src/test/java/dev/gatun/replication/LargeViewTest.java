package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.TeamNumber;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A client that joins a view which its budget takes many ticks to send. */
class LargeViewTest {
  record Post(
      @PlayerNumber int owner, @TeamNumber int team, float x, float y, int paint, int password) {
    static final Component<Post> TYPE = Component.of(Post.class);
    static final PlayerField OWNER = TYPE.playerField("owner");
    static final IntField TEAM = TYPE.intField("team");
    static final FloatField X = TYPE.floatField("x");
    static final FloatField Y = TYPE.floatField("y");
    static final IntField PAINT = TYPE.intField("paint");
    static final IntField PASSWORD = TYPE.intField("password");
  }

  private static final int POSTS = 8000;
  private static final EntityKind KIND =
      EntityKind.named("post", Query.all(Post.TYPE))
          .at(Post.X, Post.Y)
          .ownedBy(Post.OWNER)
          .team(Post.TEAM)
          .observes()
          .sends(FieldGroup.of(Post.X, Post.PAINT), FieldGroup.of(Post.PASSWORD).to(Audience.TEAM));
  private static final Replication REPLICATION =
      Replication.builder()
          .area(0, 0, POSTS, 16, 16)
          .kinds(KIND)
          .event(Fair.Shout.TYPE, Audience.EVERYONE)
          .profiles(InterestProfile.named("all").watches(KIND, POSTS))
          .build();

  /** Post N stands N metres from post 0. The player owns that and the next, and no other's team. */
  private final long[] posts = new long[POSTS];

  private SystemSpec.Exclusive script = (_, _) -> {};

  private final Game game =
      rules ->
          rules
              .ticksPerSecond(Fair.TICKS_PER_SECOND)
              .setUp(
                  world -> {
                    for (int i = POSTS - 1; i >= 0; i--) {
                      posts[i] = world.spawn(Archetype.of(Post.TYPE));
                      world.set(posts[i], Post.X, i);
                      world.set(posts[i], Post.OWNER, i < 2 ? 0 : PlayerField.NOBODY);
                      world.set(posts[i], Post.TEAM, i < 2 ? 0 : 1);
                    }
                  })
              .systems(
                  SystemSpec.named("script")
                      .writes(Post.TYPE)
                      .exclusive((world, tick) -> script.run(world, tick)));

  private Rig rig() {
    return new Rig(
        App.builder(game).seed(0),
        REPLICATION,
        new SimulatedNetwork(1, Conditions.PERFECT),
        server -> server.bytesPerSecond(2000L * Fair.TICKS_PER_SECOND));
  }

  @Test
  void itComesNearestFirstAndATickLooksAtOnlyAPartOfWhatIsLeft() {
    SplittableRandom random = new SplittableRandom(1);
    script = (world, _) -> world.set(posts[random.nextInt(POSTS)], Post.PAINT, random.nextInt());
    try (Rig rig = rig()) {
      Rig.Client client = rig.join(0);
      rig.run(20);
      assertThat(client.remote().viewer.owedRecords()).isLessThan(POSTS / 4);
      int held = client.mirror().size();
      assertThat(held).isBetween(POSTS / 8, POSTS / 2);
      assertThat(client.local(posts[held - 100])).isNotEqualTo(Entity.NONE);
      assertThat(client.local(posts[held + 100])).isEqualTo(Entity.NONE);

      for (int tick = 0; tick < 200 && client.mirror().isPartial(); tick++) {
        rig.run(1);
      }
      assertThat(client.mirror().isPartial()).isFalse();
      assertThat(client.mirror().size()).isEqualTo(POSTS);
      assertThat(client.mismatches()).isEmpty();
    }
  }

  @Test
  void anEntityComesNoLaterThanAnEventThatNamesIt() {
    try (Rig rig = rig()) {
      Rig.Client client = rig.join(0);
      rig.run(2);
      long soon = posts[client.mirror().size() + 500];
      long last = posts[POSTS - 1];
      script = (_, tick) -> tick.outbox().emit(Fair.Shout.TYPE, soon, last);
      rig.run(1);
      assertThat(client.mirror().event(0).sourceId).isEqualTo(rig.server.view().networkId(soon));
      assertThat(client.mirror().event(0).targetId).isEqualTo(rig.server.view().networkId(last));

      script = (world, tick) -> world.set(last, Post.PAINT, (int) tick.number());
      rig.run(200);
      assertThat(client.mirror().isPartial()).isFalse();
      assertThat(client.mismatches()).isEmpty();
    }
  }

  @Test
  void anEntityThatTheClientLosesMeanwhileStaysInSight() {
    try (Rig rig = rig()) {
      Rig.Client client = rig.join(0);
      script = (world, _) -> world.set(posts[1], Post.X, 100);
      rig.run(2);
      script = (world, _) -> world.set(posts[1], Post.OWNER, PlayerField.NOBODY);
      rig.run(1);
      assertThat(client.local(posts[1])).isNotEqualTo(Entity.NONE);
    }
  }

  @Test
  void aChangeToASecretBringsNoEntitySooner() {
    assertThat(bytesWhilePasswordsChange(0)).isEqualTo(bytesWhilePasswordsChange(300)).hasSize(60);
  }

  private List<ByteBuffer> bytesWhilePasswordsChange(int changesPerTick) {
    SplittableRandom random = new SplittableRandom(1);
    script =
        (world, _) -> {
          for (int i = 0; i < changesPerTick; i++) {
            world.set(posts[random.nextInt(2, POSTS)], Post.PASSWORD, random.nextInt());
          }
        };
    try (Rig rig = rig()) {
      Rig.Client client = rig.join(0);
      client.reads = false;
      List<ByteBuffer> snapshots = new ArrayList<>();
      for (int tick = 0; tick < 60; tick++) {
        rig.run(1);
        ByteBuffer next = client.connection.nextRawSnapshot();
        snapshots.add(ByteBuffer.allocate(next.remaining()).put(next).flip());
      }
      return snapshots;
    }
  }
}
