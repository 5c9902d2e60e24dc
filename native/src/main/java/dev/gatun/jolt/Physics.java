package dev.gatun.jolt;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import dev.gatun.jolt.generated.Shim;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * The rigid bodies of one world. Its system steps them, and as outside state it rolls back with the
 * world, bit for bit. Make it in {@code Game.define}. Apart from its systems, use it only between
 * ticks, on the thread that drives the world.
 *
 * {@snippet :
 * Physics physics = Physics.builder().everyTicks(8).addTo(rules);
 * rules.systems(THROW, physics.system(), SCORE);
 * }
 *
 * <p>A system that casts, or asks who is awake, is exclusive and declares {@code uses(physics)}. It
 * passes its world, which throws if it did not. An edit passes its editor, and the host {@code
 * view()}.
 */
public final class Physics implements OutsideState, AutoCloseable {
  private final NativeWorld jolt;
  private final int everyTicks;
  private final PhysicsStep step;
  private final StateCodec codec;
  private final CastPool casts;
  private final SystemSpec system;
  private boolean systemTaken;
  private long revision;

  Physics(NativeWorld jolt, PhysicsBuilder options) {
    this.jolt = jolt;
    everyTicks = options.everyTicks;
    step = new PhysicsStep(jolt, options.maxBodies);
    codec = new StateCodec(jolt, options.digest());
    casts = new CastPool(this, jolt, options.maxBodies);
    SystemSpec.Builder stepping = SystemSpec.named("physics");
    if (options.phase != null) {
      stepping.in(options.phase);
    }
    system =
        stepping
            .reads(Body.TYPE, Joint.TYPE)
            .writes(BodyPose.TYPE, BodyVelocity.TYPE, BodyPush.TYPE)
            .sends(Contact.TYPE)
            .uses(this)
            .exclusive(this::run);
  }

  /** Begins to describe one. */
  public static PhysicsBuilder builder() {
    return new PhysicsBuilder();
  }

  /** Why physics cannot run on this machine and what to do about it, or nothing if it can. */
  public static Optional<String> whyUnavailable() {
    return JoltLibrary.problem();
  }

  /**
   * The system that steps. It sees what earlier systems wrote, and later ones see the new poses and
   * receive its {@link Contact} messages.
   */
  public SystemSpec system() {
    systemTaken = true;
    return system;
  }

  void requireSystemTaken() {
    if (!systemTaken) {
      throw new IllegalStateException(
          "The rules have physics, but nothing steps it. Add physics.system() to rules.systems(...).");
    }
  }

  private void run(LiveWorld world, Tick tick) {
    if (tick.number() % everyTicks == 0) {
      revision++;
      step.run(world, tick.outbox(), tick.seconds() * everyTicks);
    }
  }

  /**
   * Begins a ray from a point, and ends any earlier cast. Give it a shape to sweep that instead.
   */
  public Cast cast(float x, float y, float z) {
    return casts.nextCast().from(x, y, z);
  }

  /** Whether the entity had a body that was awake after the last step. A static one never is. */
  public boolean isAwake(WorldView world, long entity) {
    requireUse(world);
    var handle = jolt.enter();
    try {
      return NativeWorld.check(Shim.gj_is_awake(handle, entity)) != 0;
    } finally {
      jolt.leave();
    }
  }

  /** The number of bodies that were awake after the last step. */
  public int awakeCount(WorldView world) {
    requireUse(world);
    var handle = jolt.enter();
    try {
      return NativeWorld.check(Shim.gj_awake_count(handle));
    } finally {
      jolt.leave();
    }
  }

  void requireUse(WorldView world) {
    Views.requireUse(world, this, "physics");
  }

  @Override
  public String name() {
    return "gatun.jolt";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public int maxBytes() {
    return codec.maxBytes;
  }

  @Override
  public long revision() {
    return revision;
  }

  @Override
  public void save(ByteBuffer out) {
    codec.save(out);
  }

  /**
   * Makes every body, joint and contact as it was saved, by this or any other process. Bytes that
   * are damaged, or are from another build or other settings, are refused and change nothing. That
   * is no defence against forgery: in a match, take them only from its host.
   */
  @Override
  public void restore(ByteBuffer saved) {
    revision++;
    codec.restore(saved, false);
  }

  /**
   * Like {@link #restore}, which keeps the results of the version of Gatun that saved the bytes, as
   * a replay needs. After this one, steps give the results of this version.
   */
  @Override
  public void restoreFromSave(ByteBuffer saved) {
    revision++;
    codec.restore(saved, true);
  }

  @Override
  public long hash(ByteBuffer saved) {
    return OutsideState.super.hash(codec.forHashing(saved));
  }

  /** Frees the native memory. */
  @Override
  public void close() {
    jolt.close();
  }
}
