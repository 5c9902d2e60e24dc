package dev.gatun.replication.plan;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.replication.Audience;
import dev.gatun.replication.Detection;
import dev.gatun.replication.EntityKind;
import dev.gatun.replication.Replication;
import dev.gatun.replication.blend.PredictionPlan;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a {@link Replication} says. */
public record ReplicationSpec(
    @Nullable Area area,
    List<KindSpec> kinds,
    List<GroupSpec> singletons,
    List<Event> events,
    List<ProfileSpec> profiles,
    Detection detection,
    PredictionPlan prediction) {
  /** The most kinds, and the most types of event. */
  public static final int MAX_KINDS = 1024;

  /** A replicated type of event. */
  public record Event(EventType<?> type, Audience audience, boolean atTarget) {
    public Event {
      Objects.requireNonNull(audience, "audience");
    }
  }

  /** A profile: the radius for each kind's name. */
  public record ProfileSpec(String name, Map<String, Double> radii) {}

  public ReplicationSpec {
    refuseIf(
        Math.max(kinds.size(), events.size()) > MAX_KINDS,
        "A game has at most " + MAX_KINDS + " kinds, and as many replicated events. Join some");
    kinds.forEach(KindSpec::check);
    kinds.forEach(kind -> kind.checkOwner(kinds));
    if (kinds.stream().anyMatch(KindSpec::goesByTeam)
        || events.stream().anyMatch(event -> event.audience() == Audience.TEAM)) {
      kinds.forEach(KindSpec::checkTeam);
    }
    List<String> names = kinds.stream().map(KindSpec::name).toList();
    requireDistinct("The kind", names);
    requireReachable(kinds);
    requireDistinct("The profile", profiles.stream().map(ProfileSpec::name).toList());
    requireDistinct("The event", events.stream().map(Event::type).toList());
    requireDistinct(
        "The singleton's field",
        singletons.stream().flatMap(group -> group.fields().stream()).toList());
    refuseIf(
        kinds.stream().anyMatch(kind -> kind.place() instanceof KindSpec.Place.At)
            && (area == null || profiles.isEmpty()),
        "Kinds with a position need a grid and a view radius. Call area and profiles");
    for (ProfileSpec profile : profiles) {
      for (String kind : profile.radii().keySet()) {
        refuseIf(
            !names.contains(kind),
            "The profile \""
                + profile.name()
                + "\" watches the undeclared kind \""
                + kind
                + "\". Pass it to kinds");
      }
    }
    refuseIf(
        singletons.size() > EntityKind.MAX_GROUPS,
        "Singletons have at most " + EntityKind.MAX_GROUPS + " groups. Join some");
    for (GroupSpec group : singletons) {
      refuseIf(
          !group.components().stream().allMatch(Component::isSingleton)
              || group.audience() != Audience.EVERYONE
              || group.maxError() > 0,
          group
              + " must be fields of singletons, for everyone, and no motion. Put anything else on an entity");
    }
    for (Event event : events) {
      refuseIf(
          event.type().equals(EventType.SPAWNED) || event.type().equals(EventType.DESTROYED),
          "A client raises "
              + event.type()
              + " itself, as entities come into its view and go. Emit an event of your own");
    }
  }

  /** Whether any client could be sent entities of the kind. */
  public boolean isWatched(KindSpec kind) {
    return !(kind.place() instanceof KindSpec.Place.At)
        || kind.observes()
        || profiles.stream().anyMatch(profile -> profile.radii().containsKey(kind.name()));
  }

  /** Whether every client sees every replicated entity. */
  public boolean showsAllToAll() {
    for (int i = 0; i < kinds.size(); i++) {
      if (!(kinds.get(i).place() instanceof KindSpec.Place.Everywhere)
          || kinds.get(i).canBeHidden()) {
        return false;
      }
    }
    return true;
  }

  /** A kind that gets no entity would keep none of its secrets. */
  private static void requireReachable(List<KindSpec> kinds) {
    for (int i = 0; i < kinds.size(); i++) {
      Query members = kinds.get(i).members();
      for (KindSpec earlier : kinds.subList(0, i)) {
        refuseIf(
            members.requiredTerms().containsAll(earlier.members().requiredTerms())
                && members.excludedTerms().containsAll(earlier.members().excludedTerms()),
            "The kind "
                + kinds.get(i)
                + " would have no entity, since "
                + earlier
                + " matches them all first. Declare the narrower kind first");
      }
    }
  }

  private static void requireDistinct(String what, List<?> all) {
    Set<Object> seen = new HashSet<>();
    all.forEach(
        each ->
            refuseIf(!seen.add(each), what + " " + each + " is declared twice. Declare it once"));
  }

  static void refuseIf(boolean wrong, String reason) {
    if (wrong) {
      throw new IllegalArgumentException(reason + ".");
    }
  }
}
