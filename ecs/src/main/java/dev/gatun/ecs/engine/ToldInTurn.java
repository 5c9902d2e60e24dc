package dev.gatun.ecs.engine;

import dev.gatun.ecs.cursor.ViewCache;
import dev.gatun.ecs.schema.Values;
import org.jspecify.annotations.Nullable;

/**
 * One of a group of pooled records that a game is given one at a time, as events are. The whole
 * group therefore needs only one generated view of each class.
 */
public abstract class ToldInTurn implements Values {
  @SuppressWarnings("exports")
  public final ViewCache views;

  /** Joins the group of {@code other}, or with null starts one. */
  protected ToldInTurn(@Nullable ToldInTurn other) {
    views = other == null ? new ViewCache() : other.views;
  }
}
