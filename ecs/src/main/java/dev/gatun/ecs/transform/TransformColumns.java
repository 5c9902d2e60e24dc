package dev.gatun.ecs.transform;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Moves transforms between one world's live columns and {@link Poses}. */
final class TransformColumns {
  /** Stands in for the column of a part that a 2D transform lacks. */
  private final MemorySegment zeros = MemorySegment.ofArray(new long[Table.SHORT_RUN_ROWS]);

  final ComponentSlot local;
  final ComponentSlot world;
  final FieldSlot parent;
  final Poses poses;

  private final Storage storage;
  private final @Nullable FieldSlot[] localParts;
  private final @Nullable FieldSlot[] worldParts;

  TransformColumns(Storage storage, TransformLayout layout, int tasks) {
    this.storage = storage;
    local = storage.schema.slot(layout.local);
    world = storage.schema.slot(layout.world);
    parent = storage.schema.slot(Parent.ENTITY);
    localParts = slots(storage, layout.localParts);
    worldParts = slots(storage, layout.worldParts);
    poses =
        storage.numbers.isFloat(layout.worldX)
            ? new FloatPoses(localParts.length)
            : new FixedPoses(localParts.length, layout.worldX.bytes(), tasks);
  }

  private static @Nullable FieldSlot[] slots(Storage storage, @Nullable Field[] parts) {
    @Nullable FieldSlot[] slots = new FieldSlot[parts.length];
    for (int i = 0; i < parts.length; i++) {
      Field part = parts[i];
      slots[i] = part == null ? null : storage.schema.slot(part);
    }
    return slots;
  }

  /** Whether the rows of a table have both transforms, so that the world's is computed. */
  boolean computes(Table table) {
    return table.has(local.id) && table.has(world.id);
  }

  /** Where a row's parent is, or 0 unless it has one with a world transform. */
  int parentLocation(int location) {
    long entity =
        parent.live.has(Directory.chunk(location))
            ? EntityFields.readLive(location, parent, Long.BYTES)
            : Entity.NONE;
    int found = storage.directory.findLive(entity);
    return found != 0 && storage.tables.at(found).has(world.id) ? found : 0;
  }

  /** Loads the local or the world transforms of rows within one short run. */
  void load(boolean isLocal, int location, int rows, int firstPose) {
    for (int part = 0; part < localParts.length; part++) {
      FieldSlot field = isLocal ? localParts[part] : worldParts[part];
      if (field == null) {
        poses.load(part, firstPose, rows, zeros, 0);
      } else {
        poses.load(part, firstPose, rows, slab(field, location), offset(field, location));
      }
    }
    poses.fillIdentities(firstPose, rows);
  }

  /**
   * Stores their world transforms. A part that is the same in all is left unmarked, so that
   * history, frames and replication pay nothing for what stands still.
   */
  void store(int location, int rows, int firstPose) {
    for (int part = 0; part < worldParts.length; part++) {
      FieldSlot field = worldParts[part];
      if (field != null
          && !poses.isStored(
              part, firstPose, rows, slab(field, location), offset(field, location))) {
        beforeWrites(field, location, rows);
        poses.store(part, firstPose, rows, slab(field, location), offset(field, location));
        requireNumbers(field, location, rows);
      }
    }
  }

  private void beforeWrites(FieldSlot field, int location, int rows) {
    long address = EntityFields.address(field, location, field.bytes);
    // A trace takes a barrier's bulk writes for those of new rows, which were zeros.
    if (rows == 1) {
      storage
          .store
          .base()
          .beforeWrite(address, field.bytes, slab(field, location), offset(field, location));
    } else {
      storage.store.base().beforeWrites(address, (long) field.bytes * rows);
    }
  }

  private void requireNumbers(FieldSlot field, int location, int rows) {
    if (storage.nans.covers(field.field)
        && storage.kernels.hasNan(
            slab(field, location), offset(field, location), rows, field.bytes)) {
      for (int row = location; row < location + rows; row++) {
        if (storage.nans.refuses(field.field, EntityFields.readLive(row, field, field.bytes))) {
          throw NanCheck.refusal(field.field, storage.tables.liveHandle(row));
        }
      }
    }
  }

  private static MemorySegment slab(FieldSlot field, int location) {
    return field.live.slab(Directory.chunk(location));
  }

  private static long offset(FieldSlot field, int location) {
    return field.live.offset(Directory.chunk(location))
        + (long) field.bytes * Directory.row(location);
  }
}
