package dev.gatun.replication;

import dev.gatun.ecs.schema.EventType;
import dev.gatun.replication.plan.Area;
import dev.gatun.replication.plan.GroupSpec;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec;
import dev.gatun.rollback.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a game's server sends to whom. It is apart from the game's rules, and the same on the server
 * and its clients. Immutable.
 */
public final class Replication {
  /**
   * Gives one game's replication. Hosts find it through {@link ServiceLoader}, and call it on one
   * thread.
   */
  public interface Provider {
    /** The {@link Game#name} of the game. */
    String game();

    /** What that game replicates. */
    Replication replication();
  }

  final ReplicationSpec declared;
  final Prediction prediction;

  private Replication(ReplicationSpec declared, Prediction prediction) {
    this.declared = declared;
    this.prediction = prediction;
  }

  /**
   * For the engine only.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public ReplicationSpec declared() {
    return declared;
  }

  /** Begins to declare a game's replication. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Gathers the declarations, on one thread. Methods that take lists add to their earlier calls.
   */
  public static final class Builder {
    private final List<KindSpec> kinds = new ArrayList<>();
    private final List<GroupSpec> singletons = new ArrayList<>();
    private final List<ReplicationSpec.Event> events = new ArrayList<>();
    private final List<ReplicationSpec.ProfileSpec> profiles = new ArrayList<>();
    private @Nullable Area area;
    private Detection detection = Detection.TRACKED;
    private Prediction prediction = Prediction.builder().build();

    private Builder() {}

    /**
     * Sets the rectangle that positions lie in, and its square cells. A sixth of the usual radius
     * is a good size. What is outside it is still seen only from nearby, but costs a test for each
     * client near the edge.
     */
    public Builder area(double minX, double minY, double maxX, double maxY, double cellSize) {
      area = Area.of(minX, minY, maxX, maxY, cellSize);
      return this;
    }

    /**
     * Adds kinds. An entity is of the first that it matches, and one that matches none is never
     * sent.
     */
    public Builder kinds(EntityKind... more) {
      Stream.of(more).forEach(kind -> kinds.add(kind.spec));
      return this;
    }

    /** Adds groups of singletons' fields, which go to every client. */
    public Builder singletons(FieldGroup... groups) {
      Stream.of(groups).forEach(group -> singletons.add(group.spec));
      return this;
    }

    /**
     * Sends events of this type to the audience of their source. One whose source is none or not
     * replicated goes by its target, and one with neither to every client if it is for {@link
     * Audience#EVERYONE}.
     */
    public Builder event(EventType<?> type, Audience audience) {
      events.add(new ReplicationSpec.Event(type, audience, false));
      return this;
    }

    /** The same, going first by the target: a hit reaches its victim, wherever it came from. */
    public Builder eventAtTarget(EventType<?> type, Audience audience) {
      events.add(new ReplicationSpec.Event(type, audience, true));
      return this;
    }

    /**
     * Adds profiles. Every client starts with the first. A kind with a position that none watches
     * costs nothing.
     */
    public Builder profiles(InterestProfile... more) {
      Stream.of(more).forEach(each -> profiles.add(each.spec));
      return this;
    }

    /** Sets how the server finds changes. The default is {@link Detection#TRACKED}. */
    public Builder detection(Detection detection) {
      this.detection = Objects.requireNonNull(detection, "detection");
      return this;
    }

    /** Says what clients predict and interpolate. */
    public Builder prediction(Prediction prediction) {
      this.prediction = Objects.requireNonNull(prediction, "prediction");
      return this;
    }

    /**
     * Completes the declaration.
     *
     * @throws IllegalArgumentException if its parts do not fit together
     */
    public Replication build() {
      return new Replication(
          new ReplicationSpec(
              area,
              List.copyOf(kinds),
              List.copyOf(singletons),
              List.copyOf(events),
              List.copyOf(profiles),
              detection,
              prediction.plan),
          prediction);
    }
  }
}
