package dev.gatun.ecs;

import dev.gatun.ecs.schema.Component;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The components that an entity spawns with. Immutable: keep it in a static final field. */
public final class Archetype implements Blueprint {
  private final List<Component<?>> components;
  private final int hash;

  private Archetype(List<Component<?>> components) {
    this.components = components;
    this.hash = components.hashCode();
  }

  /**
   * An archetype of temporal, static and cold components.
   *
   * @throws IllegalArgumentException if one is a singleton or volatile
   */
  public static Archetype of(Component<?>... components) {
    return new Archetype(Terms.of(List.of(), components, "an archetype"));
  }

  @Override
  public Archetype archetype() {
    return this;
  }

  /** The components, by name. */
  public List<Component<?>> components() {
    return components;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Archetype that && Query.same(components, that.components);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return components.toString();
  }
}
