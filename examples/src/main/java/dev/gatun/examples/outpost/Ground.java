package dev.gatun.examples.outpost;

import dev.gatun.ecs.Changes;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.view.GridRecord;
import dev.gatun.ecs.view.SingletonRecord;

/** Where nothing can walk: rocks, and a count of the buildings in each cell. */
@GridRecord
record Ground(byte obstacles) {
  /** Rises whenever the ground changes, so that remembered paths can be told from current ones. */
  @SingletonRecord
  record Survey(int version) {}

  static final SystemSpec TRACK_BUILDINGS =
      SystemSpec.named("track buildings")
          .watches(Buildings.TYPE)
          .reads(Buildings.TYPE)
          .writes(GroundView.TYPE, SurveyView.TYPE)
          .exclusive(Ground::trackBuildings);

  static boolean isOpen(GroundView ground, int x, int y) {
    return ground.contains(x, y) && ground.obstacles(x, y) == 0;
  }

  static void raiseRocks(WorldEditor world) {
    Level level = world.assets().get(Level.TYPE, Level.NAME);
    var ground = GroundView.of(world);
    for (int y = 0; y < ground.height(); y++) {
      for (int x = 0; x < ground.width(); x++) {
        ground.obstacles(x, y, level.isRock(x, y) ? 1 : 0);
      }
    }
  }

  private static void trackBuildings(LiveWorld world, Tick tick) {
    Changes buildings = tick.changes(Buildings.TYPE);
    for (int i = 0; i < buildings.removed().size(); i++) {
      add(world, Buildings.of(buildings.removed(), i), -1);
    }
    for (int i = 0; i < buildings.added().size(); i++) {
      add(world, Buildings.of(world, buildings.added().entity(i)), 1);
    }
  }

  private static void add(LiveWorld world, Buildings at, int obstacles) {
    var ground = GroundView.of(world);
    ground.obstacles(at.x(), at.y(), ground.obstacles(at.x(), at.y()) + obstacles);
    SurveyView.of(world).version(SurveyView.of(world).version() + 1);
  }
}
