package dev.gatun.replication.server;

import dev.gatun.ecs.engine.MatchedTables;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.Detection;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.Plan;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind, bound to a world. */
final class BoundKind {
  /** One of a position's two fields. */
  record Coordinate(Field field, FieldCodec codec) {}

  final KindSpec spec;
  final RowShape shared;
  final RowShape own;
  final MatchedTables members;
  final boolean isWatched;

  /** The kind's one cell, the first of its layer, or {@link InterestCells#NONE}. */
  final int firstCell;

  final @Nullable Coordinate x;
  final @Nullable Coordinate y;
  final @Nullable Field leader;
  final @Nullable Field owner;
  final @Nullable Field team;
  final @Nullable Field hiddenFrom;

  /** The fields whose writes push an entity. */
  final List<Field> pushing;

  BoundKind(
      Plan plan,
      RowShape shared,
      RowShape own,
      StateReader world,
      InterestCells cells,
      Detection detection) {
    spec = shared.encoding.kind;
    this.shared = shared;
    this.own = own;

    members = world.match(spec.members());
    isWatched = plan.declared.isWatched(spec);
    firstCell =
        spec.place() instanceof KindSpec.Place.Everywhere
            ? InterestCells.EVERYWHERE
            : cells.firstOf(spec);
    x = spec.place() instanceof KindSpec.Place.At at ? coordinate(at.x(), world) : null;
    y = spec.place() instanceof KindSpec.Place.At at ? coordinate(at.y(), world) : null;
    leader = spec.place() instanceof KindSpec.Place.Following following ? following.leader() : null;
    owner = spec.owner();
    team = spec.team();
    hiddenFrom = spec.hiddenFrom();
    Stream<Field> sent = spec.groups().stream().flatMap(group -> group.fields().stream());
    pushing =
        Stream.concat(
                spec.enginePushed().stream(), sent.filter(_ -> detection == Detection.TRACKED))
            .distinct()
            .toList();
  }

  private static Coordinate coordinate(Field field, StateReader world) {
    return new Coordinate(field, new FieldCodec(field, null, world.numbers()));
  }
}
