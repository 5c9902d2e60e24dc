package dev.gatun.host.load;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.replication.Audience;
import dev.gatun.replication.Replication;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.MirroredEntity;
import dev.gatun.replication.plan.Area;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.GroupSpec;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.ReplicationSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares clients with one state of their server. It finds a wrong value, an entity or a group
 * that a client should not have, and one that it should. After a partial snapshot, what a client
 * does not own may be missing or out of date. It allocates freely.
 */
public final class ViewAudit {
  /** In place of a team: whichever the player's observers are in. */
  public static final int OBSERVERS_TEAM = -2;

  /**
   * How many cells beyond its radius an entity may still be held: a diagonal, and the hysteresis.
   */
  private static final double SPARE_CELLS = 2.02;

  private static final int CELLS_PER_BLOCK = 4;

  /** What the host has set for a client. */
  public record ClientSettings(int player, int profile, int team, List<Double> viewpoints) {
    public static ClientSettings of(int player) {
      return new ClientSettings(player, 0, OBSERVERS_TEAM, List.of());
    }
  }

  record Point(double x, double y) {}

  /** A team of {@link #OBSERVERS_TEAM} is unknown: the player's observers are none, or disagree. */
  record Observer(
      int player, int team, List<Point> points, Map<String, Double> radii, double spare) {
    /** False only for an entity that the client must not hold. */
    boolean mayKnow(AuditedEntity subject) {
      return owns(subject)
          || (reaches(subject, spare) && (team == OBSERVERS_TEAM || !subject.isHiddenFrom(team)));
    }

    boolean owns(AuditedEntity subject) {
      return player >= 0 && subject.owner() == player;
    }

    boolean reaches(AuditedEntity subject, double spare) {
      KindSpec placedAs = subject.placedAs();
      Double radius = placedAs == null ? null : radii.get(placedAs.name());
      for (int i = 0; radius != null && i < points.size(); i++) {
        double dx = points.get(i).x - subject.x();
        double dy = points.get(i).y - subject.y();
        if (dx * dx + dy * dy <= (radius + spare) * (radius + spare)) {
          return true;
        }
      }
      return placedAs != null && !subject.hasPosition();
    }
  }

  private final ReplicationSpec declared;
  private final WorldView world;
  private final ValueCheck values;
  private final Area area;
  private final Map<Long, List<AuditedEntity>> byBlock = new HashMap<>();
  private final Map<Integer, List<AuditedEntity>> byOwner = new HashMap<>();
  private final List<AuditedEntity> everywhere = new ArrayList<>();

  /**
   * An audit of every replicated entity of the state, which must last as long as the audit is used.
   */
  public ViewAudit(Replication replication, WorldView world) {
    this(replication, world, _ -> true);
  }

  /** The same, except that an entity that fails the test is never reported as missing. */
  public ViewAudit(Replication replication, WorldView world, LongPredicate worthLookingFor) {
    declared = replication.declared();
    this.world = world;
    values = new ValueCheck(world);
    area = Objects.requireNonNullElse(declared.area(), new Area(0, 0, 1, 1, 1));
    world.forEach(
        Query.all(),
        entity -> {
          AuditedEntity subject =
              worthLookingFor.test(entity) ? AuditedEntity.of(declared, world, entity) : null;
          if (subject != null) {
            index(subject);
          }
        });
  }

  private void index(AuditedEntity subject) {
    if (subject.owner() >= 0) {
      byOwner.computeIfAbsent(subject.owner(), _ -> new ArrayList<>()).add(subject);
    }
    if (subject.hasPosition()) {
      byBlock
          .computeIfAbsent(
              key(block(subject.x() - area.minX()), block(subject.y() - area.minY())),
              _ -> new ArrayList<>())
          .add(subject);
    } else if (subject.placedAs() != null) {
      everywhere.add(subject);
    }
  }

  private int block(double coordinate) {
    return (int)
        Math.clamp(
            coordinate / area.cellSize() / CELLS_PER_BLOCK,
            0,
            Math.max(area.columns(), area.rows()));
  }

  private static long key(int column, int row) {
    return (long) row * Area.MAX_CELLS + 31L * row + column;
  }

  /** What is wrong with a player's client that the host has set nothing for, a sentence each. */
  public List<String> mismatches(Mirror mirror, int player) {
    return mismatches(mirror, ClientSettings.of(player));
  }

