package dev.gatun.frame.model;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.parts.FieldValues;
import java.util.List;

/**
 * A world for a UI. It follows its view, and throws as that does when read in the middle of a tick.
 * Use it on the thread that drives the simulation.
 */
public final class WorldModel {
  private final WorldView world;
  private final List<Component<?>> components;

  /** A model of a live or retained state. */
  public WorldModel(WorldView world) {
    this.world = world;
    components = world.components();
  }

  /** A singleton's field, of any numeric kind. */
  public float get(Field field) {
    FieldValues.requireNumeric(field);
    return (float) world.numbers().valueOf(field, world.bits(field));
  }

  /** A singleton's field of any kind, as text. */
  public String text(Field field) {
    return Views.describe(world, Entity.NONE, field);
  }

  /** The world's singletons, by name. */
  public List<Component<?>> singletons() {
    return components.stream().filter(each -> each.isSingleton() && !each.isGrid()).toList();
  }

  /** A model of an entity that is alive now. */
  public EntityModel entity(long handle) {
    return new EntityModel(world, components, handle);
  }
}
