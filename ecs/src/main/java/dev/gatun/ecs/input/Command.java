package dev.gatun.ecs.input;

import dev.gatun.ecs.cursor.ViewCache;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.Values;
import java.util.Arrays;
import java.util.List;

/**
 * A command that can be filled and reused. Its numbers must be finite. It takes all its memory when
 * it is made. One thread at a time may use it.
 */
public final class Command implements CommandView, Values.Writer {
  private final CommandType<?> type;
  private final long[] values;
  private final OrderList orders;
  private final OrderList join;
  private final ViewCache views = new ViewCache();
  private boolean leaves;
  private boolean returns;

  /** Only an owner that knows the number mode can have reals checked as they are set. */
  InputCheck check = InputCheck.FLOATS;

  /** A command of zeros, with no orders. */
  public Command(CommandType<?> type) {
    this.type = type;
    values = new long[type.fields().size()];
    orders = new OrderList(this, type.name(), type.orderTypes(), type.maxOrders(), type.maxItems());
    GrowingField joinItems = type.joinType().items();
    join =
        new OrderList(
            this,
            "join",
            List.of(type.joinType()),
            1,
            joinItems == null ? 0 : joinItems.maxLength());
  }

  @Override
  public CommandType<?> type() {
    return type;
  }

  @Override
  public long bits(Field field) {
    return values[indexOf(field)];
  }

  @Override
  public void setBits(Field field, long bits) {
    values[indexOf(field)] = check.check(field, bits);
  }

  @Override
  public int orderCount() {
    return orders.count;
  }

  @Override
  public OrderView order(int index) {
    return orders.get(index);
  }

  @Override
  public boolean joins() {
    return join.count > 0;
  }

  @Override
  public boolean returns() {
    return returns && joins();
  }

  /** Says whether this command's join is a return. A networked host overrules it. */
  public void setReturns(boolean returns) {
    this.returns = returns;
  }

  @Override
  public OrderView joinPayload() {
    if (!joins()) {
      throw new IllegalStateException(
          "This command is no join, so it has no payload. Test joins() first.");
    }
    return join.get(0);
  }

  @Override
  public boolean leaves() {
    return leaves;
  }

  /** Makes the player join, and returns the payload, as zeros, to be filled. */
  public Order join() {
    join.clear();
    returns = false;
    return join.add(type.joinType());
  }

  /** Makes the player join just as in {@code source}, or not at all if that is no join. */
  public void copyJoinFrom(CommandView source) {
    Command other = ofSameType(source);
    if (other != this) {
      join.clear();
      join.append(other.join);
      returns = other.returns;
    }
  }

  /** Makes the player leave, and takes back any join so far. */
  public void leave() {
    join.clear();
    leaves = true;
  }

  /**
   * Appends an order of zeros. Give it its items before adding the next.
   *
   * @throws IllegalStateException if the command already has its type's {@link
   *     CommandType#maxOrders}
   */
  public Order addOrder(OrderType<?> orderType) {
    if (!type.orderTypes().contains(orderType)) {
      throw new IllegalArgumentException(
          type + " carries no " + orderType + " orders. Pass that type to CommandType.of.");
    }
    return orders.add(orderType);
  }

  /** Makes every field zero, and removes all else. */
  public void clear() {
    Arrays.fill(values, 0);
    keepHeldOnly();
  }

  /**
   * Keeps the held values, and removes what happens once: presses, relative motion, orders, a join
   * and a leave.
   */
  public void keepHeldOnly() {
    dropActions();
    join.clear();
    leaves = false;
  }

  void dropActions() {
    for (int i = 0; i < values.length; i++) {
      if (type.fields().get(i).role() != Field.Role.HELD) {
        values[i] = 0;
      }
    }
    orders.clear();
  }

  /** Makes this equal to {@code source}. */
  public void copyFrom(CommandView source) {
    Command other = ofSameType(source);
    if (other != this) {
      clear();
      System.arraycopy(other.values, 0, values, 0, values.length);
      appendOrders(other);
    }
  }

  @Override
  public boolean sameAs(CommandView view) {
    Command other = ofSameType(view);
    return Arrays.equals(values, other.values)
        && leaves == other.leaves
        && returns() == other.returns()
        && orders.sameAs(other.orders)
        && join.sameAs(other.join);
  }

  @Override
  public void requireFinite(Numbers numbers) {
    InputCheck finite = InputCheck.of(numbers);
    finite.checkAll(type.fields(), values, 0);
    join.checkAll(finite);
    orders.checkAll(finite);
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

  /** Adds what another command does once, as if that were entered after this one's. */
  void appendOrders(Command other) {
    orders.append(other.orders);
    if (other.leaves) {
      leave();
    }
    if (other.joins()) {
      copyJoinFrom(other);
    }
  }

  Command ofSameType(CommandView view) {
    if (view.type() != type && !type.isLike(view.type())) {
      throw new IllegalArgumentException(
          "Expected a "
              + type
              + " command, but got a "
              + view.type()
              + (type.name().equals(view.type().name()) ? " with other fields or orders" : "")
              + ". Make it from the game's CommandType.");
    }
    return (Command) view;
  }

  private int indexOf(Field field) {
    if (field.owner() != type) {
      throw new IllegalArgumentException(
          field + " is not a field of the command " + type + whyNot(field));
    }
    return field.index();
  }

  private String whyNot(Field field) {
    if (!(field.owner() instanceof CommandType<?> owner)) {
      return ", since " + field.owner() + " is no CommandType. Name one of " + type.fields() + ".";
    }
    return owner.name().equals(type.name())
        ? ", but of another type of that name. Call CommandType.of once, and keep the type in a static final field."
        : ". Pass its CommandType to rules.commands.";
  }

  @Override
  public String toString() {
    return type
        + type.fields().stream()
            .map(field -> field.name() + "=" + field.format(bits(field)))
            .toList()
            .toString()
        + (leaves ? " leaving" : "")
        + (returns() ? " returning" : joins() ? " joining" : "")
        + (orders.count == 0 ? "" : " with " + orders.count + " orders");
  }
}
