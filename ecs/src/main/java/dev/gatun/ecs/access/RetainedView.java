package dev.gatun.ecs.access;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.page.PageReader;

/** Reads a state that history retains. */
public final class RetainedView extends StateView {
  public RetainedView(Storage storage, PageReader state, Permit permit, Visits visits) {
    super(storage, state, permit, visits);
  }

  @Override
  public long bits(long entity, Field field) {
    FieldSlot slot = permit.readable(field);
    long entry = state.read(storage.directory.entryAddress(entity), Long.BYTES);
    int location = Directory.locationIn(entity, entry);
    long column = slot.column(Directory.chunk(location));
    int bytes = field.bytes();
    return column != 0
        ? state.read(column + (long) bytes * Directory.row(location), bytes)
        : bitsOfAnyTier(entity, slot);
  }
}
