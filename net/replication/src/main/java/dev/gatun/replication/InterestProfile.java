package dev.gatun.replication;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec.ProfileSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Which kinds with a position a client watches, and how far. Immutable, so {@link #watches} returns
 * a changed copy.
 */
public final class InterestProfile {
  final ProfileSpec spec;

  private InterestProfile(String name, Map<String, Double> radii) {
    spec = new ProfileSpec(name, radii);
  }

  /** A profile that watches nothing yet. */
  public static InterestProfile named(String name) {
    return new InterestProfile(Objects.requireNonNull(name, "name"), Map.of());
  }

  /**
   * Watches a kind: every entity within {@code radius} of an observer is sent. Interest goes by
   * whole cells, so some are sent from up to about two cells further away.
   */
  public InterestProfile watches(EntityKind kind, double radius) {
    if (!(kind.spec.place() instanceof KindSpec.Place.At)) {
      throw new IllegalArgumentException(
          "The kind "
              + kind
              + " has no position, so no radius applies. Leave it out of the profile, or call at(x, y).");
    }
    Ranges.notNegative("A radius", radius);
    Map<String, Double> more = new HashMap<>(spec.radii());
    more.put(kind.spec.name(), radius);
    return new InterestProfile(spec.name(), Map.copyOf(more));
  }

  @Override
  public String toString() {
    return "\"" + spec.name() + "\"";
  }
}
