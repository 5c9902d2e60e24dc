package dev.gatun.replication.plan;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.replication.Audience;
import dev.gatun.replication.Detection;
import dev.gatun.replication.EntityKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@link EntityKind}'s declarations. */
public record KindSpec(
    String name,
    Query members,
    Place place,
    @Nullable IntField owner,
    @Nullable IntField team,
    @Nullable IntField hiddenFrom,
    boolean observes,
    boolean passesWithSeat,
    double priority,
    List<GroupSpec> groups) {

  /** Who sees an entity, apart from its owner. */
  public sealed interface Place {
    record Private() implements Place {}

    record Everywhere() implements Place {}

    record At(Field x, Field y) implements Place {}

    record Following(EntityField leader) implements Place {}
  }

  /** A kind with no owner, team or hiding. */
  public static KindSpec of(String name, Query members, Place place, List<GroupSpec> groups) {
    return new KindSpec(name, members, place, null, null, null, false, false, 1, groups);
  }

  /** Whether an entity's owner is sent the field. */
  public boolean sends(Field field) {
    return groups.stream().anyMatch(group -> group.covers(field));
  }

  /** Whether an entity of this kind can have an owner. */
  public boolean mayBeOwned() {
    return owner != null || follows();
  }

  /**
   * The fields whose writes push an entity. Under explicit detection those are only positions, and
   * the fields that decide who sees it.
   */
  public List<Field> pushingFields(Detection detection) {
    List<Field> fields = new ArrayList<>();
    switch (place) {
      case Place.At at -> fields.addAll(List.of(at.x(), at.y()));
      case Place.Following following -> fields.add(following.leader());
      case Place.Private _, Place.Everywhere _ -> {}
    }
    Stream.of(owner, team, hiddenFrom).filter(Objects::nonNull).forEach(fields::add);
    groups.stream()
        .filter(group -> detection == Detection.TRACKED || group.maxError() > 0)
        .forEach(group -> fields.addAll(group.fields()));
    return fields.stream().distinct().toList();
  }

  /** Whether a replica of this kind can have all that a query requires. */
  public boolean mayMatch(Query query) {
    return query.requiredTerms().stream().allMatch(this::mayHave);
  }

  public boolean mayHave(Component<?> component) {
    return members.requiredTerms().contains(component)
        || groups.stream().anyMatch(group -> group.components().contains(component));
  }

  /** Whether some who are near an entity may get less of it than its owner, given all kinds. */
  public boolean hasSecrets(List<KindSpec> all) {
    return canBeHidden()
        || (follows() && all.stream().anyMatch(KindSpec::canBeHidden))
        || groups.stream().anyMatch(group -> group.audience() != Audience.EVERYONE);
  }

  boolean canBeHidden() {
    return hiddenFrom != null || place instanceof Place.Private;
  }

  /** An owner that was never set must not be given secrets. */
  void checkOwner(List<KindSpec> all) {
    boolean mayLeadSecrets =
        all.stream().anyMatch(kind -> kind.follows() && kind.owner == null && kind.hasSecrets(all));
    refuseIf(
        owner != null && !(owner instanceof PlayerField) && (hasSecrets(all) || mayLeadSecrets),
        (hasSecrets(all)
                ? place instanceof Place.Private
                    ? "goes only to its owner"
                    : "has private groups or can be hidden"
                : "may lead followers that have secrets")
            + ", and its owner "
            + owner
            + " starts as 0, so player 0 would get the secrets of each entity whose owner was never set. Mark that field @PlayerNumber, which starts as nobody, and set it for player 0 too");
  }

  /** Whether the kind has a place of its own, which a {@link Parent} can override. */
  public boolean mayFollowParent() {
    return (place instanceof Place.At || place instanceof Place.Everywhere)
        && !members.excludedTerms().contains(Parent.TYPE);
  }

  /** The same check as {@link #checkOwner}, for a game that has parents. */
  void checkOwnerOfChildren(List<KindSpec> all) {
    refuseIf(
        mayFollowParent()
            && owner != null
            && !(owner instanceof PlayerField)
            && all.stream().anyMatch(KindSpec::canBeHidden),
        "can be hidden along with a parent, and its owner "
            + owner
            + " starts as 0, so player 0 would see each such entity whose owner was never set. Mark that field @PlayerNumber, or add none(Parent.TYPE) to the kind's query");
  }

  /** A team that was never set must not be given secrets, nor make its owner one of team 0. */
  void checkTeam() {
    refuseIf(
        team != null && !(team instanceof PlayerField),
        "has the team "
            + team
            + ", which starts as 0, so an entity whose team was never set would share that team's secrets. Mark that field @TeamNumber, which starts as no team, and set it for team 0 too");
  }

  /** Whether what a client gets of this kind depends on the client's team. */
  boolean goesByTeam() {
    return hiddenFrom != null
        || groups.stream().anyMatch(group -> group.audience() == Audience.TEAM);
  }

  public boolean follows() {
    return place instanceof Place.Following;
  }

  void check() {
    refuseIf(
        observes && (owner == null || !(place instanceof Place.At)),
        "observes, which needs a position and an owner. Call at and ownedBy");
    refuseIf(
        place instanceof Place.Private && owner == null,
        "would be sent to nobody. Call at, follows, everywhere or ownedBy");
    refuseIf(
        groups.size() > EntityKind.MAX_GROUPS,
        "has over " + EntityKind.MAX_GROUPS + " groups. Join those that change together");
    Set<Field> seen = new HashSet<>();
    for (GroupSpec group : groups) {
      for (Field field : group.fields()) {
        refuseIf(!seen.add(field), "sends " + field + " twice. Keep it in one group");
      }
      refuseIf(
          group.components().stream().anyMatch(Component::isSingleton),
          "sends the singleton " + group + ". Pass that group to singletons");
      refuseIf(
          (group.components().size() > 1 || group.maxError() > 0)
              && !members.requiredTerms().containsAll(group.components()),
          "sends "
              + group
              + ", which spans components or is motion, so every member must have it. Add "
              + group.components()
              + " to Query.all");
      refuseIf(
          group.audience() == Audience.OWNER && !mayBeOwned(),
          "sends " + group + " to an owner that it does not have. Call ownedBy");
      refuseIf(
          group.audience() == Audience.TEAM && team == null && !follows(),
          "sends " + group + " to a team that it does not have. Call team");
    }
  }

  private void refuseIf(boolean wrong, String reason) {
    ReplicationSpec.refuseIf(wrong, "The kind " + this + " " + reason);
  }

  @Override
  public String toString() {
    return "\"" + name + "\"";
  }
}
