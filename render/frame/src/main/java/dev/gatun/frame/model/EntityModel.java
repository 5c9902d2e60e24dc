package dev.gatun.frame.model;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.NetworkIdIndex;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.parts.FieldValues;
import java.util.List;

/**
 * One entity for a UI. It goes by network id, so it never shows another entity that a rerun gave
 * the same handle, and it finds its own again under a new one. Use it on the thread that drives the
 * simulation.
 */
public final class EntityModel {

  private final WorldView world;
  private final List<Component<?>> components;
  private final long networkId;
  private long handle;
  private long searchedRevision = -1;

  EntityModel(WorldView world, List<Component<?>> components, long handle) {
    this.world = world;
    this.components = components;
    this.handle = handle;
    networkId = world.networkId(handle);
  }

  /** The entity's network id. */
  public long networkId() {
    return networkId;
  }

  /**
   * Its handle in the current state, or {@code Entity.NONE}. While it is absent, each new state
   * costs one search of the world.
   */
  public long handle() {
    if (!isCurrent() && searchedRevision != Views.revision(world)) {
      searchedRevision = Views.revision(world);
      long found = NetworkIdIndex.search(world, networkId);
      // The old handle is kept, since a restore mostly brings that one back.
      handle = found != Entity.NONE ? found : handle;
    }
    return isCurrent() ? handle : Entity.NONE;
  }

  /** Whether it is in the current state. A restore can bring it back. */
  public boolean isAlive() {
    return handle() != Entity.NONE;
  }

  /** A field of any numeric kind, or 0 while the entity or the component is absent. */
  public float get(Field field) {
    FieldValues.requireNumeric(field);
    return has(field) ? (float) world.numbers().valueOf(field, world.bits(handle, field)) : 0;
  }

  /** One field as a share of another, from 0 to 1, for a bar. */
  public float share(Field part, Field whole) {
    float all = get(whole);
    return all == 0 ? 0 : Math.clamp(get(part) / all, 0, 1);
  }

  /**
   * A field of any kind as text, or "" while the entity or the component is absent. An asset's id
   * comes with its name.
   */
  public String text(Field field) {
    return has(field) ? Views.describe(world, handle, field) : "";
  }

  /** The components that it has, by name. */
  public List<Component<?>> components() {
    return isAlive()
        ? components.stream().filter(component -> world.has(handle, component)).toList()
        : List.of();
  }

  private boolean has(Field field) {
    if (!(field.owner() instanceof Component<?> component) || component.isSingleton()) {
      throw new IllegalArgumentException(
          field + " is no field of an entity. Read a singleton's from the WorldModel.");
    }
    return isAlive() && world.has(handle, component);
  }

  private boolean isCurrent() {
    return world.isAlive(handle) && world.networkId(handle) == networkId;
  }
}
