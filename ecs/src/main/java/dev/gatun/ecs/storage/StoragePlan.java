package dev.gatun.ecs.storage;

import dev.gatun.ecs.schema.Component;
import java.util.List;
import java.util.Map;

/**
 * What a world's storage must be able to hold.
 *
 * @param lookedUp the components that some system reads as the tick began
 * @param watched the components whose changes some systems ask for, and how many barriers in
 *     mid-tick come before those
 */
public record StoragePlan(
    List<Component<?>> components,
    List<Component<?>> lookedUp,
    Map<Component<?>, Integer> watched,
    Map<Component<?>, GridSize> gridSizes,
    long poolBytes) {
  /** The cells of a grid. */
  public record GridSize(int width, int height) {}
}
