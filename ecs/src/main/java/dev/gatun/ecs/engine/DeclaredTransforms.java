package dev.gatun.ecs.engine;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.transform.TransformLayout;
import dev.gatun.ecs.transform.WorldTransforms;
import dev.gatun.ecs.worker.WorkerPool;
import java.util.List;

/** The world transforms that one system computes. */
public final class DeclaredTransforms {
  private final TransformLayout layout;

  DeclaredTransforms(TransformLayout layout) {
    this.layout = layout;
  }

  public List<Field> localFields() {
    return layout.localFields();
  }

  /** One field of the world transform's position. */
  public Field worldX() {
    return layout.worldX;
  }

  /**
   * Computes them in a world that lacks the system, for the archetypes that match any of these
   * queries. Run the result only within a tick or edit of that world, which must keep no traces.
   */
  public Runnable in(World world, List<Query> computed) {
    Storage storage = ((WorldEngine) world).storage();
    List<QueryMatch> matches = computed.stream().map(storage.tables::match).toList();
    return new WorldTransforms(storage, layout, matches, new WorkerPool(1, null))::update;
  }
}
