package dev.gatun.ecs.cursor;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Singletons;
import dev.gatun.ecs.asset.PrefabValues;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.OrderView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.ecs.view.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * Points at what has each field once: the singletons, a command, an order, an event or a prefab.
 */
public final class RecordCursor extends Pointer implements Cursor {
  private @Nullable Values reader;
  private Values.@Nullable Writer writer;

  public RecordCursor point(@Nullable Values reader, Values.@Nullable Writer writer) {
    this.reader = reader;
    this.writer = writer;
    return this;
  }

  @Override
  public long entity() {
    throw refuse("is of no entity. Make one of a world and a handle, or of a chunk's row");
  }

  @Override
  public long bits(Field field) {
    return readable(reader).bits(field);
  }

  @Override
  public void setBits(Field field, long bits) {
    writable(writer).setBits(field, bits);
  }

  @Override
  public ListView read(ListField field) {
    return readable(reader) instanceof OrderView order
        ? items(order, field)
        : world(field).read(field);
  }

  @Override
  public Text read(TextField field) {
    return readable(reader) instanceof OrderView order
        ? order.read(field)
        : world(field).read(field);
  }

  @Override
  public GridView read(Component<?> grid) {
    return world(grid).read(grid);
  }

  @Override
  public ListView.Writable write(ListField field) {
    return switch (writable(writer)) {
      case Order order -> items(order, field);
      case PrefabValues.Draft prefab -> prefab.resume(field);
      default -> live(field).write(field);
    };
  }

  @Override
  public Text.Writable write(TextField field) {
    return switch (writable(writer)) {
      case Order order -> order.write(field);
      case Prefab.Editor prefab -> prefab.replace(field);
      default -> live(field).write(field);
    };
  }

  @Override
  public GridView.Writable write(Component<?> grid) {
    return live(grid).write(grid);
  }

  @Override
  public Values.Writer add(ListField field) {
    return writable(writer) instanceof Outbox outbox ? outbox.add(field) : write(field).add();
  }

  @Override
  public void clear(ListField field) {
    write(field).clear();
  }

  private static ListView.Writable items(OrderView order, ListField field) {
    if (!field.owner().equals(order.type())) {
      throw new IllegalArgumentException(
          field + " is not a field of this " + order.type() + " order. Test type() first.");
    }
    return (ListView.Writable) order.items();
  }

  private Singletons world(Object wanted) {
    if (readable(reader) instanceof Singletons world) {
      return world;
    }
    throw refuse("is not of a world, so it cannot read " + wanted);
  }

  private LiveWorld live(Object wanted) {
    if (writable(writer) instanceof LiveWorld world) {
      return world;
    }
    throw refuse(
        "is not of a LiveWorld, so it cannot change "
            + wanted
            + " in place. Use an exclusive system");
  }
}
