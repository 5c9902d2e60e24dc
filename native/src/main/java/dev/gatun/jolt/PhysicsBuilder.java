package dev.gatun.jolt;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.gatun.ecs.Phase;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.math.Vector3;
import dev.gatun.rollback.Rules;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes a {@link Physics}. Peers must agree on all of it. One thread at a time may use it. */
public final class PhysicsBuilder {
  private static final int MAX_COUNT = 1 << 20;
  private static final int MAX_JOINTS = 1 << 18;
  private static final int MAX_EVERY_TICKS = 2500;
  private static final float MAX_GRAVITY = 1e6f;

  final SortedMap<String, Geometry> geometry = new TreeMap<>();
  Vector3 gravity = new Vector3(0, -9.81f, 0);
  int everyTicks = 1;
  int maxBodies = 4096;
  int maxJoints = 1024;
  int maxContacts = 16_384;
  @Nullable Phase phase;

  PhysicsBuilder() {}

  /**
   * Steps in each tick whose number divides by {@code ticks}, by the time of that many. The default
   * is 1. There must be at least four steps a second.
   */
  public PhysicsBuilder everyTicks(int ticks) {
    everyTicks = Ranges.require("everyTicks", ticks, 1, MAX_EVERY_TICKS);
    return this;
  }

  /** Puts the system that steps in a phase. By default it is in none. */
  public PhysicsBuilder in(Phase phase) {
    this.phase = Objects.requireNonNull(phase, "phase");
    return this;
  }

  /** Sets gravity. The default is 9.81 down the y axis. */
  public PhysicsBuilder gravity(float x, float y, float z) {
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) <= MAX_GRAVITY)) {
      throw new IllegalArgumentException(
          "Gravity must be finite and within a million, not (" + x + ", " + y + ", " + z + ").");
    }
    gravity = new Vector3(x, y, z);
    return this;
  }

  /** Limits the bodies, to at most 1,048,576. The default is 4,096. */
  public PhysicsBuilder maxBodies(int bodies) {
    maxBodies = Ranges.require("maxBodies", bodies, 1, MAX_COUNT);
    return this;
  }

  /** Limits the joints, to at most 262,144. The default is 1,024. */
  public PhysicsBuilder maxJoints(int joints) {
    maxJoints = Ranges.require("maxJoints", joints, 0, MAX_JOINTS);
    return this;
  }

  /** Limits the faces that touch in one step, to at most 1,048,576. The default is 16,384. */
  public PhysicsBuilder maxContacts(int contacts) {
    maxContacts = Ranges.require("maxContacts", contacts, 4, MAX_COUNT);
    return this;
  }

  /** Adds a hull or a mesh, which bodies and casts name as {@code Geometry.TYPE.id(name)}. */
  public PhysicsBuilder geometry(String name, Geometry shape) {
    for (String known : geometry.keySet()) {
      if (Geometry.TYPE.id(known) == Geometry.TYPE.id(name)) {
        throw new IllegalArgumentException(
            "Geometry \"" + name + "\" has the id of \"" + known + "\". Give it another name.");
      }
    }
    geometry.put(name, Objects.requireNonNull(shape, "shape"));
    return this;
  }

  /**
   * Makes the physics of one match, and gives its state and geometry to the rules. The game still
   * puts {@link Physics#system} among its systems. The app closes it.
   *
   * @throws PhysicsUnavailableException if physics cannot run on this machine
   */
  public Physics addTo(Rules rules) {
    geometry.forEach((name, shape) -> rules.asset(Geometry.TYPE, name, shape));
    Physics physics = build();
    rules.outsideState(physics).setUp(_ -> physics.requireSystemTaken());
    return physics;
  }

  /**
   * Makes physics for a loop of your own: give its system to the world, and itself to the history.
   *
   * @throws PhysicsUnavailableException if physics cannot run on this machine
   */
  public Physics build() {
    JoltLibrary.problem()
        .ifPresent(
            problem -> {
              throw new PhysicsUnavailableException(problem);
            });
    NativeWorld jolt = new NativeWorld(this);
    try {
      geometry.forEach(jolt::add);
      return new Physics(jolt, this);
    } catch (RuntimeException | Error failure) {
      jolt.close();
      throw failure;
    }
  }

  /** A hash of the settings that affect results. Limits do not, so a later build may raise them. */
  long digest() {
    long digest = everyTicks;
    for (float part : new float[] {gravity.x(), gravity.y(), gravity.z()}) {
      digest = mix(digest, Float.floatToIntBits(part));
    }
    for (Map.Entry<String, Geometry> each : geometry.entrySet()) {
      digest = mix(digest, Geometry.TYPE.id(each.getKey()));
      digest = mix(mix(digest, each.getValue().points()), each.getValue().corners());
    }
    return digest;
  }

  private static long mix(long digest, MemorySegment numbers) {
    for (long at = 0; at < numbers.byteSize(); at += Integer.BYTES) {
      digest = mix(digest, numbers.get(JAVA_INT_UNALIGNED, at));
    }
    return mix(digest, (int) numbers.byteSize());
  }

  private static long mix(long digest, int value) {
    return Long.rotateLeft((digest + value) * 0x9e3779b97f4a7c15L, 29);
  }
}
