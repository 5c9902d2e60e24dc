package dev.gatun.ecs.engine;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schedule.SystemDeclaration;
import dev.gatun.ecs.schedule.TransformSystem;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schedule.WorldPlan;
import dev.gatun.ecs.schema.Component;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A world's components, systems and options. It outlives the world. */
public final class WorldDefinition {
  private final WorldPlan plan;

  WorldDefinition(WorldPlan plan) {
    this.plan = plan;
  }

  public List<DeclaredSystem> systems() {
    return plan.systems().stream().map(DeclaredSystem::new).toList();
  }

  public List<DeclaredTransforms> transforms() {
    return TransformSystem.among(plan.systems()).stream()
        .map(system -> new DeclaredTransforms(system.layout))
        .toList();
  }

  /** An empty world of these components, with no systems. */
  public World build() {
    return new WorldEngine(plan.with(List.of(), List.of()));
  }

  /**
   * The same with all barriers and the named systems, which then run only on the rows that have
   * {@code tag}. What they spawn for {@code player} gains it at once.
   */
  public World build(Collection<String> systems, Component<?> tag, int player) {
    WorldEngine world =
        new WorldEngine(
            plan.with(
                plan.systems().stream()
                    .filter(system -> system.isBarrier() || systems.contains(system.name()))
                    .map(system -> narrowed(system, tag))
                    .toList(),
                List.of(tag)));
    world.tagSpawns(player, tag);
    return world;
  }

  private static SystemDeclaration narrowed(SystemDeclaration system, Component<?> tag) {
    if (!(system.body() instanceof SystemDeclaration.OverRows chunks)) {
      return system;
    }
    Query query = chunks.query();
    Query narrowed =
        Query.all(array(Stream.concat(query.requiredTerms().stream(), Stream.of(tag))))
            .none(array(query.excludedTerms().stream()))
            .optional(array(query.optionalTerms().stream()));
    return system.with(chunks.over(narrowed));
  }

  private static Component<?>[] array(Stream<? extends Component<?>> components) {
    return components.toArray(Component<?>[]::new);
  }
}
