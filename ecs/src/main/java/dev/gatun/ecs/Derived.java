package dev.gatun.ecs;

import java.util.Objects;
import java.util.function.Function;

/**
 * Names a {@link DerivedResource}, of which each world makes its own. Immutable: keep it in a
 * static final field. An exclusive system that changes the resource declares {@code uses}; any
 * system that only reads it declares {@code consults}. Both get it from {@link Tick#derived}.
 */
public final class Derived<T extends DerivedResource> {
  private final String name;
  private final boolean immutable;
  private final Function<Assets, T> factory;

  private Derived(String name, Function<Assets, T> factory, boolean immutable) {
    this.immutable = immutable;
    this.name = Objects.requireNonNull(name, "name");
    this.factory = Objects.requireNonNull(factory, "factory");
  }

  /** A resource that {@code factory} makes when a world is built. */
  public static <T extends DerivedResource> Derived<T> of(
      String name, Function<Assets, T> factory) {
    return new Derived<>(name, factory, false);
  }

  /**
   * A resource that never changes once {@code factory} has made it, such as a table computed from
   * the assets. Systems can only consult it. It is never invalidated or refreshed, and reading it
   * never makes a selective rerun run a row again.
   */
  public static <T extends DerivedResource> Derived<T> immutable(
      String name, Function<Assets, T> factory) {
    return new Derived<>(name, factory, true);
  }

  /** Whether this was made by {@link #immutable}. */
  public boolean isImmutable() {
    return immutable;
  }

  /** Makes a new, empty resource. */
  public T create(Assets assets) {
    return factory.apply(assets);
  }

  @Override
  public String toString() {
    return name;
  }
}
