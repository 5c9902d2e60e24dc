package dev.gatun.jolt;

import static dev.gatun.jolt.NativeWorld.check;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.jolt.generated.Shim;
import dev.gatun.jolt.generated.gj_contact;
import dev.gatun.jolt.generated.gj_run;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/**
 * One step, in two native calls. The shim reads the columns in place and advances Jolt. History
 * must hear of a write before it happens, so the shim names the rows that moved, and writes them in
 * the second call.
 */
final class PhysicsStep {
  private static final int RUNS_PER_BODY = 3;
  private static final int CONTACTS_PER_CALL = 1024;

  private final NativeWorld jolt;
  private final ColumnTable bodies;
  private final ColumnTable joints;
  private final MemorySegment runs;
  private final MemorySegment contacts;
  private final Consumer<Chunk> announce = this::announce;
  private int runCount;
  private int nextRun;
  private int nextChunk;

  PhysicsStep(NativeWorld jolt, int maxBodies) {
    this.jolt = jolt;
    bodies =
        new ColumnTable(
            jolt.arena,
            Shim.GJ_BODY_WORDS(),
            Body.TYPE,
            BodyPose.TYPE,
            BodyVelocity.TYPE,
            BodyPush.TYPE);
    joints = new ColumnTable(jolt.arena, Shim.GJ_JOINT_WORDS(), Joint.TYPE);
    runs = gj_run.allocateArray((long) RUNS_PER_BODY * maxBodies, jolt.arena);
    contacts = gj_contact.allocateArray(CONTACTS_PER_CALL, jolt.arena);
  }

  void run(LiveWorld world, Outbox outbox, float seconds) {
    MemorySegment handle = jolt.enter();
    try {
      bodies.gather(world);
      joints.gather(world);
      runCount =
          jolt.checkNaming(
              Shim.gj_step(
                  handle,
                  bodies.words(),
                  bodies.chunks(),
                  joints.words(),
                  joints.chunks(),
                  seconds,
                  runs));
      nextRun = 0;
      nextChunk = 0;
      world.writeChunks(bodies.query, announce);
      int contactCount = check(Shim.gj_publish(handle, bodies.words()));
      for (int first = 0; first < contactCount; first += CONTACTS_PER_CALL) {
        int count = check(Shim.gj_read_contacts(handle, first, contacts, CONTACTS_PER_CALL));
        for (int i = 0; i < count; i++) {
          send(outbox, i * gj_contact.sizeof());
        }
      }
    } finally {
      jolt.leave();
    }
  }

  private void announce(Chunk chunk) {
    for (; nextRun < runCount && ofRun(gj_run.chunk$offset()) == nextChunk; nextRun++) {
      int firstRow = ofRun(gj_run.first_row$offset());
      int rows = ofRun(gj_run.rows$offset());
      int firstColumn = ofRun(gj_run.first_column$offset());
      int end = firstColumn + ofRun(gj_run.columns$offset());
      for (int column = firstColumn; column < end; column++) {
        Views.beforeNativeWrites(chunk, bodies.field(column), firstRow, rows);
      }
    }
    nextChunk++;
  }

  private int ofRun(long offset) {
    return runs.get(JAVA_INT, nextRun * gj_run.sizeof() + offset);
  }

  private void send(Outbox outbox, long at) {
    Values.Writer message =
        outbox.send(Contact.TYPE, contacts.get(JAVA_LONG, at + gj_contact.entity$offset()));
    message.set(Contact.OTHER, contacts.get(JAVA_LONG, at + gj_contact.other$offset()));
    message.set(Contact.ENDED, contacts.get(JAVA_INT, at + gj_contact.ended$offset()) != 0);
    message.set(Contact.SPEED, contacts.get(JAVA_FLOAT, at + gj_contact.speed$offset()));
    copy(at + gj_contact.point_x$offset(), message, Contact.POINT);
    copy(at + gj_contact.normal_x$offset(), message, Contact.NORMAL);
  }

  private void copy(long at, Values.Writer message, VectorField<FloatField> vector) {
    message.set(vector.x(), contacts.get(JAVA_FLOAT, at));
    message.set(vector.y(), contacts.get(JAVA_FLOAT, at + Float.BYTES));
    message.set(vector.z(), contacts.get(JAVA_FLOAT, at + 2 * Float.BYTES));
  }
}
