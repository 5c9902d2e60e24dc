package dev.gatun.ecs.schema;

import org.jspecify.annotations.Nullable;

/**
 * A one-off instruction within a command. Its record may have one {@code String}, or one array with
 * no {@link Length}: the order's <em>items</em>, of which each order has its own number. Immutable.
 */
public final class OrderType<R extends Record> extends RecordType<R> {
  private final @Nullable GrowingField items;

  private OrderType(Class<R> record, String name) {
    super(record, name);
    items = named.size() > fields().size() ? (GrowingField) named.getLast() : null;
  }

  /** Orders with the record's fields. */
  public static <R extends Record> OrderType<R> of(Class<R> record) {
    return new OrderType<>(record, record.getSimpleName());
  }

  /** A separate type like this one, under another name. See {@link Component#named}. */
  public OrderType<R> named(String name) {
    return new OrderType<>(record, checkName(name));
  }

  /** The order's list or string, if it has one. Its items' fields are among {@link #fields}. */
  public @Nullable GrowingField items() {
    return items;
  }
}
