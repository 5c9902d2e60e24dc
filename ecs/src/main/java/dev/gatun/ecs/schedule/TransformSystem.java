package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.access.LiveView;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.transform.TransformLayout;
import dev.gatun.ecs.transform.WorldTransforms;
import dev.gatun.ecs.worker.WorkerPool;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The code of a system that computes world transforms. Worlds can share it. */
public final class TransformSystem implements SystemSpec.Exclusive {
  /** One world's working memory. */
  public static final class Memory implements DerivedResource {
    private @Nullable WorldTransforms transforms;

    @Override
    public void invalidate() {
      // It finds out from the change record what is outdated.
    }
  }

  public final Derived<Memory> memory = Derived.of("world transforms", _ -> new Memory());
  public final TransformLayout layout;

  public TransformSystem(TransformLayout layout) {
    this.layout = layout;
  }

  public static List<TransformSystem> among(List<SystemDeclaration> systems) {
    return systems.stream()
        .flatMap(
            system ->
                system.body() instanceof SystemDeclaration.OverWorld(TransformSystem code)
                    ? Stream.of(code)
                    : Stream.empty())
        .toList();
  }

  /** Readies this for one world. */
  void bind(DerivedResources derived, Storage storage, WorkerPool workers) {
    List<QueryMatch> all = List.of(storage.tables.match(layout.placed));
    ((Memory) derived.get(memory)).transforms = new WorldTransforms(storage, layout, all, workers);
  }

  @Override
  public void run(LiveWorld world, Tick tick) {
    ((LiveView) world).beforeColumnWrites(layout.placed);
    Objects.requireNonNull(tick.derived(memory).transforms).update();
  }
}
