package dev.gatun.replication.blend;

import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The interpolated fields, and their values between two states. The picture and lag compensation
 * both ask here, so the server finds an entity where its client drew it.
 *
 * <p>A <em>pose</em> holds one entity's interpolated fields, with NaN for those that it lacks. A
 * <em>gap</em> is the way from one pose to another: a number for each field, and then three for
 * each rotation.
 */
public final class Blend {
  private final PredictionPlan plan;
  private final Numbers numbers;

  /** The linear fields, the angles, and then any parts of rotations that were not named. */
  private final List<Field> fields;

  private final Rotation[] rotations;
  private final double[] between;
  private final double[] next;
  private final double[] way;

  public Blend(PredictionPlan plan, Numbers numbers) {
    this.plan = plan;
    this.numbers = numbers;
    List<List<Field>> quaternions =
        plan.linear().stream()
            .map(Rotation::partsOf)
            .filter(parts -> !parts.isEmpty() && plan.linear().contains(parts.getLast()))
            .distinct()
            .toList();
    fields =
        Stream.concat(Stream.of(plan.linear(), plan.angles()), quaternions.stream())
            .flatMap(List::stream)
            .distinct()
            .toList();
    rotations = new Rotation[quaternions.size()];
    for (int i = 0; i < rotations.length; i++) {
      int[] at = quaternions.get(i).stream().mapToInt(fields::indexOf).toArray();
      rotations[i] = new Rotation(at[0], at[1], at[2], at[3], fields.size() + 3 * i);
    }
    between = newPose();
    next = newPose();
    way = newGap();
  }

  public double[] newPose() {
    return new double[fields.size()];
  }

  public double[] newGap() {
    return new double[fields.size() + 3 * rotations.length];
  }

  /** A field of an entity of {@code earlier}, part of the way to {@code later}. */
  public long bits(WorldView earlier, WorldView later, Moment moment, long entity, Field field) {
    long from = earlier.bits(entity, field);
    int index = fields.indexOf(field);
    if (index < 0 || moment.share == 0) {
      return from;
    }
    interpolate(earlier, later, entity, moment.later - moment.earlier, moment.share, between);
    return bits(field, from, between[index]);
  }

  /** A number that stays as it was keeps its bits, of which a double may not hold all. */
  private long bits(Field field, long was, double value) {
    return Double.isNaN(value) || value == numbers.toDouble(field, was)
        ? was
        : numbers.fromDoubleSaturating(field, value);
  }

  /**
   * Gives an entity's pose a share of the way between two states that are {@code ticks} apart. If
   * it died or teleported on the way, that is its earlier pose.
   */
  public void interpolate(
      WorldView earlier, WorldView later, long entity, long ticks, double share, double[] pose) {
    read(earlier, entity, pose);
    if (later.isAlive(entity) && teleports(earlier, entity) == teleports(later, entity)) {
      read(later, entity, next);
      findGap(pose, next, ticks, way);
      move(pose, way, share);
    }
  }

  public void read(WorldView state, long entity, double[] pose) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      pose[i] =
          has(state, entity, field)
              ? numbers.toDouble(field, state.bits(entity, field))
              : Double.NaN;
    }
  }

  /** Writes what differs. */
  public void write(WorldEditor world, long entity, double[] pose) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (has(world, entity, field)) {
        long was = world.bits(entity, field);
        long bits = bits(field, was, pose[i]);
        if (bits != was) {
          world.setBits(entity, field, bits);
        }
      }
    }
  }

  /** Whether writing a pose would change nothing. */
  public boolean holds(WorldView state, long entity, double[] pose) {
    boolean same = true;
    for (int i = 0; same && i < fields.size(); i++) {
      Field field = fields.get(i);
      if (has(state, entity, field)) {
        long was = state.bits(entity, field);
        same = bits(field, was, pose[i]) == was;
      }
    }
    return same;
  }

  /** Finds the short way between two poses. A field too far to slide in these ticks gets none. */
  public void findGap(double[] from, double[] to, long ticks, double[] gap) {
    Arrays.fill(gap, 0);
    int linear = plan.linear().size();
    for (int i = 0; i < linear + plan.angles().size(); i++) {
      double difference = Double.isFinite(to[i] - from[i]) ? to[i] - from[i] : 0;
      if (i >= linear) {
        gap[i] = difference - Math.TAU * Math.rint(difference / Math.TAU);
      } else if (Math.abs(difference) <= plan.snapDistance() * (double) ticks) {
        gap[i] = difference;
      }
    }
    for (Rotation rotation : rotations) {
      rotation.findTurn(from, to, gap);
    }
  }

  /** Moves a pose by a share of a gap. */
  public void move(double[] pose, double[] gap, double share) {
    for (int i = 0; i < pose.length; i++) {
      pose[i] += share * gap[i];
    }
    for (Rotation rotation : rotations) {
      rotation.apply(pose, gap, share);
    }
  }

  /** A number that changes when the entity teleports. */
  public long teleports(WorldView state, long entity) {
    long digest = 0;
    for (int i = 0; i < plan.teleports().size(); i++) {
      Field field = plan.teleports().get(i);
      digest = 31 * digest + (has(state, entity, field) ? state.bits(entity, field) : 0);
    }
    return digest;
  }

  private static boolean has(WorldView state, long entity, Field field) {
    return state.has(entity, (Component<?>) field.owner());
  }
}
