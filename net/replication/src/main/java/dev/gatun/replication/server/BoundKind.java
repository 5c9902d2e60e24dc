package dev.gatun.replication.server;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.engine.MatchedTables;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.Detection;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.KindSpec;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind, bound to a world. */
final class BoundKind {
  final KindSpec spec;
  final RowShape shared;
  final RowShape own;
  final MatchedTables members;

  /** The kind's one cell, the first of its layer, or {@link InterestCells#NONE}. */
  final int firstCell;

  final @Nullable FieldCodec x;
  final @Nullable FieldCodec y;
  final @Nullable Field leader;

  /** Whether the world has parents, and they count for who sees this kind. */
  final boolean mayFollowParent;

  final List<Field> pushing;

  BoundKind(
      RowShape shared, RowShape own, StateReader world, InterestCells cells, Detection detection) {
    spec = shared.encoding.kind;
    this.shared = shared;
    this.own = own;
    members = world.match(spec.members());
    mayFollowParent = spec.mayFollowParent() && world.knows(Parent.TYPE);
    pushing =
        Stream.concat(
                spec.pushingFields(detection).stream(),
                Stream.ofNullable(mayFollowParent ? Parent.ENTITY : null))
            .toList();
    firstCell = cells.firstOf(spec);
    KindSpec.Place place = spec.place();
    KindSpec.Place.At at = place instanceof KindSpec.Place.At position ? position : null;
    x = at == null ? null : new FieldCodec(at.x(), null, world.numbers());
    y = at == null ? null : new FieldCodec(at.y(), null, world.numbers());
    leader = place instanceof KindSpec.Place.Following following ? following.leader() : null;
  }
}
