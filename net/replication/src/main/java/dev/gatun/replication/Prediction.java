package dev.gatun.replication;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.blend.PredictionPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a replicated game's clients run ahead of the server, and how they show the rest. A server
 * refuses a client whose declaration differs. Immutable, so any thread may use it.
 */
public final class Prediction {
  /** The longest delay, smoothing and lag compensation. */
  public static final Duration MAX_SPAN = Duration.ofSeconds(1);

  final PredictionPlan plan;

  private Prediction(PredictionPlan plan) {
    this.plan = plan;
  }

  /** Begins a declaration that predicts and interpolates nothing. */
  public static Builder builder() {
    return new Builder();
  }

  /** Gathers a declaration, on one thread. Methods that take lists add to their earlier calls. */
  public static final class Builder {
    private final List<String> systems = new ArrayList<>();
    private final List<Query> entities = new ArrayList<>();
    private final List<Field> linear = new ArrayList<>();
    private final List<Field> angles = new ArrayList<>();
    private final List<Field> teleports = new ArrayList<>();
    private double snapDistance = 10;
    private Duration delay = Duration.ofMillis(50);
    private Duration smoothing = Duration.ofMillis(100);
    private Duration lagLimit = Duration.ZERO;
    private List<Field> verdicts = List.of();
    private @Nullable LagCompensator compensator;

    private Builder() {}

    /**
     * Marks systems of the game as predicted: clients run them too, in the game's order, and a
     * chunk system only on the predicted entities. All that they read must be replicated.
     */
    public Builder systems(SystemSpec... predicted) {
      List.of(predicted).forEach(system -> systems.add(system.name()));
      return this;
    }

    /**
     * Has every player predict these entities, such as lifts, beside its own. What predicted
     * systems read of them must be sent to everyone, unquantised.
     */
    public Builder sharedEntities(Query predicted) {
      entities.add(Objects.requireNonNull(predicted, "predicted"));
      return this;
    }

    /**
     * Blends these fields between snapshots, and smooths their corrections. Every other field
     * changes at once. The fields x, y, z and w of a unit quaternion are blended as one rotation.
     */
    public Builder interpolates(Field... fields) {
      linear.addAll(blendable(fields));
      return this;
    }

    /** The same for angles in radians, which take the shorter way round. */
    public Builder interpolatesAngles(Field... radians) {
      angles.addAll(blendable(radians));
      return this;
    }

    /** Neither blends nor smooths an entity across a change of this field, such as a life count. */
    public Builder teleportsWhen(Field changes) {
      teleports.add(ofEntity(changes));
      return this;
    }

    /**
     * Neither blends nor smooths a field across a larger change than this in a tick. The default is
     * 10.
     */
    public Builder snapBeyond(double distance) {
      snapDistance = Ranges.notNegative("The snap distance", distance);
      return this;
    }

    /**
     * Sets how far behind the newest snapshot remote entities are shown. The default is 50 ms. A
     * client whose snapshots keep coming later than that stays as far behind as they need.
     */
    public Builder interpolationDelay(Duration delay) {
      this.delay = Ranges.require("The delay", delay, Duration.ZERO, MAX_SPAN);
      return this;
    }

    /** Sets the time in which the picture makes up 95% of a correction. The default is 100 ms. */
    public Builder smoothing(Duration time) {
      smoothing = Ranges.require("The smoothing", time, Duration.ZERO, MAX_SPAN);
      return this;
    }

    /**
     * Has every command judged against what its player saw.
     *
     * @param limit the furthest that the server looks back; an earlier moment is moved up to it
     * @param verdicts the fields of the command that the compensator fills, and no client can set
     */
    public Builder compensatesLag(Duration limit, LagCompensator compensator, Field... verdicts) {
      if (verdicts.length == 0) {
        throw new IllegalArgumentException(
            "Lag compensation reaches systems only through the command. Name the fields that it fills.");
      }
      for (Field field : verdicts) {
        if (!(field.owner() instanceof CommandType)) {
          throw new IllegalArgumentException(
              field + " cannot hold a verdict. Add a field to the command's record.");
        }
      }
      lagLimit = Ranges.require("The limit of lag compensation", limit, Duration.ZERO, MAX_SPAN);
      this.compensator = Objects.requireNonNull(compensator, "compensator");
      this.verdicts = List.of(verdicts);
      return this;
    }

    /** Completes the declaration. */
    public Prediction build() {
      return new Prediction(
          new PredictionPlan(
              List.copyOf(systems),
              List.copyOf(entities),
              List.copyOf(linear),
              List.copyOf(angles),
              List.copyOf(teleports),
              snapDistance,
              delay,
              smoothing,
              lagLimit,
              compensator,
              verdicts));
    }

    private List<Field> blendable(Field... fields) {
      for (Field field : fields) {
        // Throws for a field that holds no fractions.
        var _ = Numbers.floats().toDouble(ofEntity(field), 0);
        if (linear.contains(field) || angles.contains(field)) {
          throw new IllegalArgumentException(field + " is interpolated twice. Name it once.");
        }
      }
      return List.of(fields);
    }

    private static Field ofEntity(Field field) {
      if (!(field.owner() instanceof Component<?> component)
          || component.isSingleton()
          || field.role() == Field.Role.ITEM) {
        throw new IllegalArgumentException(
            field + " is no single value of an entity. Name a field of an entity's component.");
      }
      return field;
    }
  }
}
