package dev.gatun.ecs.access;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.storage.Directory;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import java.util.function.Consumer;

/** Reads and writes the live state, without changing its structure. */
public non-sealed class LiveView extends StateView implements LiveWorld {
  public LiveView(Storage storage, Permit permit, QueryStack queries) {
    super(storage, storage.store.live(), permit, queries);
  }

  @Override
  public void setBits(long entity, Field field, long bits) {
    FieldSlot slot = permit.writable(field);
    if (storage.nans.refuses(field, bits)) {
      NanCheck.requireHeld(field, entity, bits(entity, field));
    }
    permit.lookups++;
    int location = storage.directory.findLive(entity);
    if (permit.tracer == null
        && !slot.component.isStatic
        && slot.live.has(Directory.chunk(location))) {
      storage.cells.writeLive(location, slot, field.bytes(), field.checkBits(bits));
    } else {
      setBitsOfAnyTier(entity, slot, bits);
    }
  }

  private void setBitsOfAnyTier(long entity, FieldSlot slot, long bits) {
    int location = storage.directory.locate(storage.store.live(), entity);
    if (permit.tracer != null) {
      permit.tracer.write(location);
    }
    storage.cells.write(entity, location, slot, slot.bytes, slot.field.checkBits(bits));
  }

  @Override
  public final void setBits(Field field, long bits) {
    FieldSlot slot = permit.writable(field);
    if (storage.nans.refuses(field, bits)) {
      NanCheck.requireHeld(field, Entity.NONE, bits(field));
    }
    storage.cells.writeSingleton(slot, field.checkBits(bits));
  }

  @Override
  public void writeChunks(Query query, Consumer<? super Chunk> action) {
    visitChunks(query, true, action);
  }

  /** Precedes the engine's own reads and writes of a query's columns. */
  public final void beforeColumnWrites(Query query) {
    QueryMatch match = match(query);
    if (permit.tracer != null) {
      permit.tracer.visit(match, true);
    }
  }

  @Override
  public final ListView.Writable write(long entity, ListField field) {
    return writableItems(alive(entity), field);
  }

  @Override
  public final Text.Writable write(long entity, TextField field) {
    return writableItems(alive(entity), field).text();
  }

  @Override
  public final ListView.Writable write(ListField field) {
    return writableItems(singleton(field), field);
  }

  @Override
  public final Text.Writable write(TextField field) {
    return writableItems(singleton(field), field).text();
  }

  /** The list or text of an entity or, with {@link Entity#NONE}, of a singleton. */
  public final ItemList writableItems(long entity, GrowingField field) {
    FieldSlot slot = permit.writable(field);
    if (permit.tracer != null) {
      permit.tracer.write(storage.directory.find(storage.store.live(), entity));
    }
    return permit.lists().write(entity, slot);
  }

  @Override
  public final GridView.Writable write(Component<?> grid) {
    return cells(grid);
  }
}
