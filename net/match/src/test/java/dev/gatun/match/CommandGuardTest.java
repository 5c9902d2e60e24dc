package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.match.connection.CommandGuard;
import dev.gatun.match.connection.HostKind;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommandGuardTest {
  private int runs;

  /** Fails on poison, and also without any stick if it {@code needsInput}. */
  private App countingApp(int players, boolean needsInput) {
    Game game =
        rules ->
            rules
                .commands(Fold.KEYS)
                .corrector(
                    (_, requested, _) -> {
                      if (requested.get(Fold.JUMP) < 0) {
                        throw new IllegalStateException("no such jump");
                      }
                      return requested;
                    })
                .systems(
                    SystemSpec.named("count")
                        .writes(Fold.TOTALS)
                        .exclusive(
                            (_, tick) -> {
                              runs++;
                              int sum = 0;
                              for (int player = 0; player < tick.players(); player++) {
                                int stick = tick.command(player).get(Fold.STICK);
                                if (stick == Fold.POISON) {
                                  throw new IllegalStateException("poison");
                                }
                                sum += stick;
                              }
                              if (needsInput && sum == 0) {
                                throw new IllegalStateException("no input");
                              }
                            }));
    return App.builder(game).players(players).build();
  }

  /** Runs a tick, counts its runs, and returns the players who lost their commands. */
  private List<Integer> step(App app, CommandGuard guard, IntPredicate guilty) {
    for (int player = 0; player < app.players(); player++) {
      app.input(player).set(Fold.STICK, guilty.test(player) ? Fold.POISON : 1);
    }
    runs = 0;
    guard.step();
    return IntStream.range(0, app.players())
        .filter(player -> app.command(player, app.tick() - 1).get(Fold.STICK) == 0)
        .boxed()
        .toList();
  }

  @Test
  void aServerRemembersTheGuiltyAndLetsThemBackOnceTheyAreInnocent() {
    try (App app = countingApp(64, false)) {
      CommandGuard guard = new CommandGuard(app, HostKind.REPLICATION, (_, _) -> {});
      for (int tick = 0; tick < 5; tick++) {
        assertThat(step(app, guard, player -> player == 9)).containsExactly(9);
      }
      assertThat(runs).isEqualTo(2);
      for (int tick = 0; tick < 5; tick++) {
        assertThat(step(app, guard, player -> player % 20 == 9)).containsExactly(9, 29, 49);
      }
      assertThat(runs).isEqualTo(3);

      assertThat(step(app, guard, player -> player == 29)).containsExactly(29);
      assertThat(step(app, guard, player -> player == 3)).containsExactly(3);
      assertThat(step(app, guard, _ -> false)).isEmpty();
    }
  }

  @Test
  void aClientThatThrowsNowAndThenCostsAServerOneMoreRunEachTime() {
    try (App app = countingApp(1000, false)) {
      CommandGuard guard = new CommandGuard(app, HostKind.REPLICATION, (_, _) -> {});
      for (int round = 0; round < 2; round++) {
        assertThat(step(app, guard, _ -> false)).isEmpty();
        assertThat(step(app, guard, player -> player == 9)).containsExactly(9);
      }
      assertThat(runs).isEqualTo(2);
      assertThat(step(app, guard, _ -> false)).isEmpty();
      assertThat(step(app, guard, player -> player == 3)).containsExactly(3);
    }
  }

  @Test
  void aMatchRemembersNobodyAndNeverRepeatsTheRunThatFailed() {
    try (App app = countingApp(2, false)) {
      CommandGuard guard = new CommandGuard(app, HostKind.MATCH, (_, _) -> {});
      for (int tick = 0; tick < 3; tick++) {
        assertThat(step(app, guard, player -> player == 1)).containsExactly(1);
        // Both commands, neither, the first, and the first for good.
        assertThat(runs).isEqualTo(4);
      }
    }
  }

  @Test
  void howeverManyAreGuiltyNobodyElseLosesACommand() {
    for (HostKind kind : HostKind.values()) {
      SplittableRandom random = new SplittableRandom(1);
      for (int players : new int[] {3, 16, 65, 400}) {
        try (App app = countingApp(players, false)) {
          CommandGuard guard = new CommandGuard(app, kind, (_, _) -> {});
          for (int tick = 0; tick < 12; tick++) {
            int oneIn = random.nextInt(1, 9);
            List<Integer> guilty =
                IntStream.range(0, players)
                    .filter(_ -> random.nextInt(oneIn) == 0)
                    .boxed()
                    .toList();
            assertThat(step(app, guard, guilty::contains)).isEqualTo(guilty);
            assertThat(runs).isLessThanOrEqualTo(3 * players + 3);
          }
        }
      }
    }
  }

  @Test
  void manyWhoHoldABadCommandCostAServerThreeRunsATick() {
    try (App app = countingApp(400, false)) {
      CommandGuard guard = new CommandGuard(app, HostKind.REPLICATION, (_, _) -> {});
      for (int tick = 0; tick < 3; tick++) {
        assertThat(step(app, guard, player -> player % 5 == 0)).hasSize(80);
      }
      assertThat(runs).isEqualTo(3);
    }
  }

  @Test
  void aGameThatCannotRunWithoutCommandsLosesOnlyTheBadOne() {
    try (App app = countingApp(5, true)) {
      CommandGuard guard = new CommandGuard(app, HostKind.MATCH, (_, _) -> {});
      assertThat(step(app, guard, player -> player == 3)).containsExactly(3);
    }
  }

  @Test
  void aCorrectorAndASystemThatFailOnOneTickAreBothReported() {
    try (App app = countingApp(2, false)) {
      List<String> causes = new ArrayList<>();
      CommandGuard guard =
          new CommandGuard(app, HostKind.MATCH, (cause, _) -> causes.add(cause.getMessage()));
      Command command = new Command(Fold.KEYS);
      command.set(Fold.JUMP, -1);
      app.record(0, guard.correct(0, command));
      step(app, guard, player -> player == 1);
      assertThat(causes).hasSize(2).first().asString().contains("the corrector");
    }
  }

  record Glow(int colour) {}

  @Test
  void aCorrectorCannotReadWhatDiffersBetweenPeers() {
    Component<Glow> glow = Component.of(Glow.class, Tier.VOLATILE);
    Game game =
        rules ->
            rules
                .components(glow)
                .setUp(world -> world.spawn(Archetype.of()))
                .corrector(
                    (_, requested, world) -> {
                      world.get(world.select(Query.all()).entity(0), glow.intField("colour"));
                      return requested;
                    });
    try (App app = App.builder(game).build()) {
      List<Throwable> causes = new ArrayList<>();
      new CommandGuard(app, HostKind.MATCH, (cause, _) -> causes.add(cause.getCause()))
          .correct(0, new Command(app.commandType()));
      assertThat(causes).singleElement().asString().contains("Glow.colour is volatile");
    }
  }

  @Test
  void aTickLosesOnlyTheCommandsThatThrowAndEqualsOneThatNeverHadThem() {
    SplittableRandom random = new SplittableRandom(1);
    for (int players : new int[] {1, 2, 7, 32}) {
      try (App guarded =
              App.builder(new Fold()).players(players).selectiveResimulation(players == 7).build();
          App plain = App.builder(new Fold()).players(players).build()) {
        List<Long> reported = new ArrayList<>();
        List<Long> poisoned = new ArrayList<>();
        CommandGuard guard =
            new CommandGuard(guarded, HostKind.MATCH, (_, tick) -> reported.add(tick));
        for (long tick = 0; tick < 40; tick++) {
          int oneIn = random.nextInt(1, 3 * players);
          boolean anyGuilty = false;
          for (int player = 0; player < players; player++) {
            boolean guilty = random.nextInt(oneIn) == 0;
            anyGuilty |= guilty;
            Command command = new Command(Fold.KEYS);
            if (random.nextInt(4) == 0) {
              command.join();
            } else if (random.nextInt(4) == 0) {
              command.leave();
            }
            if (guilty) {
              plain.record(player, command);
            }
            command
                .set(Fold.STICK, guilty ? Fold.POISON : random.nextInt(50))
                .set(Fold.JUMP, 1)
                .set(Fold.FIRE, true);
            if (!guilty) {
              plain.record(player, command);
            }
            guarded.record(player, command);
          }
          guard.step();
          plain.step();
          assertThat(guarded.hash())
              .as("%d players, tick %d", players, tick)
              .isEqualTo(plain.hash());
          if (anyGuilty) {
            poisoned.add(tick);
          }
        }
        assertThat(reported).isNotEmpty().isEqualTo(poisoned);
      }
    }
  }

  @Test
  void aTickThatFailsWithoutAnyPlayerThrowsAndKeepsItsCommands() {
    try (App app = App.builder(new Fold()).players(2).build()) {
      app.input(Tick.HOST).set(Fold.STICK, Fold.POISON);
      app.input(1).set(Fold.JUMP, 1);
      app.input(1).join();
      CommandGuard guard = new CommandGuard(app, HostKind.MATCH, (_, _) -> {});
      assertThatThrownBy(guard::step).hasRootCauseMessage("poison");
      app.correct(Tick.HOST, 0, new Command(Fold.KEYS));
      guard.step();
      assertThat(List.of(app.view().get(Fold.JUMPS), app.view().get(Fold.JOINS))).containsOnly(1);
    }
  }
}
