package dev.gatun.examples.outpost;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.view.ComponentRecord;

/**
 * Units plan a route to the first of their goals, and walk it. The route runs from the goal back to
 * the next step, so that a step is taken off its end.
 */
@ComponentRecord
@SuppressWarnings("ArrayRecordComponent")
record Unit(@MaxLength(Unit.MAX_GOALS) Goal[] goals, @MaxLength(Paths.CELLS) short[] route) {
  record Goal(byte x, byte y) {}

  static final int MAX_GOALS = 8;
  static final Archetype ARCHETYPE =
      Archetype.of(Units.TYPE, Pieces.TYPE, Places.TYPE, Healths.TYPE);

  static final SystemSpec PLAN =
      SystemSpec.named("plan")
          .reads(Places.TYPE, GroundView.TYPE, SurveyView.TYPE)
          .writes(Units.TYPE)
          .uses(Paths.CACHE)
          .exclusive(Unit::plan);

  static final SystemSpec WALK =
      SystemSpec.named("walk")
          .reads(Pieces.TYPE, GroundView.TYPE)
          .writes(Units.TYPE, Places.TYPE)
          .perChunk(Unit::walk);

  /** Counts routes and not searches: what the cache remembers must never change what happens. */
  private static final int PLANS_PER_TICK = 24;

  private static void plan(LiveWorld world, Tick tick) {
    Entities units = world.select(Units.ALL);
    for (int i = 0, plans = 0; i < units.size() && plans < PLANS_PER_TICK; i++) {
      var unit = Units.of(world, units.entity(i));
      if (unit.route().isEmpty() && !unit.goals().isEmpty()) {
        var place = Places.of(world, unit.entity());
        int from = Paths.cell(place.x(), place.y());
        int to = Paths.cell(unit.goals().x(0), unit.goals().y(0));
        tick.derived(Paths.CACHE).find(world, tick.scratch(), from, to, unit.route());
        if (unit.route().isEmpty()) {
          unit.goals().remove(0);
        }
        plans++;
      }
    }
  }

  private static void walk(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      Kind kind = tick.assets().get(Kind.TYPE, Pieces.of(chunk, row).kind());
      var route = Units.of(chunk, row).route();
      if (route.isEmpty()
          || (Entity.index(chunk.entity(row)) + tick.number()) % kind.ticksPerStep() != 0) {
        continue;
      }
      int next = route.get(route.size() - 1);
      if (Ground.isOpen(GroundView.of(tick.singletons()), Paths.x(next), Paths.y(next))) {
        Places.of(chunk, row).x(Paths.x(next)).y(Paths.y(next));
        route.remove(route.size() - 1);
      } else {
        route.clear(); // Something was built here, so the unit plans again.
      }
    }
  }
}
