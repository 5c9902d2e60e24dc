package dev.gatun.frame.parts;

import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a layer draws, as the frame body reads it.
 *
 * @param position x, y and z
 * @param rotation empty for none; one source for an angle about Y; two for the x and z of a
 *     direction; four for a quaternion's x, y, z and w, in which all zeros mean no rotation
 */
public record PlacementParts(
    List<SourceParts> position,
    List<SourceParts> rotation,
    double snapDistance,
    @Nullable Field teleports,
    int stepTicks,
    int stepPhase)
    implements Placement {
  private static final double USUAL_SNAP_DISTANCE = 10;

  public PlacementParts {
    if (!(snapDistance >= 0)) {
      throw new IllegalArgumentException(
          "The snap distance must be 0 or more, not " + snapDistance + ".");
    }
    if (stepTicks < 1 || stepPhase < 0 || stepPhase >= stepTicks) {
      throw new IllegalArgumentException(
          "A step takes at least one tick, and its phase is from 0 to less than that, but they are "
              + stepTicks
              + " and "
              + stepPhase
              + ".");
    }
    if (teleports != null) {
      FieldValues.requireNumeric(teleports);
    }
  }

  public PlacementParts(List<SourceParts> position) {
    this(position, List.of(), USUAL_SNAP_DISTANCE, null, 1, 0);
  }

  /** The number of sources: the position's three, and then the rotation's. */
  public int sources() {
    return 3 + rotation.size();
  }

  public SourceParts source(int index) {
    return index < 3 ? position.get(index) : rotation.get(index - 3);
  }

  @Override
  public Placement raised(double height) {
    List<SourceParts> higher =
        List.of(position.get(0), position.get(1).plus(height), position.get(2));
    return new PlacementParts(higher, rotation, snapDistance, teleports, stepTicks, stepPhase);
  }

  @Override
  public Placement turned(Field x, Field y, Field z, Field w) {
    return rotated(Source.of(x), Source.of(y), Source.of(z), Source.of(w));
  }

  @Override
  public Placement turned(Source radians) {
    return rotated(radians);
  }

  @Override
  public Placement facingOnGround(Field x, Field y) {
    return rotated(Source.of(x), Source.of(y).times(-1));
  }

  @Override
  public Placement snapBeyond(double distance) {
    return new PlacementParts(position, rotation, distance, teleports, stepTicks, stepPhase);
  }

  @Override
  public Placement teleportsWhen(Field changes) {
    return new PlacementParts(position, rotation, snapDistance, changes, stepTicks, stepPhase);
  }

  @Override
  public Placement steppedEvery(int ticks, int phase) {
    return new PlacementParts(position, rotation, snapDistance, teleports, ticks, phase);
  }

  private Placement rotated(Source... sources) {
    return new PlacementParts(
        position, SourceParts.of(sources), snapDistance, teleports, stepTicks, stepPhase);
  }
}
