package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Phase;
import dev.gatun.ecs.SystemSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where in a tick a system runs, and in which ticks.
 *
 * @param before the names of the systems that it precedes
 * @param after the names of those that it follows
 * @param offset the remainder that the number of a tick must leave, divided by the interval
 */
public record Timing(
    @Nullable Phase phase,
    List<String> before,
    List<String> after,
    int interval,
    int offset,
    List<SystemSpec.Condition> conditions) {

  /** Whether the interval lets the system run in a tick. */
  boolean allows(long tick) {
    return interval == 1 || tick % interval == offset;
  }
}
