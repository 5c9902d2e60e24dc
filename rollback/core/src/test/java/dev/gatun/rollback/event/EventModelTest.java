package dev.gatun.rollback.event;

import static dev.gatun.rollback.event.Brawl.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.Values;
import dev.gatun.rollback.App;
import dev.gatun.rollback.CorrectingServer;
import dev.gatun.rollback.Loopback;
import dev.gatun.rollback.PredictingClient;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventModelTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void eventsAndObjectsFollowTheModelThroughCorrectionsScrubsAmendmentsAndAborts(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    try (App app = start(2)) {
      Witness witness = new Witness(app, seed % 4, seed);
      for (int move = 0; move < 600; move++) {
        try {
          move(app, random);
        } catch (TickAbortedException _) {
          app.correct(0, app.tick(), idle());
          witness.dispatch();
        } catch (IllegalArgumentException refusal) {
          assertThat(refusal).hasMessageContaining("would lose the amendment");
        }
        witness.check();
      }
      assertThat(witness.heard).anyMatch(line -> line.startsWith("CANCELLED"));
      assertThat(witness.revivals).isPositive();
      witness.close();
    }
  }

  private static void move(App app, SplittableRandom random) {
    long past = random.nextLong(app.confirmedTick(), app.tick() + 1);
    switch (random.nextInt(15)) {
      case 0, 1, 2 -> {
        if (past < app.tick()) {
          app.correct(random.nextInt(2), past, randomAct(random));
        }
      }
      case 3 -> app.restore(random.nextLong(app.confirmedTick(), app.history().newestTick() + 1));
      case 4 -> app.confirm(Math.min(past, app.confirmedTick() + 3));
      case 5 -> {
        long doomed = random.nextInt(1, 7);
        app.amend(
            past,
            world -> {
              if (named(world, (int) doomed) != Entity.NONE) {
                world.destroy(named(world, (int) doomed));
              }
              world.set(world.spawnFor(1, ARCHETYPE), NAME, random.nextInt(1, 7));
            });
      }
      case 6 -> {
        if (past < app.tick()) {
          app.correct(0, past, act(DAMAGE, POISON));
          app.reconcile();
        }
      }
      case 7 -> app.discardLater();
      default -> {
        roll(app.input(0), random);
        roll(app.input(1), random);
        app.step();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 200})
  void aPredictingClientConfirmsExactlyTheServersEvents(int roundTripMillis) {
    SplittableRandom random = new SplittableRandom(roundTripMillis);
    Loopback link = new Loopback(Duration.ofMillis(roundTripMillis));
    try (PredictingClient client = new PredictingClient(start(2), link.client(), 1);
        CorrectingServer server = new CorrectingServer(start(2), link.server(), 1)) {
      Witness witness = new Witness(client, 2, 0);
      Witness truth = new Witness(server, 2, 0);
      while (client.confirmedTick() < 400) {
        if (client.tick() < 400) {
          roll(client.input(1), random);
          client.step();
        }
        link.advanceNanos(16_666_667);
        while (server.step()) {
          roll(server.input(0), random);
        }
        client.poll();
        witness.check();
      }
      assertThat(inPhase(witness, "CONFIRMED"))
          .hasSizeGreaterThan(400)
          .isEqualTo(inPhase(truth, "PREDICTED"));
      assertThat(inPhase(witness, "CANCELLED")).isNotEmpty();
      assertThat(inPhase(truth, "CANCELLED")).isEmpty();
    }
  }

  private static List<String> inPhase(Witness witness, String phase) {
    return witness.heard.stream()
        .filter(line -> line.startsWith(phase))
        .map(line -> line.split(" ", 3)[2])
        .toList();
  }

  private static Command randomAct(SplittableRandom random) {
    Command command = idle();
    roll(command, random);
    return command;
  }

  private static void roll(Values.Writer command, SplittableRandom random) {
    command
        .set(SPAWN, random.nextInt(4) == 0 ? random.nextInt(1, 7) : 0)
        .set(DESTROY, random.nextInt(3) == 0 ? random.nextInt(1, 7) : 0)
        .set(TOGGLE, random.nextInt(4) == 0 ? random.nextInt(1, 7) : 0)
        .set(HIT, random.nextInt(4))
        .set(MORE_HITS, random.nextInt(3))
        .set(TAG, random.nextInt(2))
        .set(DAMAGE, random.nextInt(100));
  }
}
