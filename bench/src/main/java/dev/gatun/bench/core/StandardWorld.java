package dev.gatun.bench.core;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.rollback.history.History;
import java.util.List;
import java.util.stream.IntStream;

/** Entities of sixteen 4-byte fields, with sixteen ticks of history. */
final class StandardWorld implements AutoCloseable {
  @ComponentRecord
  record Position(float x, float y, float z) {}

  @ComponentRecord
  record Velocity(float x, float y, float z) {}

  @SuppressWarnings("ArrayRecordComponent")
  @ComponentRecord
  record Other(@Length(10) float[] values) {}

  static final Archetype ARCHETYPE = Archetype.of(Positions.TYPE, Velocities.TYPE, Others.TYPE);
  static final Query EVERYTHING = Query.all(Positions.TYPE, Velocities.TYPE, Others.TYPE);
  static final List<FloatField> FIELDS =
      ARCHETYPE.components().stream()
          .flatMap(type -> type.fields().stream())
          .map(FloatField.class::cast)
          .toList();

  final World world;
  final History history;
  final long[] handles;

  StandardWorld(int entities, int threads, SystemSpec... systems) {
    world =
        World.builder()
            .components(Positions.TYPE, Velocities.TYPE, Others.TYPE)
            .systems(systems)
            .threads(threads)
            .build();
    handles = new long[entities];
    world.edit(editor -> spawn(editor, handles));
    history = History.of(world, Measured.HISTORY_TICKS);
  }

  /** Spawns an entity for each handle. Positions start at 0, and all other fields at 1. */
  static void spawn(WorldEditor editor, long[] handles) {
    editor.spawn(
        ARCHETYPE,
        handles.length,
        (chunk, before) -> {
          FIELDS.forEach(
              field -> chunk.write(field).fill(field.owner().equals(Positions.TYPE) ? 0 : 1));
          noteHandles(chunk, handles, before);
        });
  }

  static void noteHandles(Chunk chunk, long[] handles, int first) {
    for (int row = 0; row < chunk.size(); row++) {
      handles[first + row] = chunk.entity(row);
    }
  }

  /** Begins a system that moves every entity. */
  static SystemSpec.Builder move() {
    return SystemSpec.named("move").reads(Velocities.TYPE).writes(Positions.TYPE);
  }

  static void moveByKernels(Chunk chunk, Tick tick) {
    chunk.write(Positions.X).addScaled(chunk.read(Velocities.X), tick.seconds());
    chunk.write(Positions.Y).addScaled(chunk.read(Velocities.Y), tick.seconds());
    chunk.write(Positions.Z).addScaled(chunk.read(Velocities.Z), tick.seconds());
  }

  /** Sets each entity's x to its number. */
  void numberEntities() {
    world.edit(
        editor ->
            IntStream.range(0, handles.length)
                .forEach(i -> editor.set(handles[i], Positions.X, i)));
    history.capture();
  }

  void stepAndCapture() {
    world.step();
    history.capture();
  }

  @Override
  public void close() {
    world.close();
  }
}
