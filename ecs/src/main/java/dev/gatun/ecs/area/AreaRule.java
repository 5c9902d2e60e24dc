package dev.gatun.ecs.area;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Tier;
import java.util.List;
import java.util.stream.Stream;

/**
 * Entities that are predicted only inside an area, and the two or three fields of their position.
 */
public record AreaRule(Query entities, List<Field> axes) {
  public AreaRule {
    if (Stream.concat(entities.requiredTerms().stream(), entities.excludedTerms().stream())
        .anyMatch(term -> term.tier() != Tier.TEMPORAL && term.tier() != Tier.STATIC)) {
      throw new IllegalArgumentException(
          "The query "
              + entities
              + " cannot choose what is predicted nearby. Name only temporal and static components.");
    }
    for (Field axis : axes) {
      if (!isCoordinate(axis)) {
        throw new IllegalArgumentException(
            axis + " is no coordinate. Use a float, double, real, fixed-point or integer field.");
      }
      if (!(axis.owner() instanceof Component<?> owner
          && entities.requiredTerms().contains(owner))) {
        throw new IllegalArgumentException(
            "To be predicted by "
                + axis
                + ", entities must have "
                + axis.owner()
                + ". Add it to Query.all.");
      }
    }
  }

  private static boolean isCoordinate(Field field) {
    return field.role() != Field.Role.ITEM
        && (field instanceof FloatField
            || field instanceof DoubleField
            || field instanceof RealField
            || field instanceof Q16Field
            || field instanceof Q32Field
            || field instanceof IntField);
  }
}
