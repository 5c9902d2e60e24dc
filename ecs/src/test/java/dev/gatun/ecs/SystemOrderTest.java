package dev.gatun.ecs;

import static dev.gatun.ecs.Parts.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SystemOrderTest {
  private static final Phase INPUT = new Phase("input");
  private static final Phase MOVE = new Phase("move");
  private static final Phase COMBAT = new Phase("combat");

  private final List<String> ran = new ArrayList<>();

  private SystemSpec noting(String name, SystemSpec.Builder system) {
    return system.writes(SCORE).exclusive((_, _) -> ran.add(name));
  }

  private SystemSpec plain(String name) {
    return noting(name, SystemSpec.named(name));
  }

  private List<String> order(WorldBuilder builder) {
    ran.clear();
    try (World world = builder.build()) {
      world.step();
    }
    return ran;
  }

  @Test
  void theSystemThatNamesAnotherIsTheOneThatMoves() {
    SystemSpec a = plain("a");
    SystemSpec b = plain("b");
    SystemSpec c = plain("c");
    assertThat(order(builder(a, b, c, noting("x", SystemSpec.named("x").before("a")))))
        .containsExactly("x", "a", "b", "c");
    assertThat(order(builder(noting("x", SystemSpec.named("x").after("b")), a, b, c)))
        .containsExactly("a", "b", "x", "c");
    assertThat(order(builder(a, b, c, noting("x", SystemSpec.named("x").after("a")))))
        .containsExactly("a", "b", "c", "x");
    SystemSpec afterY = noting("x", SystemSpec.named("x").after("y"));
    assertThat(order(builder(afterY, noting("y", SystemSpec.named("y").after("b")), a, b, c)))
        .containsExactly("a", "b", "y", "x", "c");
  }

  @Test
  void aModulePutsItsPhaseBetweenTwoOfTheGames() {
    assertThat(
            order(
                builder(
                        noting("hit", SystemSpec.named("hit").in(COMBAT)),
                        noting("keys", SystemSpec.named("keys").in(INPUT)),
                        noting("die", SystemSpec.named("die").in(COMBAT)))
                    .phases(INPUT, COMBAT)
                    .phases(INPUT, new Phase("move"), COMBAT)
                    .systems(noting("walk", SystemSpec.named("walk").in(MOVE)))))
        .containsExactly("keys", "walk", "hit", "die");
  }

  /** The wishes are drawn from a hidden order, so they can all be met. */
  @Test
  void everyWishIsMetAndTheRestKeepTheirOrder() {
    List<Phase> phases = List.of(INPUT, MOVE, COMBAT);
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<Integer> registered = new ArrayList<>(IntStream.range(0, 12).boxed().toList());
      Collections.shuffle(registered, random);
      WorldBuilder builder = builder().phases(INPUT, MOVE, COMBAT);
      List<int[]> wishes = new ArrayList<>();
      List<Integer> phased = new ArrayList<>();
      for (int rank : registered) {
        SystemSpec.Builder system = SystemSpec.named("" + rank);
        int other = random.nextInt(30);
        if (other < rank) {
          system.after("" + other);
          wishes.add(new int[] {other, rank});
        } else if (other > rank && other < 12) {
          system.before("" + other);
          wishes.add(new int[] {rank, other});
        }
        if (seed % 2 == 0 && random.nextBoolean()) {
          system.in(phases.get(rank / 4));
          phased.add(rank);
        }
        builder.systems(noting("" + rank, system));
      }
      List<Integer> order = order(builder).stream().map(Integer::valueOf).toList();
      assertThat(order).containsExactlyInAnyOrderElementsOf(registered);
      for (int[] wish : wishes) {
        assertThat(order).as("seed %d", seed).containsSubsequence(wish[0], wish[1]);
      }
      assertThat(order.stream().filter(phased::contains).map(rank -> rank / 4).toList()).isSorted();
      List<Integer> free = new ArrayList<>(registered);
      wishes.forEach(wish -> free.removeAll(List.of(wish[0], wish[1])));
      if (phased.isEmpty()) {
        assertThat(order.stream().filter(free::contains).toList()).isEqualTo(free);
      }
    }
  }

  @Test
  void aModuleLeavesTheOrderOfTheGamesOwnSystemsAsItWas() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      WorldBuilder game = builder().phases(INPUT, MOVE, COMBAT);
      List<String> registered = IntStream.range(0, 8).mapToObj(String::valueOf).toList();
      for (int rank = 0; rank < 8; rank++) {
        // Registration meets each of these wishes already.
        SystemSpec.Builder system = SystemSpec.named("" + rank);
        int other = random.nextInt(16);
        if (other < rank) {
          system.after("" + other);
        } else if (other > rank && other < 8) {
          system.before("" + other);
        }
        if (random.nextBoolean()) {
          system.in(rank < 4 ? MOVE : COMBAT);
        }
        game.systems(noting("" + rank, system));
      }
      game.systems(noting("module", SystemSpec.named("module").in(seed % 2 == 0 ? INPUT : MOVE)));
      assertThat(order(game)).as("seed %d", seed).containsSubsequence(registered);
    }
  }

  @Test
  void aCycleAndAnUnknownNameAreNamed() {
    SystemSpec walk = noting("walk", SystemSpec.named("walk").in(MOVE));
    SystemSpec hit = noting("hit", SystemSpec.named("hit").in(COMBAT).before("walk"));
    assertThatThrownBy(() -> builder(walk, hit).phases(MOVE, COMBAT).build())
        .hasMessageContaining(
            "\"walk\" before the end of phase move before the start of phase combat before \"hit\""
                + " before \"walk\"");
    assertThatThrownBy(() -> builder().phases(MOVE, COMBAT).phases(COMBAT, MOVE).build())
        .hasMessageContainingAll("cycle", "phase move", "phase combat");
    assertThatThrownBy(() -> builder(hit).phases(COMBAT).build())
        .hasMessageContainingAll(
            "\"hit\"", "\"walk\", but no system has that name", "are [\"hit\"]");
    assertThatThrownBy(() -> builder(walk).phases(COMBAT).build())
        .hasMessageContaining("in the phase move, but the world has only [combat]");
  }

  @Test
  void aSystemRunsOnlyAtItsIntervalAndWhileAllItsConditionsHold() {
    SystemSpec count =
        SystemSpec.named("count")
            .writes(SCORE)
            .exclusive((world, _) -> world.set(POINTS, world.get(POINTS) + 1));
    SystemSpec slow =
        SystemSpec.named("slow")
            .with(HEALTH)
            .reads(SCORE)
            .every(3, 1)
            .when(tick -> tick.singletons().get(POINTS) != 5)
            .when(tick -> tick.number() != 10)
            .perChunk((_, tick) -> ran.add("" + tick.number()));
    try (World world = builder(count, slow).build()) {
      spawnUnits(world, 1);
      IntStream.range(0, 15).forEach(_ -> world.step());
    }
    assertThat(ran).containsExactly("1", "7", "13");
  }

  @Test
  void anIntervalThatWouldLoseMessagesAndAConditionThatWritesAreRefused() {
    assertThatThrownBy(() -> noting("a", SystemSpec.named("a").every(2).receives(HIT)))
        .hasMessageContaining("would miss the messages");
    assertThatThrownBy(() -> SystemSpec.named("a").every(2, 2)).hasMessageContaining("offset 2");
    SystemSpec writing = noting("a", SystemSpec.named("a").when(tick -> tick.outbox() != null));
    assertThatThrownBy(() -> order(builder(writing)))
        .hasMessageContaining("a condition of system \"a\"")
        .hasRootCauseMessage("A condition only reads. Make changes in its system.");
  }
}
