package dev.gatun.ecs.input;

import dev.gatun.ecs.cursor.ViewCache;
import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An order that is being given. It is part of its command, and valid until that is cleared. It
 * belongs to its command's thread.
 */
public final class Order implements OrderView, Values.Writer {
  private final OrderList orders;
  private final int index;
  private final long[] values;
  private final Items items;
  private final ViewCache views = new ViewCache();
  private @Nullable OrderType<?> type;
  private int firstItem;
  private int itemCount;

  Order(OrderList orders, int index) {
    this.orders = orders;
    this.index = index;
    values = new long[orders.width];
    items = new Items();
  }

  @Override
  public OrderType<?> type() {
    if (type == null || index >= orders.count) {
      throw new IllegalStateException(
          "This order was kept after its command was cleared or taken by a tick. Add a new one.");
    }
    return type;
  }

  @Override
  public long bits(Field field) {
    return values[indexOf(field)];
  }

  @Override
  public void setBits(Field field, long bits) {
    values[indexOf(field)] = orders.command.check.check(field, bits);
  }

  @Override
  public Rows items() {
    return items;
  }

  /** Appends an item of zeros, and returns a writer for it that is valid until the next. */
  public Values.Writer addItem() {
    if (items.field() instanceof TextField) {
      throw new IllegalArgumentException(items.field() + " is a String. Set it through write.");
    }
    return items.add();
  }

  /** The same for a decoder, whose commands are too many to keep a pool of writers each. */
  Values.Writer addDecodedItem() {
    return items.insert(itemCount, orders.decoderWriter);
  }

  @Override
  public Text read(TextField field) {
    return write(field);
  }

  /** The order's string, to be set before the next order is added. */
  public Text.Writable write(TextField field) {
    requireOwn(field);
    return items.text();
  }

  /**
   * For the engine only.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public ViewCache views() {
    return views;
  }

  Order reset(OrderType<?> type, int firstItem) {
    this.type = type;
    this.firstItem = firstItem;
    itemCount = 0;
    items.endNewest();
    Arrays.fill(values, 0);
    return this;
  }

  void copyFrom(Order other, int itemsBefore) {
    type = orders.ownType(other.orders, other.type());
    firstItem = itemsBefore + other.firstItem;
    itemCount = other.itemCount;
    System.arraycopy(other.values, 0, values, 0, values.length);
  }

  boolean sameAs(Order other) {
    return type == orders.ownType(other.orders, other.type())
        && itemCount == other.itemCount
        && Arrays.equals(values, other.values);
  }

  void checkAll(InputCheck check) {
    check.checkAll(type().fields(), values, 0);
    for (int item = 0; item < itemCount; item++) {
      check.checkAll(items.field().itemFields(), orders.items, (firstItem + item) * values.length);
    }
  }

  private int indexOf(Field field) {
    requireOwn(field);
    if (field.role() == Field.Role.ITEM || field instanceof GrowingField) {
      throw new IllegalArgumentException(
          field
              + " belongs to the order's items. Use items() or addItem(), or for a String read or write.");
    }
    return field.index();
  }

  private void requireOwn(Field field) {
    if (field.owner() != type()) {
      throw new IllegalArgumentException(
          field + " is not a field of this " + type + " order. Test type() first.");
    }
  }

  private final class Items extends ItemList {
    Items() {
      super(orders.itemWriters);
    }

    @Override
    public GrowingField field() {
      GrowingField field = type().items();
      if (field == null) {
        throw new IllegalArgumentException(
            "A " + type + " order has no items. Give its record an array.");
      }
      return field;
    }

    @Override
    public int size() {
      return itemCount;
    }

    @Override
    public long item(int item, int part) {
      return orders.items[(firstItem + item) * values.length + part];
    }

    @Override
    protected void setItem(int item, int part, long bits) {
      orders.items[(firstItem + item) * values.length + part] = bits;
    }

    @Override
    protected long check(Field item, long bits) {
      return orders.command.check.check(item, bits);
    }

    @Override
    protected void resize(int size) {
      if (index != orders.count - 1) {
        throw new IllegalStateException(
            "Only a command's latest order takes items. Finish this "
                + type()
                + " before adding the next order.");
      }
      orders.requireRoom(0, size - itemCount);
      Arrays.fill(
          orders.items,
          (firstItem + Math.min(size, itemCount)) * values.length,
          (firstItem + size) * values.length,
          0);
      orders.itemCount = firstItem + size;
      itemCount = size;
    }
  }
}
