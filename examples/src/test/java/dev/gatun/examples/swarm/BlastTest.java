package dev.gatun.examples.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BlastTest {
  @Test
  void eachDroneShotDownWasHitAndIsDestroyedInThatTick() {
    try (App app = App.builder(new Swarm()).players(4).entities(2_000).build()) {
      Set<Long> hit = new HashSet<>();
      Set<Long> downed = new HashSet<>();
      Set<Long> gone = new HashSet<>();
      Set<Long> drones = new HashSet<>();
      Events.of(app)
          .addListener(
              event -> {
                if (event.phase() != VisualEvent.Phase.PREDICTED) {
                  return;
                }
                if (event.type() == Sparks.TYPE) {
                  hit.add(event.target());
                } else if (event.type() == ShotDowns.TYPE) {
                  assertThat(event.get(ShotDowns.LOSER)).isNotEqualTo(event.tag());
                  downed.add(event.target());
                } else if (event.type() == EventType.DESTROYED && drones.contains(event.source())) {
                  gone.add(event.source());
                }
              });
      for (int tick = 0; tick < 300; tick++) {
        app.view().forEach(Query.all(Drones.TYPE), drones::add);
        app.step();
        assertThat(downed).isEqualTo(gone);
      }
      assertThat(hit).containsAll(downed);
      assertThat(downed).isNotEmpty();
    }
  }
}
