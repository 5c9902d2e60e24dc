package dev.gatun.host.load;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.replication.EntityKind;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the declarations say of one entity, worked out from a world alone. */
record AuditedEntity(
    long entity,
    KindSpec kind,
    @Nullable KindSpec placedAs,
    double x,
    double y,
    int owner,
    int team,
    int hiddenFrom) {
  private static final int MAX_CHAIN = 64;

  /** The subject of a handle, or null if that is dead or not replicated. */
  static @Nullable AuditedEntity of(ReplicationSpec declared, WorldView world, long entity) {
    return of(declared, world, entity, 0);
  }

  private static @Nullable AuditedEntity of(
      ReplicationSpec declared, WorldView world, long entity, int depth) {
    KindSpec kind = world.isAlive(entity) ? kindOf(declared, world, entity) : null;
    if (kind == null || !declared.isWatched(kind)) {
      return null;
    }
    AuditedEntity leader =
        kind.place() instanceof KindSpec.Place.Following following && depth < MAX_CHAIN
            ? of(declared, world, world.get(entity, following.leader()), depth + 1)
            : null;
    int owner =
        kind.owner() != null ? world.get(entity, kind.owner()) : leader != null ? leader.owner : -1;
    int team =
        kind.team() != null ? world.get(entity, kind.team()) : leader != null ? leader.team : -1;
    team = team >= 0 && team < EntityKind.MAX_TEAMS ? team : -1;
    int hidden = kind.hiddenFrom() != null ? world.get(entity, kind.hiddenFrom()) : 0;
    long above =
        kind.mayFollowParent() && world.components().contains(Parent.TYPE)
            ? Parent.of(world, entity)
            : Entity.NONE;
    while (above != Entity.NONE && !replicates(declared, world, above)) {
      above = Parent.of(world, above);
    }
    if (above != Entity.NONE) {
      AuditedEntity parent = depth < MAX_CHAIN ? of(declared, world, above, depth + 1) : null;
      if (kind.place() instanceof KindSpec.Place.At && !kind.observes()) {
        if (parent == null) {
          return new AuditedEntity(entity, kind, null, 0, 0, owner, team, hidden);
        }
        leader = parent;
      } else {
        hidden |= parent == null || parent.placedAs == null ? -1 : parent.hiddenFrom;
      }
    }
    if (leader != null) {
      return new AuditedEntity(
          entity,
          kind,
          leader.placedAs,
          leader.x,
          leader.y,
          owner,
          team,
          hidden | leader.hiddenFrom);
    }
    if (kind.place() instanceof KindSpec.Place.At at) {

      double x = world.numbers().valueOf(at.x(), world.bits(entity, at.x()));
      double y = world.numbers().valueOf(at.y(), world.bits(entity, at.y()));
      return new AuditedEntity(entity, kind, kind, x, y, owner, team, hidden);
    }
    return new AuditedEntity(
        entity,
        kind,
        kind.place() instanceof KindSpec.Place.Everywhere ? kind : null,
        0,
        0,
        owner,
        team,
        hidden);
  }

  private static boolean replicates(ReplicationSpec declared, WorldView world, long entity) {
    KindSpec kind = kindOf(declared, world, entity);
    return kind != null && declared.isWatched(kind);
  }

  private static @Nullable KindSpec kindOf(ReplicationSpec declared, WorldView world, long entity) {
    for (KindSpec kind : declared.kinds()) {
      if (countHeld(world, entity, kind.members().requiredTerms())
              == kind.members().requiredTerms().size()
          && countHeld(world, entity, kind.members().excludedTerms()) == 0) {
        return kind;
      }
    }
    return null;
  }

  static int countHeld(WorldView world, long entity, List<Component<?>> components) {
    int count = 0;
    for (int i = 0; i < components.size(); i++) {
      count += world.has(entity, components.get(i)) ? 1 : 0;
    }
    return count;
  }

  boolean isHiddenFrom(int viewersTeam) {
    return viewersTeam < 0 ? hiddenFrom != 0 : (hiddenFrom & 1 << viewersTeam) != 0;
  }

  boolean hasPosition() {
    return placedAs != null && placedAs.place() instanceof KindSpec.Place.At;
  }
}
