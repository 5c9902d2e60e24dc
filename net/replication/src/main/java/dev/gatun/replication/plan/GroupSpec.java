package dev.gatun.replication.plan;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.replication.Audience;
import dev.gatun.replication.FieldGroup;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A {@link FieldGroup}'s declarations. A {@code maxError} of 0 means that it is no motion. */
public record GroupSpec(
    List<Component<?>> components,
    List<Field> fields,
    Map<Field, Quantisation> ranges,
    Audience audience,
    double maxError,
    Duration heartbeat) {

  /** Whether the field is one of these, or belongs to the items of one. */
  public boolean covers(Field field) {
    return fields.stream()
        .anyMatch(
            each ->
                each.equals(field)
                    || (each instanceof ListField list && list.itemFields().contains(field)));
  }

  /** Whether everyone gets the field unquantised, if it is in this group at all. */
  public boolean keepsExactForAll(Field field) {
    return !covers(field) || (audience == Audience.EVERYONE && !ranges.containsKey(field));
  }

  @Override
  public String toString() {
    return (fields.isEmpty() ? components : fields).toString();
  }
}
