package dev.gatun.bench.game;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.column.FloatColumn;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.rollback.history.History;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A whole step that moves every entity, marking included. The capture after it is not timed. */
@State(Scope.Thread)
public class Accessors extends Measured {
  @ComponentRecord
  record Position(float x, float y, float z) {}

  @ComponentRecord
  record Velocity(float x, float y, float z) {}

  /** How the system reaches the rows. */
  public enum Variant {
    GENERATED,
    BY_HAND,
    /** Not a target: a view of each row, which marks each write. */
    ROW_VIEWS,
    /** What that stands for: the chunk's own {@code get} and {@code set}. */
    ROWS_BY_HAND
  }

  @Param Variant variant = Variant.GENERATED;
  private World world;
  private History history;

  @Setup
  public void create() {
    var move = SystemSpec.named("move").reads(Velocities.TYPE).writes(Positions.TYPE);
    SystemSpec system =
        switch (variant) {
          case GENERATED -> move.perChunk(Accessors::generated);
          case BY_HAND -> move.perChunk(Accessors::byHand);
          case ROW_VIEWS -> move.perChunk(Accessors::rowViews);
          case ROWS_BY_HAND -> move.perChunk(Accessors::rowsByHand);
        };
    world = World.builder().threads(1).systems(system).build();
    world.edit(
        editor ->
            editor.spawn(
                Archetype.of(Positions.TYPE, Velocities.TYPE),
                ENTITIES,
                (chunk, _) -> {
                  var velocities = Velocities.write(chunk);
                  velocities.x().fill(1);
                  velocities.y().fill(2);
                  velocities.z().fill(4);
                }));
    history = History.of(world, 16);
  }

  @Benchmark
  public void move() {
    world.step();
  }

  @TearDown(Level.Invocation)
  public void capture() {
    history.capture();
  }

  @TearDown
  public void verify() {
    float expected = 0;
    for (long tick = 0; tick < world.tick(); tick++) {
      expected += 1f / 60;
    }
    var all = world.view().select(Positions.ALL);
    check(expected > 0 && all.size() == ENTITIES, "ticks and entities");
    for (int i = 0; i < all.size(); i++) {
      var at = Positions.of(world.view(), all.entity(i));
      check(at.x() == expected && at.y() == 2 * expected && at.z() == 4 * expected, "all to move");
    }
    world.close();
  }

  private static void generated(Chunk chunk, Tick tick) {
    var positions = Positions.write(chunk);
    var velocities = Velocities.read(chunk);
    float seconds = tick.seconds();
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      positions.x(row, positions.x(row) + velocities.x(row) * seconds);
      positions.y(row, positions.y(row) + velocities.y(row) * seconds);
      positions.z(row, positions.z(row) + velocities.z(row) * seconds);
    }
  }

  private static void byHand(Chunk chunk, Tick tick) {
    FloatColumn.Writable x = chunk.write(Positions.X);
    FloatColumn.Writable y = chunk.write(Positions.Y);
    FloatColumn.Writable z = chunk.write(Positions.Z);
    FloatColumn speedX = chunk.read(Velocities.X);
    FloatColumn speedY = chunk.read(Velocities.Y);
    FloatColumn speedZ = chunk.read(Velocities.Z);
    float seconds = tick.seconds();
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      x.set(row, x.get(row) + speedX.get(row) * seconds);
      y.set(row, y.get(row) + speedY.get(row) * seconds);
      z.set(row, z.get(row) + speedZ.get(row) * seconds);
    }
  }

  private static void rowViews(Chunk chunk, Tick tick) {
    float seconds = tick.seconds();
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      var position = Positions.of(chunk, row);
      var velocity = Velocities.of(chunk, row);
      position.x(position.x() + velocity.x() * seconds);
      position.y(position.y() + velocity.y() * seconds);
      position.z(position.z() + velocity.z() * seconds);
    }
  }

  private static void rowsByHand(Chunk chunk, Tick tick) {
    float seconds = tick.seconds();
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      chunk.set(
          row, Positions.X, chunk.get(row, Positions.X) + chunk.get(row, Velocities.X) * seconds);
      chunk.set(
          row, Positions.Y, chunk.get(row, Positions.Y) + chunk.get(row, Velocities.Y) * seconds);
      chunk.set(
          row, Positions.Z, chunk.get(row, Positions.Z) + chunk.get(row, Velocities.Z) * seconds);
    }
  }
}
