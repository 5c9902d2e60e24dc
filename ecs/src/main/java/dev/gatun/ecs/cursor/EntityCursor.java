package dev.gatun.ecs.cursor;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.ecs.view.Cursor;
import org.jspecify.annotations.Nullable;

/** Points at one entity by its handle, in a world or through an outbox. */
public final class EntityCursor extends Pointer implements Cursor {
  private @Nullable WorldView world;
  private EntityValues.@Nullable Writer writer;
  private long entity;

  @SuppressWarnings("ReferenceEquality")
  public EntityCursor point(
      @Nullable WorldView world, EntityValues.@Nullable Writer writer, long entity) {
    // Storing a reference costs the collector's write barrier, and the source seldom changes.
    if (this.world != world || this.writer != writer) {
      this.world = world;
      this.writer = writer;
    }
    this.entity = entity;
    return this;
  }

  @Override
  public long entity() {
    requireValid();
    return entity;
  }

  @Override
  public long bits(Field field) {
    return readable(world).bits(entity, field);
  }

  @Override
  public void setBits(Field field, long bits) {
    writable(writer).setBits(entity, field, bits);
  }

  @Override
  public ListView read(ListField field) {
    return readable(world).read(entity, field);
  }

  @Override
  public Text read(TextField field) {
    return readable(world).read(entity, field);
  }

  @Override
  public ListView.Writable write(ListField field) {
    return live().write(entity, field);
  }

  @Override
  public Text.Writable write(TextField field) {
    return writable(writer) instanceof Outbox outbox
        ? outbox.replace(entity, field)
        : live().write(entity, field);
  }

  @Override
  public Values.Writer add(ListField field) {
    return writable(writer) instanceof Outbox outbox
        ? outbox.add(entity, field)
        : write(field).add();
  }

  @Override
  public void clear(ListField field) {
    if (writable(writer) instanceof Outbox outbox) {
      outbox.replace(entity, field);
    } else {
      write(field).clear();
    }
  }

  private LiveWorld live() {
    return readable(writable(writer) instanceof LiveWorld live ? live : null);
  }
}
