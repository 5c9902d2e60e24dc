package dev.gatun.bench.frame;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Transform;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.frame.FrameBody;
import dev.gatun.frame.FrameInput;
import dev.gatun.frame.FrameOutputs;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.TickPolicy;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.rollback.App;
import dev.gatun.vulkan.Renderer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One frame of 100,000 instances, between two ticks, into the renderer's two mapped buffers in
 * turn. The tick before each frame, and its capture, are not timed.
 */
public class Compose extends Measured {
  private static final int INSTANCES = 100_000;
  private static final int FEW = INSTANCES / 100;
  private static final long TICK_NANOS = 10_000_000;

  /** What moves: position and rotation. The scale and the material are written once. */
  private static final int POSE_FIELDS = 7;

  record Pose(Transform at) {}

  record Unit(int team, float health) {}

  private static final Component<Pose> POSE = Component.of(Pose.class);
  private static final TransformField<FloatField> AT =
      TransformField.of(POSE, "at", FloatField.class);
  private static final Component<Unit> UNIT = Component.of(Unit.class);
  private static final IntField TEAM = UNIT.intField("team");
  private static final FloatField HEALTH = UNIT.floatField("health");
  private static final Query ALL = Query.all(POSE);

  private static final InstanceLayout INTERLEAVED =
      InstanceLayout.interleaved(48)
          .position(0, Format.FLOAT)
          .rotation(12, Format.FLOAT)
          .size(28, Format.FLOAT)
          .add(Attribute.of(TEAM), 40, Format.INT32)
          .add(Attribute.of(HEALTH), 44, Format.FLOAT);

  /** A world in which a run of entities, another in each tick, moves and turns. */
  @State(Scope.Thread)
  public abstract static class Frames {
    final App app;
    final Renderer renderer = Renderer.offscreen(false);
    final InstanceBuffer[] buffers = new InstanceBuffer[2];
    final FrameInput input = new FrameInput();
    final FrameView view = new FrameView();
    final FrameOutputs outputs = new FrameOutputs();
    final FrameBody body;
    private final int moving;

    Frames(int moving, InstanceLayout layout) {
      this.moving = moving;
      SystemSpec move = SystemSpec.named("move").writes(POSE).perChunk(this::move);
      app =
          App.builder(
                  rules ->
                      rules.ticksPerSecond(100).systems(move).components(UNIT).setUp(Frames::spawn))
              .build();
      // The draws are only there to make the renderer lend its other buffer.
      FrameBody empty = new FrameBody(app, Drawing.forPlayer(0));
      body =
          new FrameBody(app, Drawing.forPlayer(0).add(Layer.meshes(ALL, Shapes.PLANE, AT)), layout);
      for (int i = 0; i < buffers.length; i++) {
        buffers[i] = renderer.nextBuffer();
        empty.compose(
            input.buffer(buffers[i]).tick(TickPolicy.PLAYING, TICK_NANOS / 8), view, outputs);
        renderer.draw(view, null, 1, 1);
      }
      renderer.capture();
      input.tick(TickPolicy.PLAYING, 0);
    }

    private static void spawn(WorldEditor world) {
      for (int i = 0; i < INSTANCES; i++) {
        long entity = world.spawn(Archetype.of(POSE, UNIT));
        world.set(entity, TEAM, i % 8);
        world.set(entity, HEALTH, (float) (i % 100));
      }
    }

    private int firstMoved(long tick) {
      return (int) (tick * 37 % (INSTANCES / moving)) * moving;
    }

    private void move(SystemChunk chunk, Tick tick) {
      int first = firstMoved(tick.number()) - Entity.index(chunk.entity(0));
      double angle = 0.01 * (double) tick.number();
      write(chunk, first, AT.position().x(), Math.sin(angle));
      write(chunk, first, AT.position().y(), Math.cos(angle));
      write(chunk, first, AT.position().z(), -Math.sin(angle));
      write(chunk, first, AT.rotation().x(), Math.sin(angle) * 2 / 7);
      write(chunk, first, AT.rotation().y(), Math.sin(angle) * 3 / 7);
      write(chunk, first, AT.rotation().z(), Math.sin(angle) * 6 / 7);
      write(chunk, first, AT.rotation().w(), Math.cos(angle));
    }

