package dev.gatun.replication.blend;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import java.util.List;
import java.util.stream.Stream;

/**
 * The interpolated fields, and their values between two states. The picture and lag compensation
 * both ask here, so the server finds an entity where its client drew it.
 */
public final class Blend {
  /** The linear fields, and then the angles. */
  public final List<Field> fields;

  private final PredictionPlan plan;
  private final Numbers numbers;

  public Blend(PredictionPlan plan, Numbers numbers) {
    this.plan = plan;
    this.numbers = numbers;
    fields = Stream.concat(plan.linear().stream(), plan.angles().stream()).toList();
  }

  /** A field of an entity of {@code earlier}, part of the way to {@code later}. */
  public long bits(WorldView earlier, WorldView later, Moment moment, long entity, Field field) {
    long from = earlier.bits(entity, field);
    int index = fields.indexOf(field);
    if (moment.share == 0
        || index < 0
        || !later.isAlive(entity)
        || !has(later, entity, field)
        || teleports(earlier, entity) != teleports(later, entity)) {
      return from;
    }
    double gap = gap(index, from, later.bits(entity, field), moment.later - moment.earlier);
    return moved(index, from, moment.share * gap);
  }

  /**
   * The way from one value of a field to another, or 0 if that is too far to slide in these ticks.
   */
  public double gap(int index, long from, long to, long ticks) {
    Field field = fields.get(index);
    double gap = numbers.toDouble(field, to) - numbers.toDouble(field, from);
    if (index >= plan.linear().size()) {
      return Double.isFinite(gap) ? gap - Math.TAU * Math.rint(gap / Math.TAU) : 0;
    }
    return Double.isFinite(gap) && Math.abs(gap) <= plan.snapDistance() * (double) ticks ? gap : 0;
  }

  public long moved(int index, long bits, double by) {
    Field field = fields.get(index);
    return by == 0 ? bits : numbers.fromDoubleSaturating(field, numbers.toDouble(field, bits) + by);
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

  public static boolean has(WorldView state, long entity, Field field) {
    return state.has(entity, (Component<?>) field.owner());
  }
}
