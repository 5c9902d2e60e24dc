package dev.gatun.ecs.cursor;

/** A world, chunk, outbox or list of rows, which knows whose views are made of it. */
public interface ViewSource {
  /** The views of whoever holds this. */
  HeldViews views();

  /** The views that last as long as this does. */
  default ViewCache cache() {
    return views().cache;
  }

  /** A number that changes whenever a chunk's rows come to be other entities. */
  default long visit() {
    return 0;
  }
}
