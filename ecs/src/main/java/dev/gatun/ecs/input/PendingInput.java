package dev.gatun.ecs.input;

import dev.gatun.ecs.cursor.ViewCache;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Values;
import java.util.List;

/**
 * Gathers what one player enters between ticks, however many frames that is. {@code set} keeps the
 * latest value of a held field, adds to a {@code Relative} one, and accumulates a {@code Press}.
 * One thread at a time may use it.
 */
public final class PendingInput implements Values.Writer {
  private final Command pending;
  private final Command trial;
  private final Numbers numbers;
  private final ViewCache views = new ViewCache();

  /** Gathers commands of {@code type}, and sums their reals in the mode {@code numbers}. */
  public PendingInput(CommandType<?> type, Numbers numbers) {
    this.pending = new Command(type);
    this.trial = new Command(type);
    this.numbers = numbers;
    pending.check = InputCheck.of(numbers);
    trial.check = pending.check;
  }

  @Override
  public void setBits(Field field, long bits) {
    pending.setBits(field, merge(field, bits));
  }

  /**
   * Appends an order for the next tick.
   *
   * @throws IllegalStateException if the tick's command already has its type's {@link
   *     CommandType#maxOrders}
   */
  public Order addOrder(OrderType<?> type) {
    return pending.addOrder(type);
  }

  /** Makes the player join on the next tick, and returns the payload to be filled. */
  public Order join() {
    return pending.join();
  }

  /** Makes the player leave on the next tick. */
  public void leave() {
    pending.leave();
  }

  /** Forgets the presses, relative motion and orders that no tick has taken. */
  public void discard() {
    pending.dropActions();
  }

  /** Enters every field and order of {@code command}, or nothing if they do not fit. */
  public void add(CommandView command) {
    Command source = pending.ofSameType(command);
    source.requireFinite(numbers);
    trial.copyFrom(pending);
    List<Field> fields = pending.type().fields();
    List<Field> sourceFields = source.type().fields();
    for (int i = 0; i < fields.size(); i++) {
      trial.setBits(fields.get(i), merge(fields.get(i), source.bits(sourceFields.get(i))));
    }
    trial.appendOrders(source);
    pending.copyFrom(trial);
  }

  /** Moves what was gathered into {@code command}. Held values stay for later ticks too. */
  public void takeInto(Command command) {
    command.copyFrom(pending);
    pending.keepHeldOnly();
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

  private long merge(Field field, long bits) {
    long earlier = pending.bits(field);
    if (field.role() == Field.Role.HELD || earlier == 0) {
      return bits;
    }
    return switch (field) {
      case BooleanField _ -> earlier | bits;
      case RealField _ -> numbers.add((int) earlier, (int) bits);
      case FloatField _ ->
          Float.floatToRawIntBits(
              Float.intBitsToFloat((int) earlier) + Float.intBitsToFloat((int) bits));
      case DoubleField _ ->
          Double.doubleToRawLongBits(
              Double.longBitsToDouble(earlier) + Double.longBitsToDouble(bits));
      default -> Math.addExact(earlier, bits);
    };
  }
}
