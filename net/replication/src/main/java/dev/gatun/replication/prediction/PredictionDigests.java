package dev.gatun.replication.prediction;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.Protocol;
import java.util.Arrays;
import java.util.List;

/** A digest of what was predicted for each state, by which a correction is noticed. */
public final class PredictionDigests {
  private final List<Component<?>> written;
  private final int player;
  private final long[] states;
  private final long[] digests;

  /** For each state, how many entities the tick before it was predicted to spawn for the player. */
  private final int[] spawns;

  PredictionDigests(List<Component<?>> written, int player, int capacity) {
    this.written = written;
    this.player = player;
    states = new long[capacity];
    digests = new long[capacity];
    spawns = new int[capacity];
    Arrays.fill(states, -1);
  }

  void predicted(long state, WorldView world, int spawned) {
    states[slot(state)] = state;
    digests[slot(state)] = digest(world);
    spawns[slot(state)] = spawned;
  }

  /** Whether the entity began as a predicted spawn, unlike an avatar that the server hands out. */
  boolean wasForeseen(long networkId) {
    long state = NetworkId.tick(networkId) + 1;
    return NetworkId.player(networkId) == player
        && states[slot(state)] == state
        && NetworkId.sequence(networkId) < spawns[slot(state)];
  }

  /** Whether the server's state differs from a prediction of it, apart from these entities. */
  boolean contradicts(long state, WorldView world, LongList newcomers) {
    if (states[slot(state)] != state) {
      return false;
    }
    long digest = digest(world);
    for (int i = 0; i < newcomers.size(); i++) {
      long entity = newcomers.get(i);
      digest -= world.isAlive(entity) ? digest(world, entity) : 0;
    }
    return digest != digests[slot(state)];
  }

  private long digest(WorldView world) {
    long digest = digest(world, Entity.NONE);
    Entities predicted = world.select(PredictedSystems.TAGGED);
    for (int i = 0; i < predicted.size(); i++) {
      digest += digest(world, predicted.entity(i));
    }
    return digest;
  }

  /** Of one entity or, with none, of the singletons. */
  private long digest(WorldView world, long entity) {
    long digest = entity == Entity.NONE ? 0 : Protocol.mix(1, world.networkId(entity));
    for (int i = 0; i < written.size(); i++) {
      Component<?> component = written.get(i);
      if (entity == Entity.NONE ? component.isSingleton() : world.has(entity, component)) {
        for (int f = 0; f < component.fields().size(); f++) {
          digest = Protocol.mix(digest, value(world, entity, component.fields().get(f)));
        }
      }
    }
    return digest;
  }

  /** A field's bits, or a digest of its list, with network ids in place of handles. */
  public static long value(WorldView world, long entity, Field field) {
    if (field instanceof GrowingField list) {
      ListView items = Views.items(world, entity, list);
      List<Field> parts = list.itemFields();
      long digest = 0;
      for (int i = 0; i < items.size() * parts.size(); i++) {
        Field part = parts.get(i % parts.size());
        digest = Protocol.mix(digest, portable(world, part, items.bits(i / parts.size(), part)));
      }
      return digest;
    }
    return portable(world, field, Views.bits(world, entity, field));
  }

  /** A predicted spawn has another handle once the server has sent it. */
  static long portable(WorldView world, Field field, long bits) {
    return field instanceof EntityField ? networkId(world, bits) : bits;
  }

  static long networkId(WorldView world, long entity) {
    return world.isAlive(entity) ? world.networkId(entity) : 0;
  }

  private int slot(long state) {
    return (int) (state % states.length);
  }
}