  /** What is wrong with a client whose mirror shows this audit's state, a sentence each. */
  public List<String> mismatches(Mirror mirror, ClientSettings settings) {
    if (mirror.isWithdrawal()) {
      // It has what was right for this state, less what a later one hid.
      return List.of();
    }
    List<Integer> teams = observersTeams(settings.player);
    if (settings.team == OBSERVERS_TEAM && teams.size() > 1) {
      // It stayed in one of those, or is in none. One state does not say which.
      return Stream.concat(teams.stream(), Stream.of(-1))
          .map(
              team ->
                  new ClientSettings(settings.player, settings.profile, team, settings.viewpoints))
          .map(inTeam -> mismatches(mirror, inTeam))
          .min(Comparator.comparingInt(List::size))
          .orElseThrow();
    }
    Observer sight = sight(settings);
    List<String> found = new ArrayList<>();
    for (int i = 0; i < mirror.size(); i++) {
      String wrong = fault(mirror, mirror.entity(i), sight);
      if (wrong != null) {
        found.add("entity " + Entity.toString(mirror.entity(i).serverHandle()) + ": " + wrong);
      }
    }
    for (GroupLayout group : mirror.singletons().encoding().groups) {
      Optional.ofNullable(values.difference(Entity.NONE, mirror, mirror.singletons(), group))
          .ifPresent(found::add);
    }
    Consumer<AuditedEntity> expect =
        subject -> {
          boolean due =
              sight.owns(subject)
                  || (!mirror.isPartial()
                      && sight.reaches(subject, 0)
                      && !subject.isHiddenFrom(sight.team));
          if (due && mirror.find(world.networkId(subject.entity())) == null) {
            found.add(
                "entity " + Entity.toString(subject.entity()) + ": it is in sight, but missing");
          }
        };
    everywhere.forEach(expect);
    byOwner.getOrDefault(sight.player, List.of()).forEach(expect);
    double radius = sight.radii.values().stream().max(Double::compare).orElse(0.0);
    for (Point point : sight.points) {
      for (int row = block(point.y - area.minY() - radius);
          row <= block(point.y - area.minY() + radius);
          row++) {
        for (int column = block(point.x - area.minX() - radius);
            column <= block(point.x - area.minX() + radius);
            column++) {
          byBlock.getOrDefault(key(column, row), List.of()).forEach(expect);
        }
      }
    }
    return found.stream().distinct().toList();
  }

  /** A player's client that the host has set nothing for, and that was last in that team. */
  Observer observer(int player, int lastTeam) {
    Observer now = sight(ClientSettings.of(player));
    if (now.team != OBSERVERS_TEAM) {
      return now;
    }
    List<Integer> teams = observersTeams(player);
    int team = teams.isEmpty() || teams.contains(lastTeam) ? lastTeam : -1;
    return sight(new ClientSettings(player, 0, team, List.of()));
  }

  private List<AuditedEntity> observers(int player) {
    return byOwner.getOrDefault(player, List.of()).stream()
        .filter(subject -> subject.kind().observes())
        .toList();
  }

  /** The teams that a player's observers are in. It has -1 only if that is all of theirs. */
  private List<Integer> observersTeams(int player) {
    List<Integer> teams =
        observers(player).stream()
            .filter(observer -> observer.kind().team() != null)
            .map(AuditedEntity::team)
            .distinct()
            .toList();
    return teams.size() == 1 ? teams : teams.stream().filter(team -> team >= 0).toList();
  }

  private Observer sight(ClientSettings settings) {
    List<Point> points = new ArrayList<>();
    observers(settings.player)
        .forEach(observer -> points.add(new Point(observer.x(), observer.y())));
    for (int i = 0; i < settings.viewpoints.size(); i += 2) {
      points.add(new Point(settings.viewpoints.get(i), settings.viewpoints.get(i + 1)));
    }
    List<Integer> teams = settings.player < 0 ? List.of(-1) : observersTeams(settings.player);
    int team =
        settings.team == OBSERVERS_TEAM && teams.size() == 1 ? teams.getFirst() : settings.team;
    return new Observer(
        settings.player,
        team,
        points,
        declared.profiles().isEmpty()
            ? Map.of()
            : declared.profiles().get(settings.profile).radii(),
        SPARE_CELLS * area.cellSize());
  }

  private @Nullable String fault(Mirror mirror, MirroredEntity held, Observer sight) {
    long entity = held.serverHandle();
    AuditedEntity subject = AuditedEntity.of(declared, world, entity);
    if (subject == null
        || world.networkId(entity) != held.networkId()
        || !subject.kind().name().equals(held.kind().name())) {
      return "the server has no such " + held.kind();
    }
    if (held.isOwn() != sight.owns(subject)) {
      return "the client is wrong about owning it";
    }
    boolean teamKnown = sight.team != OBSERVERS_TEAM;
    if (!sight.mayKnow(subject)) {
      return "it is out of sight or hidden, but held";
    }
    boolean mayBeLate = mirror.isPartial() && !held.isOwn();
    GroupLayout[] groups = held.encoding().groups;
    for (int i = 0; i < groups.length; i++) {
      GroupSpec spec = groups[i].spec;
      boolean forTeam = !held.isOwn() && spec.audience() == Audience.TEAM;
      boolean allowed =
          held.isOwn()
              || spec.audience() == Audience.EVERYONE
              || (forTeam
                  && subject.team() >= 0
                  && (teamKnown ? subject.team() == sight.team : held.holds(i)));
      boolean expected = allowed && AuditedEntity.countHeld(world, entity, spec.components()) > 0;
      if (mayBeLate ? held.holds(i) && !allowed : held.holds(i) != expected) {
        return spec + (held.holds(i) ? " should not have been sent" : " is missing");
      }
      String difference =
          held.holds(i) && !mayBeLate ? values.difference(entity, mirror, held, groups[i]) : null;
      if (difference != null) {
        return difference;
      }
    }
    return null;
  }
}
