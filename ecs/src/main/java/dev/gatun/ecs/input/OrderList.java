package dev.gatun.ecs.input;

import dev.gatun.ecs.items.ItemWriter;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.memory.buffer.RunPool;
import java.util.Arrays;
import java.util.List;

/** A bounded list of orders. It takes the memory for their values when it is made. */
final class OrderList {
  /** The items of all orders, each {@link #width} values wide. */
  final long[] items;

  final RunPool<ItemWriter> itemWriters = new RunPool<>(ItemWriter::new);
  final ItemWriter decoderWriter = new ItemWriter();
  final Command command;
  final int width;
  int count;
  int itemCount;

  private final String owner;
  private final List<OrderType<?>> types;
  private final Order[] orders;
  private final int maxItems;

  OrderList(Command command, String owner, List<OrderType<?>> types, int maxOrders, int maxItems) {
    this.command = command;
    this.owner = owner;
    this.types = types;
    this.maxItems = maxItems;
    width = types.stream().mapToInt(order -> order.fields().size()).max().orElse(0);
    items = new long[maxItems * width];
    orders = new Order[maxOrders];
    Arrays.setAll(orders, index -> new Order(this, index));
  }

  Order get(int index) {
    if (index < 0 || index >= count) {
      throw new IndexOutOfBoundsException(
          "This " + owner + " has " + count + " orders, so none is number " + index + ".");
    }
    return orders[index];
  }

  Order add(OrderType<?> type) {
    requireRoom(1, 0);
    return orders[count++].reset(type, itemCount);
  }

  /** This list's own type for an order, which may be in a command of a type that is only alike. */
  OrderType<?> ownType(OrderList source, OrderType<?> type) {
    return source.command.type() == command.type() ? type : types.get(source.types.indexOf(type));
  }

  void clear() {
    count = 0;
    itemCount = 0;
    itemWriters.endRun();
  }

  void append(OrderList other) {
    requireRoom(other.count, other.itemCount);
    for (int i = 0; i < other.count; i++) {
      orders[count++].copyFrom(other.orders[i], itemCount);
    }
    System.arraycopy(other.items, 0, items, itemCount * width, other.itemCount * width);
    itemCount += other.itemCount;
  }

  boolean sameAs(OrderList other) {
    if (count != other.count) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      if (!orders[i].sameAs(other.orders[i])) {
        return false;
      }
    }
    return Arrays.equals(items, 0, itemCount * width, other.items, 0, other.itemCount * width);
  }

  void checkAll(InputCheck check) {
    for (int i = 0; i < count; i++) {
      orders[i].checkAll(check);
    }
  }

  void requireRoom(int moreOrders, int moreItems) {
    if (count + moreOrders > orders.length || itemCount + moreItems > maxItems) {
      throw new IllegalStateException(
          "One "
              + owner
              + " holds at most "
              + orders.length
              + " orders with "
              + maxItems
              + " items in all. Give the rest in a later tick, or raise the limits in CommandType.of.");
    }
  }
}
