package mygame;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.view.ComponentRecord;

/** A player's piece. The record only describes columns: the compiler makes Runners from it. */
@ComponentRecord
public record Runner(float x, float y, int player, int score) {
  static final SystemSpec RUN = SystemSpec.named("run").writes(Runners.TYPE).perChunk(Runner::run);

  private static final float UNITS_PER_SECOND = 8;

  static void spawn(WorldEditor world, int players) {
    for (int player = 0; player < players; player++) {
      var runner = Runners.of(world, world.spawn(Archetype.of(Runners.TYPE))).player(player);
      runner.x(MyGame.EDGE * (2f * player + 1 - players) / players).y(-MyGame.EDGE / 2f);
    }
  }

  private static void run(SystemChunk chunk, Tick tick) {
    float step = UNITS_PER_SECOND * tick.seconds();
    for (int row = 0; row < chunk.size(); row++) {
      var runner = Runners.of(chunk, row);
      var keys = KeysView.of(tick.command(runner.player()));
      // Commands come from the network, so only their sign is trusted.
      runner.x(Math.clamp(runner.x() + step * Integer.signum(keys.x()), -MyGame.EDGE, MyGame.EDGE));
      runner.y(Math.clamp(runner.y() + step * Integer.signum(keys.y()), -MyGame.EDGE, MyGame.EDGE));
    }
  }
}
