package dev.gatun.ecs.schema;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.storage.Schema;
import java.util.List;

/**
 * What one player says for one tick: the record's fields, and a bounded list of orders. Immutable.
 */
public final class CommandType<R extends Record> extends RecordType<R> {
  /** The highest limit on the orders in one command. */
  public static final int MAX_ORDERS = 256;

  /** The highest limit on the items of all orders in one command. */
  public static final int MAX_ITEMS = 65_536;

  /** The highest limit on the list or string of a join's payload. */
  public static final int MAX_JOIN_ITEMS = 4096;

  private record Join() {}

  private static final OrderType<Join> NO_PAYLOAD = OrderType.of(Join.class);

  private final OrderType<?> joinType;
  private final int maxOrders;
  private final int maxItems;
  private final List<OrderType<?>> orderTypes;

  private CommandType(
      Class<R> record,
      OrderType<?> joinType,
      int maxOrders,
      int maxItems,
      List<OrderType<?>> orderTypes) {
    super(record, record.getSimpleName());
    Schema.sortedByName(orderTypes); // A save could not tell two orders of one name apart.
    GrowingField joinItems = joinType.items();
    if (joinItems != null && joinItems.maxLength() > MAX_JOIN_ITEMS) {
      throw new IllegalArgumentException(
          joinItems
              + " is part of a join, for which every command keeps room. Give it a @MaxLength of at most "
              + MAX_JOIN_ITEMS
              + ".");
    }
    this.joinType = joinType;
    this.maxOrders = Ranges.require("The most orders of " + name(), maxOrders, 0, MAX_ORDERS);
    this.maxItems = Ranges.require("The most items of " + name(), maxItems, 0, MAX_ITEMS);
    this.orderTypes = orderTypes;
  }

  /** Commands with the record's fields and no orders. */
  public static <R extends Record> CommandType<R> of(Class<R> record) {
    return of(record, 0, 0);
  }

  /**
   * Commands that also carry up to {@code maxOrders} orders, with {@code maxItems} items in all.
   *
   * @throws IllegalArgumentException if either is above {@link #MAX_ORDERS} or {@link #MAX_ITEMS}
   */
  public static <R extends Record> CommandType<R> of(
      Class<R> record, int maxOrders, int maxItems, OrderType<?>... orderTypes) {
    return of(record, NO_PAYLOAD, maxOrders, maxItems, orderTypes);
  }

  /**
   * Commands by which a player who joins also says what {@code joinType} holds, such as a name.
   *
   * @throws IllegalArgumentException if the join's list or string may be longer than {@link
   *     #MAX_JOIN_ITEMS}
   */
  public static <R extends Record> CommandType<R> of(
      Class<R> record,
      OrderType<?> joinType,
      int maxOrders,
      int maxItems,
      OrderType<?>... orderTypes) {
    return new CommandType<>(record, joinType, maxOrders, maxItems, List.of(orderTypes));
  }

  /** The payload of a join. By default it has no fields. */
  public OrderType<?> joinType() {
    return joinType;
  }

  /** The most orders in one command. */
  public int maxOrders() {
    return maxOrders;
  }

  /** The most items in all orders of one command. */
  public int maxItems() {
    return maxItems;
  }

  /** The kinds of order that a command may carry. */
  public List<OrderType<?>> orderTypes() {
    return orderTypes;
  }

  /**
   * Whether both were made from the same records, names and limits, as when a game makes its type
   * anew for each match. A command of one can then be copied into a command of the other.
   */
  public boolean isLike(CommandType<?> other) {
    boolean alike =
        record == other.record
            && maxOrders == other.maxOrders
            && maxItems == other.maxItems
            && orderTypes.size() == other.orderTypes.size()
            && areAlike(joinType, other.joinType);
    for (int i = 0; alike && i < orderTypes.size(); i++) {
      alike = areAlike(orderTypes.get(i), other.orderTypes.get(i));
    }
    return alike;
  }

  private static boolean areAlike(OrderType<?> one, OrderType<?> other) {
    return one.record == other.record && one.name().equals(other.name());
  }
}
