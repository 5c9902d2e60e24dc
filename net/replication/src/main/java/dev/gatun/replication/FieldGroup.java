package dev.gatun.replication;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.replication.plan.GroupSpec;
import dev.gatun.replication.plan.Quantisation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Fields that travel together: when one changes, all are sent. Immutable, so each method returns a
 * changed copy.
 */
public final class FieldGroup {
  /** The most fields in one motion segment. */
  private static final int MAX_AXES = 3;

  private static final Duration MAX_HEARTBEAT = Duration.ofSeconds(5);

  final GroupSpec spec;

  private FieldGroup(GroupSpec spec) {
    this.spec = spec;
  }

  /** These fields, exact and for everyone. A list or a text stands for all its items. */
  public static FieldGroup of(Field... fields) {
    if (fields.length == 0) {
      throw new IllegalArgumentException("A group needs a field. For a tag, use of(Tag.TYPE).");
    }
    List<Component<?>> components =
        Stream.of(fields).<Component<?>>map(FieldGroup::componentOf).distinct().toList();
    return of(components, List.of(fields));
  }

  /** All of a component's fields. A tag has none, and clients learn whether an entity has it. */
  public static FieldGroup of(Component<?> component) {
    return of(List.of(component), component.fields());
  }

  private static FieldGroup of(List<Component<?>> components, List<Field> fields) {
    for (Component<?> component : components) {
      if (component.isGrid() || component.tier() == Tier.VOLATILE) {
        throw new IllegalArgumentException(
            component
                + " is a grid or volatile, and neither replicates. Put what clients need in an entity's component, a singleton or an asset.");
      }
    }
    return new FieldGroup(
        new GroupSpec(components, fields, Map.of(), Audience.EVERYONE, 0, Duration.ZERO));
  }

  private static Component<?> componentOf(Field field) {
    if (field.owner() instanceof Component<?> component && field.role() != Field.Role.ITEM) {
      return component;
    }
    throw new IllegalArgumentException(
        field
            + (field.role() == Field.Role.ITEM
                ? " is a field of a list's items, and a list goes only whole. Pass the list's own field."
                : " is no field of a component. State replicates only from components."));
  }

  /** Limits who is sent the group. The others never learn its values. */
  public FieldGroup to(Audience audience) {
    return with(
        spec.ranges(),
        Objects.requireNonNull(audience, "audience"),
        spec.maxError(),
        spec.heartbeat());
  }

  /** Quantises each of the group's fields, as {@link #quantised(Field, double, double, double)}. */
  public FieldGroup quantised(double min, double max, double step) {
    FieldGroup group = this;
    for (Field field : spec.fields()) {
      group = group.quantised(field, min, max, step);
    }
    return group;
  }

  /**
   * Sends a number as the nearest of {@code min}, {@code min + step} and so on up to {@code max}. A
   * value outside is clamped, and the host is told by {@link ServerEvent.Clamped}. An entity's
   * owner still gets the exact value.
   *
   * @param field one of the group's fields, or a field of the items of one of its lists
   */
  public FieldGroup quantised(Field field, double min, double max, double step) {
    if (!spec.covers(field)) {
      throw new IllegalArgumentException(
          field + " is not in the group " + spec + ". Quantise it in its own group.");
    }
    Map<Field, Quantisation> ranges = new HashMap<>(spec.ranges());
    ranges.put(field, Quantisation.of(field, min, max, step));
    return with(Map.copyOf(ranges), spec.audience(), spec.maxError(), spec.heartbeat());
  }

  /**
   * Sends one to three quantised coordinates as motion segments: a start tick, a position and a
   * velocity, which the server takes from how the position changes. Clients extrapolate.
   *
   * @param maxError how far a client may be off before a new segment is sent; at least the step
   * @param heartbeat the longest that a mover goes without a new segment, up to 5 s
   */
  public FieldGroup asMotion(double maxError, Duration heartbeat) {
    if (spec.fields().isEmpty()
        || spec.fields().size() > MAX_AXES
        || !spec.ranges().keySet().containsAll(spec.fields())) {
      throw new IllegalArgumentException(
          "Motion takes one to three quantised coordinates, and "
              + spec
              + " are not. Call quantised first, and give other fields a group of their own.");
    }
    double step =
        spec.ranges().values().stream().mapToDouble(Quantisation::step).max().orElseThrow();
    if (!(maxError >= step && Double.isFinite(maxError))) {
      throw new IllegalArgumentException(
          "The error of "
              + spec
              + " must be finite and at least its step, "
              + step
              + ", not "
              + maxError
              + ".");
    }
    if (!heartbeat.isPositive() || heartbeat.compareTo(MAX_HEARTBEAT) > 0) {
      throw new IllegalArgumentException(
          "A heartbeat must be above 0 and at most 5 s, not " + heartbeat + ".");
    }
    return with(spec.ranges(), spec.audience(), maxError, heartbeat);
  }

  private FieldGroup with(
      Map<Field, Quantisation> ranges, Audience audience, double maxError, Duration heartbeat) {
    return new FieldGroup(
        new GroupSpec(spec.components(), spec.fields(), ranges, audience, maxError, heartbeat));
  }

  @Override
  public String toString() {
    return spec.toString();
  }
}
