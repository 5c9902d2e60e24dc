package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.Detection;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;

/** Works out which rows a tick pushed, from what the engine says that it changed. */
final class ChangeDetector {
  private final StateReader world;
  private final TickChanges changes;
  private final ChunkKinds chunkKinds;
  private final EncodedRows rows;
  private final Detection detection;
  private final RowSet pushed;
  private final IntConsumer push;

  ChangeDetector(
      StateReader world,
      TickChanges changes,
      ChunkKinds chunkKinds,
      EncodedRows rows,
      Detection detection,
      RowSet pushed) {
    this.rows = rows;
    this.world = world;
    this.changes = changes;
    this.chunkKinds = chunkKinds;
    this.detection = detection;
    this.pushed = pushed;
    push = pushed::add;
  }

  /** Adds to the set, given the locations that the tick emptied or gave to another entity. */
  void find(LongList replaced) {
    if (detection == Detection.SCAN) {
      chunkKinds.forEachRow(0, Integer.MAX_VALUE, push);
    } else {
      changes.forEachWritten(push);
    }
    // Where another entity took a row, a new value says nothing of what was written.
    for (int i = 0; i < replaced.size(); i++) {
      int location = (int) replaced.get(i);
      long entity = world.entityAt(location);
      if (entity != Entity.NONE
          && (detection != Detection.EXPLICIT
              || rows.get(rows.of(entity), EncodedRows.STATE) == EncodedRows.MOVING
              || wasWritten(entity, location))) {
        pushed.add(location);
      } else {
        pushed.remove(location);
      }
    }
    if (detection == Detection.EXPLICIT) {
      changes.forEachPushed(push);
    }
  }

  private boolean wasWritten(long entity, int location) {
    StateReader before = changes.before();
    int earlier = before.locate(entity);
    if (earlier == 0 || world.tableAt(earlier) != world.tableAt(location)) {
      return true;
    }
    List<Field> fields = Objects.requireNonNull(chunkKinds.kind(location)).pushing;
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (world.has(entity, location, field)
          && before.bits(entity, earlier, field) != world.bits(entity, location, field)) {
        return true;
      }
    }
    return false;
  }
}
