package dev.gatun.frame.parts;

import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Source;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source's value is {@code field * factor + offset}.
 *
 * @param field what is read, or null for a constant
 */
public record SourceParts(@Nullable Field field, double factor, double offset) implements Source {
  /** Refuses a field that holds no number, and a factor or offset that is not finite. */
  public SourceParts {
    if (!Double.isFinite(factor) || !Double.isFinite(offset)) {
      throw new IllegalArgumentException(
          "A size, a position or an angle must be finite, but this one's factor and constant are "
              + factor
              + " and "
              + offset
              + ".");
    }
    if (field != null) {
      FieldValues.requireNumeric(field);
    }
  }

  public static List<SourceParts> of(Source... sources) {
    return Stream.of(sources).map(SourceParts.class::cast).toList();
  }

  @Override
  public SourceParts times(double multiplier) {
    return new SourceParts(field, factor * multiplier, offset * multiplier);
  }

  @Override
  public SourceParts plus(double addend) {
    return new SourceParts(field, factor, offset + addend);
  }
}
