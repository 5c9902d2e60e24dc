package dev.gatun.ecs.schedule;

import dev.gatun.ecs.asset.AssetLibrary;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.storage.Schema;
import dev.gatun.ecs.storage.StoragePlan;
import dev.gatun.memory.kernel.Kernels;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a world's builder gathered. */
public record WorldPlan(
    List<Component<?>> components,
    List<SystemDeclaration> systems,
    Map<Component<?>, StoragePlan.GridSize> gridSizes,
    AssetLibrary assets,
    long poolBytes,
    long scratchBytes,
    Numbers numbers,
    int ticksPerSecond,
    int threads,
    @Nullable Executor executor,
    long memoryBudgetBytes,
    Kernels kernels) {

  /**
   * Refuses two systems of one name, a message that can reach nobody who waits for it, and a
   * receiver that comes before all its senders.
   */
  public WorldPlan {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < systems.size(); i++) {
      SystemDeclaration system = systems.get(i);
      if (!names.add(system.name())) {
        throw new IllegalArgumentException(
            system + " is registered twice. Give each system its own name.");
      }
      for (MessageType<?> type : system.sends()) {
        Predicate<SystemDeclaration> receives = other -> other.receives().contains(type);
        if (systems.subList(0, i).stream().anyMatch(receives)
            && systems.subList(i + 1, systems.size()).stream().noneMatch(receives)) {
          throw new IllegalArgumentException(
              system
                  + " sends "
                  + type
                  + ", which only earlier systems receive, and messages last one tick. Have it run before a receiver, by registration, phase or before(...).");
        }
      }
    }
    for (int i = 0; i < systems.size(); i++) {
      requireEarlierSenders(systems, i);
    }
    systems.stream()
        .dropWhile(system -> !system.isBarrier())
        .forEach(WorldPlan::requireLiveMembers);
  }

  private static void requireLiveMembers(SystemDeclaration system) {
    if (system.body() instanceof SystemDeclaration.OverMembers members
        && !system.searchesLive().contains(members.grid())) {
      throw new IllegalArgumentException(
          system
              + " runs on the members of a grid as the tick began, but an earlier barrier changes them. Add searchesLive(grid).");
    }
  }

  /** For each watched component, how many barriers come before its watchers. */
  private static Map<Component<?>, Integer> watched(List<SystemDeclaration> systems) {
    Map<Component<?>, Integer> watched = new HashMap<>();
    int barriers = 0;
    for (SystemDeclaration system : systems) {
      barriers += system.isBarrier() ? 1 : 0;
      for (Component<?> component : system.watches()) {
        Integer earlier = watched.put(component, barriers);
        if (earlier != null && earlier != barriers) {
          throw new IllegalArgumentException(
              system
                  + " watches "
                  + component
                  + ", and so does a system before a barrier that it follows. Put all its watchers on one side of that barrier.");
        }
      }
    }
    return watched;
  }

  /** A type that nobody sends passes: its sender may be in a mod that is not loaded. */
  private static void requireEarlierSenders(List<SystemDeclaration> systems, int receiver) {
    for (MessageType<?> type : systems.get(receiver).receives()) {
      int sender = 0;
      while (sender < systems.size() && !systems.get(sender).sends().contains(type)) {
        sender++;
      }
      if (sender >= receiver && sender < systems.size()) {
        throw new IllegalArgumentException(
            systems.get(receiver)
                + " receives "
                + type
                + ", which no earlier system sends, and messages last one tick. "
                + (sender == receiver
                    ? "Its own reach only later systems: receive them in one of those."
                    : "Register it after \""
                        + systems.get(sender).name()
                        + "\", or order it so by phase or after(...)."));
      }
    }
  }

  /**
   * A world on one thread, with all of this one's components and {@code more}, and other systems.
   */
  public WorldPlan with(List<SystemDeclaration> others, List<Component<?>> more) {
    return new WorldPlan(
        Stream.concat(storage().components().stream(), more.stream()).toList(),
        others,
        gridSizes,
        assets,
        poolBytes,
        scratchBytes,
        numbers,
        ticksPerSecond,
        1,
        null,
        memoryBudgetBytes,
        kernels);
  }

  StoragePlan storage() {
    return new StoragePlan(
        Stream.concat(components.stream(), systems.stream().flatMap(SystemDeclaration::components))
            .toList(),
        systems.stream().flatMap(WorldPlan::readAtStart).toList(),
        watched(systems),
        gridSizes,
        poolBytes);
  }

  /** A grid is built while systems run, so its fields are read as a lookup's are. */
  private static Stream<Component<?>> readAtStart(SystemDeclaration system) {
    return Stream.concat(
        system.looksUp().stream(),
        system.searches().stream()
            .flatMap(grid -> grid.fields().stream())
            .map(field -> (Component<?>) field.owner()));
  }

  List<MessageType<?>> messageTypes() {
    return Schema.sortedByName(
        systems.stream()
            .flatMap(system -> Stream.concat(system.sends().stream(), system.receives().stream()))
            .toList());
  }
}
