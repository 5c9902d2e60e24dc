package dev.gatun.bench.physics;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.jolt.Body;
import dev.gatun.jolt.BodyPose;
import dev.gatun.jolt.Physics;
import java.nio.ByteBuffer;
import java.util.List;

/** The 56-body pyramid in a world with no history, a few steps after it was stacked. */
final class GatunScene implements AutoCloseable {
  static final int BOXES = 55;
  static final float FLOOR_HALF_SIDE = 11;
  static final float FRICTION = 0.6f;
  static final float SECONDS = 1f / 64;
  static final int SETTLING_STEPS = 4;

  /** With those before them, too few for the boxes to fall asleep. */
  static final int STEPS = 24;

  private static final List<Field> POSE = BodyPose.TYPE.fields();

  final Physics physics = Physics.builder().maxBodies(256).maxContacts(2048).build();
  final World world = World.builder().ticksPerSecond(64).systems(physics.system()).build();
  final ByteBuffer start = ByteBuffer.allocateDirect(physics.maxBytes());

  private final long[] boxes = new long[BOXES];
  private final long[] startPoses = new long[BOXES * POSE.size()];

  GatunScene() {
    float[] at = stacked();
    world.edit(
        editor -> {
          set(
              editor,
              add(editor, 0, -0.5f, 0),
              Body.HALF_SIZE,
              FLOOR_HALF_SIDE,
              0.5f,
              FLOOR_HALF_SIDE);
          for (int i = 0; i < BOXES; i++) {
            boxes[i] = add(editor, at[3 * i], at[3 * i + 1], at[3 * i + 2]);
            editor.set(boxes[i], Body.MOTION, Body.Motion.DYNAMIC);
          }
        });
    run(SETTLING_STEPS);
    physics.save(start);
    start.flip();
    for (int i = 0; i < startPoses.length; i++) {
      startPoses[i] = world.view().bits(boxes[i / POSE.size()], POSE.get(i % POSE.size()));
    }
  }

  /** The x, y and z of each box. */
  static float[] stacked() {
    float[] at = new float[3 * BOXES];
    int next = 0;
    for (int side = 5; side > 0; side--) {
      for (int x = 0; x < side; x++) {
        for (int z = 0; z < side; z++) {
          at[next++] = (x - (side - 1) / 2f) * 1.1f;
          at[next++] = 5.5f - side;
          at[next++] = (z - (side - 1) / 2f) * 1.1f;
        }
      }
    }
    return at;
  }

  private static long add(WorldEditor editor, float x, float y, float z) {
    long body = editor.spawn(Archetype.of(Body.TYPE, BodyPose.TYPE));
    set(editor, body, Body.HALF_SIZE, 0.5f, 0.5f, 0.5f);
    set(editor, body, BodyPose.POSITION, x, y, z);
    editor.set(body, Body.FRICTION, FRICTION);
    return body;
  }

  private static void set(
      WorldEditor editor, long body, VectorField<FloatField> field, float x, float y, float z) {
    editor.set(body, field.x(), x);
    editor.set(body, field.y(), y);
    editor.set(body, field.z(), z);
  }

  void run(int steps) {
    for (int step = 0; step < steps; step++) {
      world.step();
    }
  }

  void rewind() {
    physics.restore(start.position(0));
    world.edit(
        editor -> {
          for (int i = 0; i < startPoses.length; i++) {
            editor.setBits(boxes[i / POSE.size()], POSE.get(i % POSE.size()), startPoses[i]);
          }
        });
  }

  /** The x, y and z of each box, from the columns. */
  float[] positions() {
    float[] at = new float[3 * BOXES];
    for (int i = 0; i < at.length; i++) {
      at[i] = world.view().get(boxes[i / 3], (FloatField) POSE.get(i % 3));
    }
    return at;
  }

  @Override
  public void close() {
    world.close();
    physics.close();
  }
}
