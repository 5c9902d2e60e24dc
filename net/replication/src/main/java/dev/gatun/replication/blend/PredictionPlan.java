package dev.gatun.replication.blend;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.LagCompensator;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a {@code Prediction} declared.
 *
 * @param systems the names of the predicted systems
 * @param entities what every client predicts, beside its own
 * @param linear the fields that are blended, but for {@code angles}
 */
public record PredictionPlan(
    List<String> systems,
    List<Query> entities,
    List<Field> linear,
    List<Field> angles,
    List<Field> teleports,
    double snapDistance,
    Duration delay,
    Duration smoothing,
    Duration lagLimit,
    @Nullable LagCompensator compensator,
    List<Field> verdicts) {
  /** The whole declaration, whatever order it was made in. The two ends compare its digest. */
  @Override
  public String toString() {
    return Stream.of(systems, entities, linear, angles, teleports, verdicts)
            .map(list -> list.stream().map(Object::toString).sorted().distinct().toList())
            .toList()
        + " "
        + List.of(snapDistance, delay, smoothing, lagLimit);
  }

  /** The fewest states that a server must retain. */
  public int historyTicks(int ticksPerSecond) {
    return lagLimitTicks(ticksPerSecond) + 2;
  }

  public int lagLimitTicks(int ticksPerSecond) {
    return (int) Math.ceil(ticks(lagLimit, ticksPerSecond));
  }

  public static double ticks(Duration span, int ticksPerSecond) {
    return (double) span.toNanos() * ticksPerSecond / 1e9;
  }
}
