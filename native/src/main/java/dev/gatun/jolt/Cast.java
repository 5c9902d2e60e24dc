package dev.gatun.jolt;

import dev.gatun.ecs.WorldView;
import dev.gatun.jolt.generated.Shim;
import dev.gatun.jolt.generated.gj_cast;
import java.lang.foreign.MemorySegment;

/**
 * A ray, or a shape that is swept along a line. It meets the bodies as the last physics step left
 * them. It lasts until the next {@link Physics#cast}, and then throws. Use it only on the thread of
 * the call that gave it.
 */
public final class Cast {
  private final CastPool casts;
  private final Physics physics;
  private final NativeWorld jolt;
  private final MemorySegment description;

  Cast(CastPool casts, Physics physics, NativeWorld jolt, MemorySegment description) {
    this.casts = casts;
    this.physics = physics;
    this.jolt = jolt;
    this.description = description;
  }

  Cast from(float x, float y, float z) {
    jolt.requireOpen();
    description.fill((byte) 0);
    gj_cast.from_x(description(), x);
    gj_cast.from_y(description(), y);
    gj_cast.from_z(description(), z);
    return shape(Shim.GJ_RAY()).layers(-1);
  }

  /** Sweeps a ball. */
  public Cast sphere(float radius) {
    gj_cast.radius(description(), radius);
    return shape(Shim.GJ_SPHERE());
  }

  /** Sweeps a box with these half sides. */
  public Cast box(float halfX, float halfY, float halfZ) {
    gj_cast.half_x(description(), halfX);
    gj_cast.half_y(description(), halfY);
    gj_cast.half_z(description(), halfZ);
    return shape(Shim.GJ_BOX());
  }

  /** Sweeps a {@linkplain Body.Shape#CAPSULE capsule}. */
  public Cast capsule(float radius, float halfLength) {
    gj_cast.radius(description(), radius);
    gj_cast.half_length(description(), halfLength);
    return shape(Shim.GJ_CAPSULE());
  }

  /** Sweeps the hull with this {@code Geometry.TYPE.id(name)}. */
  public Cast hull(int geometry) {
    gj_cast.geometry(description(), geometry);
    return shape(Shim.GJ_HULL());
  }

  /** Turns the shape by a unit quaternion. */
  public Cast turned(float x, float y, float z, float w) {
    gj_cast.rotation_x(description(), x);
    gj_cast.rotation_y(description(), y);
    gj_cast.rotation_z(description(), z);
    gj_cast.rotation_w(description(), w);
    return this;
  }

  /** Meets only the layers whose bits are set. The default is all. */
  public Cast layers(int mask) {
    gj_cast.layers(description(), mask);
    return this;
  }

  /** Passes through one entity, such as the one that casts. */
  public Cast ignoring(long entity) {
    gj_cast.ignored_entity(description(), entity);
    return this;
  }

  /** Meets sensors too. */
  public Cast withSensors() {
    gj_cast.with_sensors(description(), 1);
    return this;
  }

  /**
   * Casts by this much. With zeros, it finds the bodies that overlap the start.
   *
   * @param world the present state, from which it learns what was destroyed since the last step
   */
  public Hits along(WorldView world, float x, float y, float z) {
    physics.requireUse(world);
    MemorySegment handle = jolt.enter();
    try {
      gj_cast.along_x(description(), x);
      gj_cast.along_y(description(), y);
      gj_cast.along_z(description(), z);
      Hits hits = casts.nextHits();
      hits.keepLiving(world, jolt.checkNaming(Shim.gj_run_cast(handle, description, hits.records)));
      return hits;
    } finally {
      jolt.leave();
    }
  }

  private MemorySegment description() {
    casts.requireLatest(this);
    return description;
  }

  private Cast shape(int shape) {
    gj_cast.shape(description(), shape);
    return this;
  }
}
