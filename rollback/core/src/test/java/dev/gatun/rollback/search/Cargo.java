package dev.gatun.rollback.search;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** A carried field of every type, with awkward values and the filters that each one takes. */
record Cargo(
    boolean flag,
    byte small,
    short medium,
    char letter,
    int whole,
    long wide,
    float single,
    Suit suit,
    @Handle long friend,
    @Real int real,
    @Fixed int q16,
    @Fixed long q32,
    double unfiltered) {
  enum Suit {
    CLUBS,
    HEARTS,
    SPADES
  }

  /** A condition as a search takes it, and as a plain test of its field's bits. */
  record Filter(int field, Consumer<Search> option, LongPredicate keeps) {}

  static final Component<Cargo> TYPE = Component.of(Cargo.class);
  static final List<Field> FIELDS = TYPE.fields();
  private static final EnumField<Suit> SUIT = TYPE.enumField("suit", Suit.class);
  private static final List<Suit> SUITS = List.of(Suit.values());
  private static final float[] FLOATS = {Float.NEGATIVE_INFINITY, -2.5f, -1, -0f, 0f, 1, 3e9f};

  static long randomBits(Field field, SplittableRandom random, Numbers numbers, long entity) {
    long most = Long.MAX_VALUE >> (64 - 8 * field.bytes());
    long whole = new long[] {-most - 1, -1, 0, 1, most}[random.nextInt(5)];
    return switch (field) {
      case BooleanField _ -> random.nextInt(2);
      case EnumField<?> _ -> random.nextInt(3);
      case EntityField _ -> random.nextBoolean() ? entity : Entity.NONE;
      case FloatField _ -> Float.floatToRawIntBits(FLOATS[random.nextInt(FLOATS.length)]);
      case DoubleField _ -> Double.doubleToRawLongBits(random.nextGaussian());
      case RealField _ -> numbers.of(random.nextInt(-3, 3));
      default -> field.name().equals("letter") ? (char) whole : whole;
    };
  }

  static Filter randomFilter(SplittableRandom random, Numbers n, long entity) {
    int at = random.nextInt(FIELDS.size() - 1);
    Field field = FIELDS.get(at);
    long a = randomBits(field, random, n, entity);
    boolean isOpenEnded = field instanceof IntField && random.nextInt(4) == 0;
    long b = isOpenEnded ? Long.MAX_VALUE : randomBits(field, random, n, entity);
    int choice = random.nextInt(3);
    return switch (field) {
      case BooleanField flag -> new Filter(at, s -> s.where(flag, a == 1), v -> v == a);
      case EnumField<?> _ when choice == 0 ->
          new Filter(at, s -> s.where(SUIT, SUITS.get((int) a)), v -> v == a);
      case EnumField<?> _ -> new Filter(at, s -> s.whereNot(SUIT, SUITS.get((int) a)), v -> v != a);
      case FloatField single ->
          new Filter(
              at,
              s -> s.whereBetween(single, asFloat(a), asFloat(b)),
              v -> asFloat(a) <= asFloat(v) && asFloat(v) <= asFloat(b));
      case RealField real ->
          new Filter(
              at,
              s -> s.whereBetweenReals(real, (int) a, (int) b),
              v -> !n.less((int) v, (int) a) && !n.less((int) b, (int) v));
      default ->
          switch (choice) {
            case 0 -> new Filter(at, s -> s.where(field, a), v -> v == a);
            case 1 -> new Filter(at, s -> s.whereNot(field, a), v -> v != a);
            default -> new Filter(at, s -> s.whereBetween(field, a, b), v -> a <= v && v <= b);
          };
    };
  }

  private static float asFloat(long bits) {
    return Float.intBitsToFloat((int) bits);
  }
}
