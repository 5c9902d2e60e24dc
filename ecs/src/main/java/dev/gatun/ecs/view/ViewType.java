package dev.gatun.ecs.view;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Singletons;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.cursor.EntityCursor;
import dev.gatun.ecs.cursor.RecordCursor;
import dev.gatun.ecs.cursor.RowCursor;
import dev.gatun.ecs.cursor.ViewCache;
import dev.gatun.ecs.cursor.ViewMaker;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.engine.ToldInTurn;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.OrderView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.Values;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the views of one generated class, which keeps this in a constant. Immutable: the views
 * that are reused belong to the worlds and commands that they show.
 *
 * <p>A view of an entity, a row, a message, an event or an order is valid until its system's call
 * or its edit ends, or between ticks until the next step, edit, frame or bot's turn. No other view
 * of that time is the same object. Views of singletons, grids and commands last as long as what
 * they show.
 *
 * @param <V> the generated class
 */
@SuppressWarnings("overloads") // Ambiguous only for lambdas, and no writer is one.
public final class ViewType<V> {
  private final ViewMaker<V, EntityCursor> entities;
  private final ViewMaker<V, RowCursor> rows;
  private final ViewMaker<V, RecordCursor> readers;
  private final ViewMaker<V, RecordCursor> writers;

  /** Views that {@code constructor} makes around their cursors. */
  public ViewType(Function<Cursor, V> constructor) {
    entities = new ViewMaker<>(EntityCursor::new, constructor);
    rows = new ViewMaker<>(RowCursor::new, constructor);
    readers = new ViewMaker<>(RecordCursor::new, constructor);
    writers = new ViewMaker<>(RecordCursor::new, constructor);
  }

  /** An entity, to be read. */
  public V of(WorldView world, long entity) {
    return entities.view(entities.take(world).point(world, null, entity));
  }

  /** An entity, to be read and written. */
  public V of(LiveWorld world, long entity) {
    return entities.view(entities.take(world).point(world, world, entity));
  }

  /** An entity, to be written through an outbox or the presentation. */
  public V of(EntityValues.Writer writer, long entity) {
    return entities.view(entities.take(writer).point(null, writer, entity));
  }

  /** One row of a chunk, a search, an inbox or the removed entities. Only a chunk's is written. */
  public V of(Rows source, int row) {
    return rows.view(rows.take(source).point(source, row));
  }

  /** The singletons, to be read. */
  public V of(Singletons world) {
    return lasting(world, null);
  }

  /** The singletons, to be read and written. */
  public V of(LiveWorld world) {
    return lasting(world, world);
  }

  /** The singletons, to be written at the barrier. */
  public V of(Outbox outbox) {
    return lasting(null, outbox);
  }

  /** A command, to be read. */
  public V of(CommandView command) {
    return lasting(command, null);
  }

  /** A command, to be read and filled. */
  public V of(Command command) {
    return lasting(command, command);
  }

  /** What a player enters, to be written. */
  public V of(PendingInput input) {
    return lasting(null, input);
  }

  /**
   * An order, to be read. The world lends the view: history holds thousands of orders, so one that
   * stayed with each would go on allocating for a long time.
   */
  public V of(WorldView world, OrderView order) {
    return readers.view(readers.take(world).point(order, null));
  }

  /** The same in any system. */
  public V of(Tick tick, OrderView order) {
    return of(tick.start(), order);
  }

  /** An order, to be read and filled. */
  public V of(Order order) {
    return lasting(order, order);
  }

  /** Any other record, such as an event that a listener is told of, to be read. */
  public V reading(Values values) {
    if (!(values instanceof ToldInTurn told)) {
      return lasting(values, null);
    }
    RecordCursor cursor = told.views.find(readers, this);
    if (cursor == null) {
      cursor = readers.make();
      told.views.add(readers, this, cursor);
    }
    return readers.view(cursor.point(values, null));
  }

  /** Any other record, such as a prefab, to be written. */
  public V writing(Values.Writer writer) {
    return lasting(null, writer);
  }

  /** Sends a message of zeros, to be filled. */
  public V send(Outbox outbox, MessageType<?> type, long target) {
    return writers.view(writers.take(outbox).point(null, outbox.send(type, target)));
  }

  /** Emits an event of zeros, to be filled. */
  public V emit(Outbox outbox, EventType<?> type, long source, long target) {
    return writers.view(writers.take(outbox).point(null, outbox.emit(type, source, target)));
  }

  private V lasting(@Nullable Values reader, Values.@Nullable Writer writer) {
    Object source = writer != null ? writer : Objects.requireNonNull(reader);
    ViewMaker<V, RecordCursor> maker = writer != null ? writers : readers;
    ViewCache cache = cacheOf(source);
    V view = cache == null ? null : cache.<V>find(maker, source);
    if (view == null) {
      view = maker.view(maker.withView(new RecordCursor().point(reader, writer)));
      if (cache != null) {
        cache.add(maker, source, view);
      }
    }
    return view;
  }

  private static @Nullable ViewCache cacheOf(Object source) {
    return switch (source) {
      case Command command -> command.views();
      case Order order -> order.views();
      case PendingInput input -> input.views();
      case ViewSource world -> world.cache();
      default -> null;
    };
  }
}
