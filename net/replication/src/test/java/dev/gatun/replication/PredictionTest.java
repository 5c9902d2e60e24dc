package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.match.CloseCode;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Events;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class PredictionTest {
  private static void shove(Meeting meeting, float by, boolean teleports) {
    meeting.track.fate =
        (world, _) -> {
          long runner = Track.runner(world, 0);
          world.set(runner, Track.X, world.get(runner, Track.X) + by);
          world.set(runner, Track.LAPS, world.get(runner, Track.LAPS) + (teleports ? 1 : 0));
        };
  }

  @Test
  void withNoLossAndNothingToDisagreeWithThereAreZeroCorrections() {
    for (int roundTrip : new int[] {0, 100, 330}) {
      try (Meeting meeting = new Meeting(1, Meeting.latency(roundTrip))) {
        SplittableRandom random = new SplittableRandom(roundTrip);
        Map<Long, Float> predicted = new HashMap<>();
        int compared = 0;
        for (int frame = 0; frame < 400; frame++) {
          for (int player = 0; player < 2 && random.nextInt(5) == 0; player++) {
            meeting
                .clients
                .get(player)
                .input(player)
                .set(Track.SPEED, random.nextInt(-9, 10))
                .set(Track.PRESSES, random.nextInt(2))
                .set(Track.BOLT_LIFE, random.nextInt(30));
          }
          meeting.run(1);
          predicted.put(meeting.first().tick(), Meeting.x(meeting.first().view()));
          if (predicted.containsKey(meeting.server.tick())) {
            assertThat(Meeting.x(meeting.server.view()))
                .isEqualTo(predicted.get(meeting.server.tick()));
            compared++;
          }
        }
        assertThat(compared).isGreaterThan(350);
        assertThat(new HashSet<>(predicted.values())).hasSizeGreaterThan(200);
        for (ReplicationClient client : meeting.clients) {
          assertThat(client.figures().corrections()).isZero();
          assertThat(client.figures().lateInputs()).isZero();
          assertThat(client.figures().reruns()).isGreaterThan(350);
        }
      }
    }
  }

  @Test
  void aProjectileThatSpawnsAndDiesWithinARoundTripLeavesNoGhostAndNoDuplicate() {
    for (int life = 1; life <= 24; life += 3) {
      try (Meeting meeting = new Meeting(life, Meeting.latency(200))) {
        List<String> spawns = Meeting.listen(meeting.first(), EventType.SPAWNED);
        meeting.input().set(Track.BOLT_LIFE, life);
        List<Integer> counts = new ArrayList<>();
        Set<Long> handles = new HashSet<>();
        int othersSaw = 0;
        for (int tick = 0; tick < 70; tick++) {
          meeting.tick();
          WorldView picture = meeting.first().view();
          counts.add(picture.count(Track.BOLTS));
          picture.forEach(Track.BOLTS, handles::add);
          othersSaw += meeting.clients.get(1).view().count(Track.BOLTS);
        }
        assertThat(counts.subList(0, life)).containsOnly(1);
        assertThat(counts.subList(life, counts.size())).containsOnly(0);
        assertThat(handles).hasSize(1);
        assertThat(spawns).containsExactly("PREDICTED", "CONFIRMED");
        assertThat(othersSaw).isBetween(life - 1, life + 1);
        assertThat(meeting.first().figures().corrections()).isZero();
      }
    }
  }

  @Test
  void aSpawnAndEventsThatTheServerRefusesAreWithdrawn() {
    try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
      meeting.track.vetoes = true;
      List<String> claps = Meeting.listen(meeting.first(), Track.CLAP);
      meeting.input().set(Track.BOLT_LIFE, 500).set(Track.PRESSES, 1);
      meeting.tick();
      assertThat(meeting.first().view().count(Track.BOLTS)).isOne();
      assertThat(claps).containsExactly("PREDICTED");
      meeting.run(30);
      assertThat(meeting.first().view().count(Track.BOLTS)).isZero();
      assertThat(claps).containsExactly("PREDICTED", "CANCELLED");
      assertThat(meeting.first().figures().corrections()).isOne();
    }
  }

  @Test
  void aPredictedEventIsShownOnceAndConfirmedWithTheServersValues() {
    try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
      List<String> claps = new ArrayList<>();
      Events.of(meeting.first())
          .addListener(
              event -> {
                if (event.type() == Track.CLAP) {
                  assertThat(event.source()).isEqualTo(Track.runner(meeting.first().view(), 0));
                  claps.add(event.phase() + " " + event.get(Track.CLAP_X));
                }
              });
      List<String> unreplicated = Meeting.listen(meeting.first(), Track.GASP);
      List<String> others = Meeting.listen(meeting.clients.get(1), Track.CLAP);
      shove(meeting, 2, false);
      meeting.input().set(Track.PRESSES, 1);
      meeting.run(40);
      assertThat(claps).containsExactly("PREDICTED 0.0", "CONFIRMED 2.0");
      assertThat(unreplicated).containsExactly("PREDICTED", "CONFIRMED");
      assertThat(others).containsExactly("PREDICTED", "CONFIRMED");
    }
  }

  @Test
  void aPredictedEventIsCancelledWhenItsClientClosesBeforeTheVerdict() {
    try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
      List<String> claps = Meeting.listen(meeting.first(), Track.CLAP);
      meeting.input().set(Track.PRESSES, 1);
      meeting.tick();
      meeting.first().close();
      assertThat(claps).containsExactly("PREDICTED", "CANCELLED");
    }
  }

  @Test
  void anOrderOutlastsItsDatagrams() {
    try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
      meeting.network.setOutage(1, true);
      for (int order = 0; order < 4; order++) {
        // Four of these fill a datagram, and push the first ones out of it.
        for (int tick = 0; tick < 6; tick++) {
          meeting.tick();
        }
        Order marks = meeting.input().addOrder(Track.MARKS);
        for (int i = 0; i < 13 - order; i++) {
          marks.addItem().set(Track.MARKED_ENTITY, Track.drone(meeting.first().view()));
        }
      }
      meeting.run(2);
      meeting.network.setOutage(1, false);
      meeting.run(120);
      WorldView truth = meeting.server.view();
      assertThat(truth.get(Track.runner(truth, 0), Track.MARKED)).isEqualTo(13 + 12 + 11 + 10);
    }
  }

  @Test
  void anEventWhoseInputCameLateIsStillShownOnce() {
    try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
      List<String> claps = Meeting.listen(meeting.first(), Track.CLAP);
      meeting.input().set(Track.PRESSES, 1);
      meeting.network.setOutage(1, true);
      meeting.run(30);
      meeting.network.setOutage(1, false);
      meeting.run(120);
      assertThat(claps).containsExactly("PREDICTED", "CONFIRMED");
    }
  }

  @Test
  void aCorrectionIsExactAtOnceAndSmoothedOnlyInThePicture() {
    try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
      shove(meeting, 4, false);
      List<Float> shown = new ArrayList<>();
      for (int tick = 0; tick < 60; tick++) {
        meeting.tick();
        assertThat(Meeting.x(meeting.first().predicted())).isIn(0f, 4f);
        if (Meeting.x(meeting.first().view()) != 0) {
          assertThat(Meeting.x(meeting.first().predicted())).isEqualTo(4f);
          shown.add(Meeting.x(meeting.first().view()));
        }
      }
      assertThat(shown).isSorted().endsWith(4f);
      assertThat(shown.getFirst()).isLessThan(2f);
      assertThat(shown.get(5)).as("after 100 ms").isCloseTo(0.95f * 4, within(0.01f));
      assertThat(meeting.first().figures().corrections()).isOne();
    }
  }

  @Test
  void aTeleportOrALongJumpIsNeitherSmoothedNorBlended() {
    for (boolean teleports : new boolean[] {true, false}) {
      try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
        float by = teleports ? 4 : 40;
        shove(meeting, by, teleports);
        for (int frame = 0; frame < 30; frame++) {
          meeting.run(1);
          meeting.clients.forEach(client -> assertThat(Meeting.x(client.view())).isIn(0f, by));
        }
        meeting.clients.forEach(client -> assertThat(Meeting.x(client.view())).isEqualTo(by));
      }
    }
  }

  @Test
  void onAWildNetworkEveryPressActsOnceAndThePictureSettlesOnTheServersValues() {
    long late = 0;
    for (int seed = 0; seed < Integer.getInteger("gatun.seeds", 6); seed++) {
      Conditions wild =
          Conditions.PERFECT
              .withLatency(Duration.ofMillis(40 + 40 * (seed % 6)), Duration.ofMillis(20))
              .withLoss(0.05 * (1 + seed % 5))
              .withDisorder(0.1, 0.1);
      try (Meeting meeting = new Meeting(seed, wild)) {
        SplittableRandom random = new SplittableRandom(seed);
        int presses = 0;
        int marks = 0;
        for (int frame = 0; frame < 500; frame++) {
          meeting.network.setOutage(1, frame >= 200 && frame < 215);
          if (random.nextInt(6) == 0) {
            meeting.input().set(Track.SPEED, random.nextInt(-9, 10)).set(Track.PRESSES, 1);
            meeting.input().set(Track.BOLT_LIFE, random.nextInt(20));
            presses++;
          }
          if (frame % 100 == 50) {
            // Too large for a datagram.
            Order order = meeting.input().addOrder(Track.MARKS);
            for (int i = 0; i < 100; i++, marks++) {
              order.addItem().set(Track.MARKED_ENTITY, Track.drone(meeting.first().view()));
            }
            shove(meeting, 1, false);
          }
          meeting.frame(random.nextLong(1_000_000, 40_000_000));
        }
        meeting.input().set(Track.SPEED, 0);
        meeting.run(150);
        WorldView truth = meeting.server.view();
        for (WorldView world :
            List.of(truth, meeting.first().view(), meeting.first().predicted())) {
          long runner = Track.runner(world, 0);
          assertThat(world.get(runner, Track.PRESSED)).as("seed " + seed).isEqualTo(presses);
          assertThat(world.get(runner, Track.MARKED)).as("seed " + seed).isEqualTo(marks);
          assertThat(world.get(runner, Track.MARK)).isEqualTo(Track.drone(world));
          assertThat(Meeting.x(world)).as("seed " + seed).isEqualTo(Meeting.x(truth));
        }
        assertThat(meeting.first().view().count()).isEqualTo(3 + truth.count(Track.BOLTS));
        assertThat(Meeting.x(meeting.clients.get(1).view()))
            .isCloseTo(Meeting.x(truth), within(0.07f));
        late += meeting.first().figures().lateInputs();
      }
    }
    assertThat(late).isGreaterThan(20);
  }

  @Test
  void aCommandCanNameASpawnThatTheServerHasYetToMake() {
    try (Meeting meeting = new Meeting(1, Meeting.latency(200))) {
      meeting.input().set(Track.BOLT_LIFE, 500);
      meeting.tick();
      long bolt = meeting.first().view().select(Track.BOLTS).entity(0);
      meeting.input().addOrder(Track.MARKS).addItem().set(Track.MARKED_ENTITY, bolt);
      for (int tick = 0; tick < 30; tick++) {
        meeting.tick();
        WorldView picture = meeting.first().view();
        assertThat(picture.get(Track.runner(picture, 0), Track.MARK)).isEqualTo(bolt);
      }
      WorldView truth = meeting.server.view();
      assertThat(truth.get(Track.runner(truth, 0), Track.MARK))
          .isEqualTo(truth.select(Track.BOLTS).entity(0));
      assertThat(meeting.first().figures().corrections()).isZero();
    }
  }

  @Test
  void anEntityThatChangesHandsStaysInThePicture() {
    try (Meeting meeting = new Meeting(1, Meeting.STEADY)) {
      meeting.input().set(Track.BOLT_LIFE, 500);
      meeting.run(30);
      List<Long> bolts =
          meeting.clients.stream().map(each -> each.view().select(Track.BOLTS).entity(0)).toList();
      meeting.track.fate =
          (world, _) -> world.set(world.select(Track.BOLTS).entity(0), Track.BOLT_PLAYER, 1);
      for (int frame = 0; frame < 40; frame++) {
        meeting.run(1);
        for (int i = 0; i < 2; i++) {
          assertThat(meeting.clients.get(i).view().isAlive(bolts.get(i))).isTrue();
          assertThat(meeting.clients.get(i).view().count(Track.BOLTS)).isOne();
        }
      }
      WorldView truth = meeting.server.view();
      float x = truth.get(truth.select(Track.BOLTS).entity(0), Track.BOLT_X);
      assertThat(meeting.first().view().get(bolts.get(0), Track.BOLT_X)).isLessThan(x);
      assertThat(meeting.clients.get(1).view().get(bolts.get(1), Track.BOLT_X)).isGreaterThan(x);
    }
  }

  @Test
  void anEntityThatEveryPlayerPredictsIsShownInThePresent() {
    Prediction.Builder shared =
        Track.prediction().systems(Track.HOVER).sharedEntities(Track.DRONES);
    try (Meeting meeting = new Meeting(1, Meeting.STEADY, shared, server -> server)) {
      List<String> buzzes = Meeting.listen(meeting.first(), Track.BUZZ);
      meeting.run(100);
      WorldView picture = meeting.first().view();
      assertThat(picture.get(Track.drone(picture), Track.DRONE_X))
          .isEqualTo(Track.droneAt(meeting.first().tick()));
      assertThat(buzzes).filteredOn("PREDICTED"::equals).hasSize(2);
      assertThat(meeting.first().figures().corrections()).isZero();
    }
  }

  @Test
  void aClientWhosePredictionDiffersInAnyWayIsRefused() {
    List<UnaryOperator<Prediction.Builder>> changes =
        List.of(
            same -> same.systems(Track.HOVER).sharedEntities(Track.DRONES),
            same -> same.sharedEntities(Track.DRONES),
            same -> same.interpolates(Track.SAW),
            same -> same.interpolatesAngles(Track.SAW),
            same -> same.teleportsWhen(Track.LIFE),
            same -> same.snapBeyond(3),
            same -> same.interpolationDelay(Duration.ofMillis(51)),
            same -> same.smoothing(Duration.ZERO),
            same -> same.compensatesLag(Duration.ofMillis(300), (_, _, _, _) -> {}, Track.VERDICT),
            same -> same.compensatesLag(Duration.ofMillis(400), (_, _, _, _) -> {}, Track.SPEED));
    try (Meeting meeting = new Meeting(1, Conditions.PERFECT)) {
      meeting.clients.removeLast().close();
      for (UnaryOperator<Prediction.Builder> change : changes) {
        meeting.run(2);
        ReplicationClient other =
            ReplicationClient.builder(
                    new Track(), Track.replication(change.apply(Track.prediction())))
                .join(meeting.network.addGuest(), meeting.network::nanoTime);
        meeting.clients.add(other);
        meeting.run(6);
        assertThat(other.closeCode()).contains(CloseCode.OTHER_GAME);
        assertThat(other.failure().orElseThrow()).contains("the Prediction differs");
      }
    }
  }

  private static String refusal(Replication replication) {
    SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
    ServerBuilder server = ReplicationServer.builder(App.builder(new Track()), replication);
    return catchIllegalArgumentException(() -> server.host(network.host(), network::nanoTime))
        .getMessage();
  }

  @Test
  void aPredictedSystemThatReadsWhatItsClientNeverGetsFailsAtStartUp() {
    assertThat(refusal(Track.replication(Track.prediction(), Track.runners())))
        .startsWith("System \"run\" is predicted, and reads Breath.ticks, which its client never");

    EntityKind breathless =
        EntityKind.named("tired", Query.all(Track.RUNNER, Track.BREATH).none(Track.STANDING))
            .ownedBy(Track.PLAYER)
            .sends(FieldGroup.of(Track.RUNNER));
    EntityKind whole = Track.runners().sends(FieldGroup.of(Track.BREATH));
    assertThat(refusal(Track.replication(Track.prediction(), whole, breathless)))
        .contains("reads Breath.ticks, which its client never gets for the kind \"tired\"");

    // Another kind sends the component that the runners lack.
    EntityKind lungs =
        EntityKind.named("lungs", Query.all(Track.BOLT, Track.BREATH))
            .ownedBy(Track.BOLT_PLAYER)
            .sends(FieldGroup.of(Track.BOLT), FieldGroup.of(Track.BREATH));
    assertThat(refusal(Track.replication(Track.prediction(), Track.runners(), lungs)))
        .contains("\"run\" is predicted, but would run on nothing");
    assertThat(refusal(Track.replication(Track.prediction().systems(Track.HOVER))))
        .contains("Drone.x, which no predicted entity is sent. Call ownedBy");
    assertThat(refusal(Track.replication(Track.prediction().sharedEntities(Track.RUNNERS))))
        .contains("only its owner gets the exact Runner.x");
    assertThat(
            refusal(
                Track.replication(
                    Track.prediction().systems(SystemSpec.named("dance").exclusive((_, _) -> {})))))
        .contains("\"dance\" is predicted, but the game has none such");
  }

  @Test
  void aCorrectorThatThrowsCostsOnlyThatCommand() {
    List<ServerEvent> events = new ArrayList<>();
    try (Meeting meeting =
        new Meeting(1, Meeting.STEADY, Track.prediction(), server -> server.onEvent(events::add))) {
      meeting.input().set(Track.PRESSES, -1);
      meeting.clients.get(1).input(1).set(Track.PRESSES, 2);
      meeting.run(30);
      meeting.input().set(Track.PRESSES, 5);
      meeting.run(30);

      WorldView world = meeting.server.view();
      assertThat(world.get(Track.runner(world, 0), Track.PRESSED)).isEqualTo(5);
      assertThat(world.get(Track.runner(world, 1), Track.PRESSED)).isEqualTo(2);
      assertThat(events)
          .filteredOn(ServerEvent.CommandsSkipped.class::isInstance)
          .singleElement()
          .asString()
          .contains("the corrector");
    }
  }
}
