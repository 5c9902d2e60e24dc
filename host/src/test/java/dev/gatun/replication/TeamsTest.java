package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entity;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which team a client is in, when it has several observers. */
class TeamsTest {
  private final Fair game = Rig.still(0);

  /** For each of teams 0 and 1, an entity that only it sees. */
  private long[] spawnTraps(Rig rig) {
    long[] traps = {rig.spawn(game, -1, 0, 11, 10), rig.spawn(game, -1, 1, 11, 10)};
    rig.run(
        game,
        (world, _) -> {
          world.set(traps[0], Fair.Side.HIDDEN_FROM, ~1);
          world.set(traps[1], Fair.Side.HIDDEN_FROM, ~2);
        });
    return traps;
  }

  private static List<Integer> teamsSeen(Rig.Client client, long[] traps) {
    assertThat(client.mismatches()).isEmpty();
    return IntStream.of(0, 1).filter(i -> client.local(traps[i]) != Entity.NONE).boxed().toList();
  }

  @Test
  void capturingAnObserverDoesNotOpenItsTeamsSecrets() {
    try (Rig rig = new Rig(game, 2)) {
      long captive = rig.spawn(game, 1, 0, 10, 10);
      long hero = rig.spawn(game, 0, 1, 10, 10);
      long[] traps = spawnTraps(rig);
      Rig.Client client = rig.join(0);
      rig.run(game, (world, _) -> world.set(captive, Fair.Side.PLAYER, 1));
      assertThat(teamsSeen(client, traps)).containsExactly(1);
      rig.run(game, (world, _) -> world.set(captive, Fair.Side.PLAYER, 0));
      assertThat(teamsSeen(client, traps)).containsExactly(1);
      rig.run(game, (world, _) -> world.set(hero, Fair.Side.TEAM, 2));
      assertThat(teamsSeen(client, traps)).as("it has left 1, and 0 and 2 disagree").isEmpty();
      rig.run(game, (world, _) -> world.set(hero, Fair.Side.TEAM, 0));
      assertThat(teamsSeen(client, traps)).containsExactly(0);
    }
  }

  @Test
  void anObserverWithNoTeamCountsOnlyIfTheOthersHaveNone() {
    try (Rig rig = new Rig(game, 1)) {
      rig.spawn(game, 0, -1, 10, 10);
      long hero = rig.spawn(game, 0, 1, 10, 10);
      long[] traps = spawnTraps(rig);
      Rig.Client client = rig.join(0);
      rig.run(1);
      assertThat(teamsSeen(client, traps)).containsExactly(1);
      rig.run(game, (world, _) -> world.set(hero, Fair.Side.TEAM, -1));
      assertThat(teamsSeen(client, traps)).isEmpty();
    }
  }
}
