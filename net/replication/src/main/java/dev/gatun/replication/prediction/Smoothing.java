package dev.gatun.replication.prediction;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.blend.Blend;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * What the picture adds to the predicted entities, so that a correction shows as a short glide. No
 * system ever sees it. Entities go by their index in the picture.
 */
final class Smoothing {
  /** Less than this is nothing, so a picture at rest equals the prediction bit for bit. */
  private static final double NEGLIGIBLE = 1e-4;

  /** In this many time constants, 95% is made up. */
  private static final double TIME_CONSTANTS = 3;

  private final Blend blend;
  private final LongUnaryOperator handles;
  private final int width;
  private final double keptPerTick;
  private double[] offsets = {};

  /** For each entity, before a rerun: its network id, its teleports, and its blended fields. */
  private final LongList before = new LongList();

  Smoothing(Blend blend, double ticks, LongUnaryOperator handles) {
    this.blend = blend;
    this.handles = handles;
    width = blend.fields.size();
    keptPerTick = ticks == 0 ? 0 : StrictMath.exp(-TIME_CONSTANTS / ticks);
  }

  /** Starts a new entity of the picture at no offset. */
  void reset(long shown) {
    int index = Entity.index(shown);
    if ((index + 1) * width > offsets.length) {
      offsets = Arrays.copyOf(offsets, Math.max(256, 2 * index) * width);
    }
    Arrays.fill(offsets, index * width, (index + 1) * width, 0);
  }

  void beforeRerun(WorldView world) {
    before.clear();
    Entities predicted = world.select(PredictedSystems.TAGGED);
    for (int i = 0; i < predicted.size(); i++) {
      long entity = predicted.entity(i);
      before.accept(world.networkId(entity));
      before.accept(blend.teleports(world, entity));
      for (int f = 0; f < width; f++) {
        Field field = blend.fields.get(f);
        before.accept(Blend.has(world, entity, field) ? world.bits(entity, field) : 0);
      }
    }
  }

  /** Adds what the rerun changed in the same state. */
  void afterRerun(WorldView world, LongUnaryOperator entities) {
    for (int at = 0; at < before.size(); at += 2 + width) {
      long shown = handles.applyAsLong(before.get(at));
      long entity = entities.applyAsLong(before.get(at));
      if (shown == Entity.NONE || entity == Entity.NONE) {
        continue;
      }
      if (before.get(at + 1) != blend.teleports(world, entity)) {
        reset(shown);
        continue;
      }
      for (int f = 0; f < width; f++) {
        Field field = blend.fields.get(f);
        if (Blend.has(world, entity, field)) {
          offsets[Entity.index(shown) * width + f] +=
              blend.gap(f, world.bits(entity, field), before.get(at + 2 + f), 1);
        }
      }
    }
  }

  /** Lets a tick pass, and moves a fresh copy of a predicted entity by what is left. */
  void apply(WorldEditor picture, long shown) {
    for (int f = 0; f < width; f++) {
      int at = Entity.index(shown) * width + f;
      offsets[at] = Math.abs(offsets[at]) < NEGLIGIBLE ? 0 : offsets[at] * keptPerTick;
      Field field = blend.fields.get(f);
      if (offsets[at] != 0 && Blend.has(picture, shown, field)) {
        picture.setBits(shown, field, blend.moved(f, picture.bits(shown, field), offsets[at]));
      }
    }
  }
}
