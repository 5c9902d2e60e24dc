package dev.gatun.replication;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.TeamNumber;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.replication.plan.GroupSpec;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.Quantisation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The archetypes that match a query, and how their entities replicate. Immutable, so each method
 * returns a changed copy.
 *
 * <p>An entity's owner always sees it. Who else does is set by one of {@link #at}, {@link #follows}
 * and {@link #everywhere}; with none of them, nobody. The fields that these methods name belong to
 * components that the query requires, and are sent only if a group has them too.
 */
public final class EntityKind {
  /** The most groups of one kind. */
  public static final int MAX_GROUPS = 32;

  /** Teams are numbered from 0 up to but not including this. */
  public static final int MAX_TEAMS = 32;

  private static final double MAX_PRIORITY = 1000;

  final KindSpec spec;

  private EntityKind(KindSpec spec) {
    this.spec = spec;
  }

  /**
   * The entities that match. Their replicas have the components that the query requires, and those
   * of the groups that they are sent.
   */
  public static EntityKind named(String name, Query members) {
    Objects.requireNonNull(name, "name");
    if (Stream.concat(members.requiredTerms().stream(), members.excludedTerms().stream())
        .anyMatch(term -> term.tier() == Tier.COLD)) {
      throw new IllegalArgumentException(
          "The kind \""
              + name
              + "\" is a set of archetypes, so its query cannot test a cold component. Send that one in a group instead.");
    }
    return new EntityKind(KindSpec.of(name, members, new KindSpec.Place.Private(), List.of()));
  }

  /** Shows the entities to observers near these two coordinates of the {@code area}. */
  public EntityKind at(Field x, Field y) {
    return placed(
        new KindSpec.Place.At(
            Quantisation.requireNumber(required(x)), Quantisation.requireNumber(required(y))));
  }

  /**
   * Shows each entity to those who see the one that this field names, as an item follows its
   * bearer. It also has that one's owner and team, unless the kind declares its own.
   */
  public EntityKind follows(EntityField leader) {
    return placed(new KindSpec.Place.Following(required(leader)));
  }

  /** Shows the entities to every client, wherever it looks. */
  public EntityKind everywhere() {
    return placed(new KindSpec.Place.Everywhere());
  }

  private EntityKind placed(KindSpec.Place place) {
    if (!(spec.place() instanceof KindSpec.Place.Private)) {
      throw new IllegalArgumentException(
          "The kind "
              + this
              + " has a place already. Call only one of at, follows and everywhere.");
    }
    return with(draft -> draft.place = place);
  }

  /**
   * Names the field that holds the owning player. With a value that is no player's, nobody owns it.
   * A kind that has private groups or can be hidden needs a {@link PlayerField}, which starts as
   * nobody.
   */
  public EntityKind ownedBy(IntField player) {
    return with(draft -> draft.owner = required(player));
  }

  /**
   * Names the field that holds the entity's team. With a value outside 0 to 31, it has none. If
   * anything is sent or hidden by team, it must be a {@link TeamNumber}.
   */
  public EntityKind team(IntField team) {
    return with(draft -> draft.team = required(team));
  }

  /**
   * Names a field in which bit N hides the entity from team N. While any bit is set, it is also
   * hidden from clients that have no team.
   */
  public EntityKind hiddenFrom(IntField teams) {
    return with(draft -> draft.hiddenFrom = required(teams));
  }

  /** Makes each entity a viewpoint of its owner, who also takes its team. */
  public EntityKind observes() {
    return with(draft -> draft.observes = true);
  }

  /**
   * Lets a newcomer own what the last player in its seat left of this kind, secrets included. By
   * default, a newcomer sees such an entity only as others do, if the kind has private groups or
   * can be hidden.
   */
  public EntityKind passesWithSeat() {
    return with(draft -> draft.passesWithSeat = true);
  }

  /**
   * Sets how much the entities matter to a client that is over its budget. Of two that are equally
   * far, one with twice the priority waits half as long. The default is 1.
   */
  public EntityKind priority(double priority) {
    Ranges.require("A priority", priority, 1 / MAX_PRIORITY, MAX_PRIORITY);
    return with(draft -> draft.priority = priority);
  }

  /**
   * Adds groups. One whose component the query does not require is sent for the entities that have
   * it.
   */
  public EntityKind sends(FieldGroup... groups) {
    return with(draft -> Stream.of(groups).forEach(group -> draft.groups.add(group.spec)));
  }

  /** A copy of the declarations, while one of them is changed. */
  private final class Draft {
    KindSpec.Place place = spec.place();
    @Nullable IntField owner = spec.owner();
    @Nullable IntField team = spec.team();
    @Nullable IntField hiddenFrom = spec.hiddenFrom();
    boolean observes = spec.observes();
    boolean passesWithSeat = spec.passesWithSeat();
    double priority = spec.priority();
    final List<GroupSpec> groups = new ArrayList<>(spec.groups());

    KindSpec build() {
      return new KindSpec(
          spec.name(),
          spec.members(),
          place,
          owner,
          team,
          hiddenFrom,
          observes,
          passesWithSeat,
          priority,
          List.copyOf(groups));
    }
  }

  private EntityKind with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new EntityKind(draft.build());
  }

  private <F extends Field> F required(F field) {
    if (field.role() == Field.Role.ITEM
        || !spec.members().requiredTerms().contains(field.owner())) {
      throw new IllegalArgumentException(
          "Not every entity of the kind "
              + this
              + " has one "
              + field
              + ". Name a plain field, and add its component to Query.all.");
    }
    return field;
  }

  @Override
  public String toString() {
    return spec.toString();
  }
}
