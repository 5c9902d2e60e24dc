package dev.gatun.bench.core;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** The standard world as a game. All entities move, and a command steers some or all. */
final class Drift implements Game {
  /** Gives {@link #NEAR} adjacent rows, or {@link #EVERYONE}, a speed other than 0. */
  @CommandRecord
  record Push(float speed, int first) {}

  static final int EVERYONE = -1;
  static final int NEAR = Measured.ENTITIES / 100;

  private static final Query MOVERS = Query.all(Velocities.TYPE);

  /** Set-up gives every app of this game the same handles. */
  final long[] handles = new long[Measured.ENTITIES];

  @Override
  public void define(Rules rules) {
    rules
        .commands(PushView.TYPE)
        .components(Others.TYPE)
        .systems(
            SystemSpec.named("push").writes(Velocities.TYPE).exclusive(this::push),
            StandardWorld.move().perChunk(StandardWorld::moveByKernels))
        .setUp(world -> StandardWorld.spawn(world, handles));
  }

  private void push(LiveWorld world, Tick tick) {
    float speed = tick.command(0).get(PushView.SPEED);
    int first = tick.command(0).get(PushView.FIRST);
    if (first == EVERYONE) {
      world.writeChunks(MOVERS, chunk -> chunk.write(Velocities.X).fill(speed));
    } else if (speed != 0) {
      for (int i = first; i < first + NEAR; i++) {
        world.set(handles[i], Velocities.X, speed);
      }
    }
  }
}
