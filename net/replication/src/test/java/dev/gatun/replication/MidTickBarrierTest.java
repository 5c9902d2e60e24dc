package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MidTickBarrierTest {
  private static final SystemSpec BARRIER = SystemSpec.named("barrier").barrier();

  private static Meeting meeting(SystemSpec... systems) {
    return new Meeting(
        () -> new Track(systems), 1, Meeting.STEADY, Track.prediction(), server -> server);
  }

  private static List<Long> bolts(WorldView world) {
    List<Long> ids = new ArrayList<>();
    world.forEach(Track.BOLTS, bolt -> ids.add(world.networkId(bolt)));
    return ids;
  }

  @Test
  void aPredictedSpawnMovesInItsFirstTickAsOnTheServer() {
    try (Meeting meeting = meeting(Track.RUN, BARRIER, Track.FLY)) {
      meeting.input().set(Track.BOLT_LIFE, 500);
      meeting.tick();
      WorldView picture = meeting.first().view();
      assertThat(picture.get(picture.select(Track.BOLTS).entity(0), Track.LIFE)).isEqualTo(499);
      meeting.run(30);
      assertThat(meeting.first().figures().corrections()).isZero();
    }
  }

  @Test
  void aSpawnThatFollowsADestroyInOneTickReachesEveryClient() {
    try (Meeting meeting = meeting(Track.FLY, BARRIER, Track.RUN)) {
      for (int life : new int[] {1, 1, 2, 1, 1, 500}) {
        meeting.input().set(Track.BOLT_LIFE, life);
        meeting.tick();
      }
      meeting.run(40);
      assertThat(bolts(meeting.server.view())).hasSize(1);
      for (ReplicationClient client : meeting.clients) {
        assertThat(bolts(client.view())).isEqualTo(bolts(meeting.server.view()));
      }
    }
  }
}
