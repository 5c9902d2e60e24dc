package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.examples.swarm.Swarm;
import dev.gatun.frame.Sprites;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.match.Match;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector2d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a guest with a prediction area sees of swarm, on a link with jitter and loss. */
class AreaDrawingTest {
  private static final long FRAME_NANOS = 1_000_000_000L / 144;

  /** Where a drone was drawn, and the most that its velocity has ever moved it in a tick. */
  private record Seen(Vector2d at, double topSpeed) {}

  private static SessionBuilder swarm() {
    return Session.builderFor(_ -> App.builder(new Swarm()).entities(1200).threads(1));
  }

  @ParameterizedTest
  @EnumSource(names = {"ROLLBACK", "SERVER"})
  void dronesMoveInNearlyEveryFrameAndNeverJump(Mode mode) {
    Conditions link =
        Conditions.PERFECT.withLatency(Duration.ofMillis(150), Duration.ofMillis(30)).withLoss(0.1);
    SimulatedNetwork network = new SimulatedNetwork(1, link);
    MatchSettings settings = MatchSettings.of("swarm", mode, 2);
    try (Session host = swarm().host(network.host(), network::nanoTime, settings);
        Session guest = swarm().predictionRadius(10).join(network.addGuest(), network::nanoTime)) {
      Sprites drones = null;
      Map<Long, Seen> last = Map.of();
      double lastTime = 0;
      double longest = 0;
      long steps = 0;
      long standing = 0;
      long predictedTicks = 0;
      for (int frame = 0; frame < 600; frame++) {
        network.advanceNanos(FRAME_NANOS);
        host.advanceNanos(FRAME_NANOS);
        guest.advanceNanos(FRAME_NANOS);
        Match match = guest.match();
        if (match == null) {
          continue;
        }
        drones = (drones == null ? drones(match) : drones).extract();
        double time = (double) match.tick() + match.fraction();
        Field vx = OwnHostTest.field(match.view(), "Velocity.x");
        Field vy = OwnHostTest.field(match.view(), "Velocity.y");
        Map<Long, Seen> seen = new HashMap<>();
        for (int i = 0; i < drones.size(); i++) {
          Vector2d now = new Vector2d(drones.x(i), drones.y(i));
          Seen before = last.get(drones.networkId(i));
          double speed = Math.hypot(drones.get(i, vx), drones.get(i, vy)) / 60;
          speed = Math.max(speed, before == null ? 0 : before.topSpeed);
          seen.put(drones.networkId(i), new Seen(now, speed));
          if (before != null && speed > 0 && time > lastTime && match.tick() > 40) {
            longest = Math.max(longest, now.distance(before.at) / (time - lastTime) / speed);
            standing += now.equals(before.at) ? 1 : 0;
            steps++;
          }
        }
        last = seen;
        lastTime = time;
        predictedTicks = Math.max(predictedTicks, match.tick() - match.confirmedTick());
      }
      assertThat(predictedTicks).isGreaterThan(4);
      assertThat(steps).isGreaterThan(200_000);
      assertThat(standing).isLessThan(steps / 15);
      assertThat(longest).as("the longest step, in a drone's own").isLessThan(2);
    }
  }

  private static Sprites drones(Match match) {
    WorldView world = match.view();
    return new Sprites(
        match,
        Query.all((Component<?>) OwnHostTest.field(world, "Drone.phase").owner()),
        Placement.at(
            OwnHostTest.field(world, "Position.x"), OwnHostTest.field(world, "Position.y")),
        Attribute.of(OwnHostTest.field(world, "Velocity.x")),
        Attribute.of(OwnHostTest.field(world, "Velocity.y")));
  }
}