    private void write(SystemChunk chunk, int first, FloatField field, double value) {
      if (moving == INSTANCES) {
        chunk.write(field).fill((float) value);
        return;
      }
      for (int row = Math.max(0, first); row < Math.min(chunk.size(), first + moving); row++) {
        chunk.set(row, field, (float) value);
      }
    }

    @Setup(Level.Invocation)
    public void step() {
      app.step();
      input.buffer(buffers[(int) (app.tick() % buffers.length)]);
    }

    long compose() {
      body.compose(input, view, outputs);
      return outputs.bytesWritten();
    }

    @TearDown
    public void verify() {
      com.sun.management.ThreadMXBean threads =
          (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
      long leastAllocated = Long.MAX_VALUE;
      for (int frame = 0; frame < 4; frame++) {
        step();
        long before = threads.getCurrentThreadAllocatedBytes();
        compose();
        leastAllocated =
            Math.min(leastAllocated, threads.getCurrentThreadAllocatedBytes() - before);
      }
      boolean interleaved = view.buffer().layout().isInterleaved();
      check(
          leastAllocated == 0,
          "a warm frame to allocate nothing, not " + leastAllocated + " bytes");
      check(
          moving < INSTANCES || interleaved || outputs.bytesWritten() == Copy.BYTES,
          "the baseline to copy the bytes written");
      WorldView then = app.history().at(app.tick() - 1);
      Entities all = app.view().select(ALL);
      int blended = 0;
      for (int i = 0; i < INSTANCES; i++) {
        float from = then.get(all.entity(i), AT.position().x());
        float to = app.view().get(all.entity(i), AT.position().x());
        check(
            Math.abs(view.buffer().get(i, Attribute.X) - (from + (to - from) / 4)) < 1e-6,
            "each instance a quarter of its way");
        check(
            !interleaved
                || (view.buffer().get(i, Attribute.of(TEAM)) == i % 8
                    && view.buffer().get(i, Attribute.of(HEALTH)) == i % 100),
            "each instance's attributes");
        blended += from != to ? 1 : 0;
      }
      check(blended == moving, moving + " instances to move, not " + blended);
      renderer.close();
      app.close();
    }
  }

  public static class Moving extends Frames {
    public Moving() {
      super(INSTANCES, InstanceLayout.STANDARD);
    }
  }

  public static class Custom extends Frames {
    public Custom() {
      super(INSTANCES, INTERLEAVED);
    }
  }

  public static class Still extends Frames {
    public Still() {
      super(FEW, InstanceLayout.STANDARD);
    }
  }

  /** As many bytes as a frame of moving instances writes, into the same two mapped buffers. */
  @State(Scope.Thread)
  public static class Copy {
    static final long BYTES = (long) INSTANCES * POSE_FIELDS * Float.BYTES;

    final Moving frames = new Moving();
    private final MemorySegment source = Arena.ofAuto().allocate(BYTES, 4096).fill((byte) 1);
    private int turn;

    /** A buffer has no memory until a frame has gone into it. */
    @Setup
    public void fillBuffers() {
      for (InstanceBuffer buffer : frames.buffers) {
        frames.body.extract(1, buffer, frames.view);
      }
    }

    @TearDown
    public void verify() {
      check(
          frames.buffers[0].memory().asSlice(0, BYTES).mismatch(source) < 0, "the copy to arrive");
      frames.renderer.close();
      frames.app.close();
    }
  }

  /**
   * The same copy, with the caches as a tick leaves them, which is how {@link #moving} finds them.
   */
  public static class CopyAfterTick extends Copy {
    @Setup(Level.Invocation)
    public void step() {
      frames.step();
    }
  }

  @Benchmark
  public long moving(Moving frames) {
    return frames.compose();
  }

  @Benchmark
  public long custom(Custom frames) {
    return frames.compose();
  }

  @Benchmark
  public long still(Still frames) {
    return frames.compose();
  }

  @Benchmark
  public void flatCopy(Copy copy) {
    MemorySegment.copy(
        copy.source, 0, copy.frames.buffers[copy.turn++ & 1].memory(), 0, Copy.BYTES);
  }

  @Benchmark
  public void flatCopyAfterTick(CopyAfterTick copy) {
    flatCopy(copy);
  }
}
