package dev.gatun.bench;

import dev.gatun.bench.Target.Side;
import java.util.List;

/** Every speed target. */
final class Targets {
  private static final String FULL = "Full restore and rerun";
  private static final Side INTO_RING = new Side("FlatCopy.intoRing:WORLD", "Flat copy");
  private static final Side OUT_OF_RING = new Side("FlatCopy.outOfRing:WORLD", "Flat copy");
  private static final Side XXH3 = new Side("FlatCopy.xxh3:WORLD", "XXH3 of all");

  private static final Side SORTED_GRID =
      new Side("Flocking.arrays", "A counting-sort grid on plain arrays");

  static final List<Target> ALL =
      List.of(
          target("tick.swarm", 2.5, 1.2)
              .ours("Swarming.gatun", "A `swarm` tick of 100,000 entities, with its capture")
              .against("Swarming.arrays", "Plain arrays, with no history"),
          target("tick.flock", 1.5, 0.5)
              .ours(
                  "Flocking.fastest",
                  "100,000 agents, each pushed by about ten neighbours, with capture")
              .against(SORTED_GRID),
          target("tick.lookups", 6, 3)
              .ours("Flocking.lookups", "The same, using `within` and `tick.start().get`")
              .against(SORTED_GRID),
          target("tick.nearest", 0.3, 0.1)
              .ours(
                  "Targeting.gatun",
                  "Each of 100,000 units of two teams finds its nearest enemy in range")
              .against("Targeting.nanoflann", "nanoflann, with its build"),
          target("tick.sparse", 0.06, 0.02)
              .ours(
                  "Capture.withItsTick:NEAR",
                  "A tick that changes 1,000 adjacent rows, with its capture")
              .against(INTO_RING),
          target("tick.past", 2, 1.2)
              .ours(
                  "SpawnAndLookup.readPast",
                  "Read two fields of 100,000 moving entities by handle, one tick back")
              .against("SpawnAndLookup.readLive", "The same, live"),
          target("tick.skip", 6, 1.5)
              .ours(
                  "Iterate.gatun:KERNEL_WITH_ROWS_OFF",
                  "A kernel over 100,000 rows, of which a cold tag excludes 1%")
              .against("Iterate.gatun:KERNEL", "With no tag"),
          target("core.capture.all", 1.15, 1.0)
              .ours("Capture.alone:ALL", "Capture, every field changed")
              .against(INTO_RING),
          target("core.capture.near", 0.02, 0.005)
              .ours("Capture.alone:NEAR", "Capture, near")
              .against(INTO_RING),
          target("core.capture.scattered", 0.12, 0.02)
              .ours("Capture.alone:SCATTERED", "Capture, scattered")
              .against(INTO_RING),
          target("core.capture.churn", 0.6, 0.15)
              .ours("Capture.alone:CHURN", "Capture after 1,000 destroys and 1,000 spawns")
              .against(INTO_RING),
          target("core.capture.growth", 1.5, 1.0)
              .ours(
                  "Capture.alone:NEAR_IN_LARGE_WORLD", "Capture, near, in a world ten times larger")
              .against("Capture.alone:NEAR", "The standard world"),
          target("core.restore.all", 1.35, 1.0)
              .ours("Restore.eightTicks:ALL", "Restore 8 ticks back, every field changed")
              .against(OUT_OF_RING),
          target("core.restore.near", 0.05, 0.015)
              .ours("Restore.eightTicks:NEAR", "Restore 8 ticks back, after near changes")
              .against(OUT_OF_RING),
          target("core.restore.scattered", 0.6, 0.15)
              .ours("Restore.eightTicks:SCATTERED", "Restore 8 ticks back, after scattered changes")
              .against(OUT_OF_RING),
          target("core.hash.near", 0.02, 0.002)
              .ours("Hash.ofNewState:NEAR", "State hash, near")
              .against(XXH3),
          target("core.hash.scattered", 0.2, 0.05)
              .ours("Hash.ofNewState:SCATTERED", "State hash, scattered")
              .against(XXH3),
          target("core.hash.all", 1.4, 0.25)
              .ours("Hash.ofNewState:ALL", "State hash, every field changed")
              .against(XXH3),
          target("core.iterate.kernel", 1.25, 0.9)
              .ours("Iterate.gatun:KERNEL", "`position += velocity * dt` by kernels")
              .against("Iterate.floatArrays", "`float[]` loops"),
          target("core.iterate.loop", 0.5, 0.15)
              .ours("Iterate.gatun:LOOP", "The same by `get` and `set`")
              .against("Artemis.iterate", "Artemis-odb")
              .against("Dominions.iterate", "Dominion"),
          target("core.spawn", 0.5, 0.1)
              .ours(
                  "SpawnAndLookup.spawn",
                  "Spawn 100,000 entities with two components. Gatun spawns in bulk, and the baseline one at a time")
              .against("Artemis.spawn", "Artemis-odb")
              .against("Dominions.spawn", "Dominion"),
          target("core.lookup", 2, 0.8)
              .ours("SpawnAndLookup.lookup", "Read 100,000 fields by handle, in random order")
              .against("Artemis.lookup", "Artemis-odb")
              .against("Dominions.lookup", "Dominion"),
          target("core.threads", 0.65, 0.52)
              .ours("Iterate.gatun:COMPUTE_ON_TWO_THREADS", "A compute-bound tick on two threads")
              .against("Iterate.gatun:COMPUTE_ON_ONE_THREAD", "On one"),
          target("data.lists", 0.1, 0.02)
              .ours(
                  "Lists.capture:IN_PLACE",
                  "Capture after adding one item to 1,000 of 100,000 lists of 32 ints")
              .against("FlatCopy.intoRing:LISTS", "Flat copy of the lists"),
          target("data.grid", 0.05, 0.01)
              .ours(
                  "Grids.capture",
                  "Capture after 32 × 32 cells of a 2,048 × 2,048 byte grid changed")
              .against("FlatCopy.intoRing:GRID", "Flat copy of the grid"),
          target("replay.save", 4, 2)
              .ours("Saves.encode", "Encode the standard world, checksum included")
              .against(INTO_RING),
          target("replay.seek", 0.1, 0.02)
              .ours("Saves.seek", "Seek to the end of 10,000 ticks of `outpost`")
              .against("Saves.playThrough", "Playing through"),
          target("frame.moving", 6, 2)
              .ours("Compose.moving", "Compose 100,000 moving instances into a mapped buffer")
              .against("Compose.flatCopy", "Flat copy of what is written"),
          target("frame.still", 0.1, 0.02)
              .ours("Compose.still", "The same with 1% moving")
              .against("Compose.moving", "All moving"),
          target("frame.custom", 2, 1.2)
              .ours("Compose.custom", "All moving, into an interleaved layout with two attributes")
              .against("Compose.moving", "Into the standard layout"),
          target("physics.rewind", 0.5, 0.2)
              .ours("Rewind.gatun", "Save and restore the 56-body pyramid")
              .against("Rewind.joltJni", "jolt-jni"),
          target("physics.step", 1.15, 1.02)
              .ours("Steps.gatun", "Step it, and write poses to columns")
              .against("Steps.cpp", "The same steps in C++"),
          target("replicate.quiet", 1.1, 1.0)
              .ours(
                  "Ticks.crowd:10000000",
                  "A `crowd` tick with ten million more quiet entities, out of sight")
              .against("Ticks.crowd:0", "Without them"),
          target("replicate.fanout", 0.1, 0.02)
              .ours("Ticks.crowd:0", "A `crowd` tick")
              .against("Ticks.eachClientCompares", "Each client compares and encodes"),
          target("replicate.threads", 0.65, 0.52)
              .ours("Replicating.crowd:2", "The replication of a `crowd` tick on two threads")
              .against("Replicating.crowd:1", "On one"),
          target("resim.near", 0.1, 0.01)
              .ours(
                  "Corrections.correct:NEAR",
                  "Correct and rerun 8 ticks. All entities move, and the correction affects 1%")
              .against("Corrections.correct:NEAR_IN_FULL", FULL),
          target("resim.all", 1.1, 1.0)
              .ours("Corrections.correct:ALL", "A correction that affects everything")
              .against("Corrections.correct:ALL_IN_FULL", FULL),
          target("predict.frame", 3, 1.5)
              .ours(
                  "Predicting.frame:100000",
                  "A `swarm` client's frame at 100,000 entities: one confirmed tick, and eight predicted in an area that holds 2,000")
              .against("Predicting.wholeTick:100000", "One whole tick"),
          target("predict.million", 1.5, 1.1)
              .ours("Predicting.frame:1000000", "The same area among a million entities")
              .against("Predicting.wholeTick:1000000", "One whole tick of those"),
          target("game.accessors", 1.05, 0.5)
              .ours("Accessors.move:GENERATED", "`position += velocity * dt` by generated columns")
              .against("Accessors.move:BY_HAND", "The same by columns' `get` and `set`"),
          target("game.hierarchy", 3, 1.3)
              .ours(
                  "Hierarchies.gatun",
                  "World transforms of 100,000 entities in trees three deep, all moving")
              .against("Hierarchies.arrays", "Plain arrays, parents first"),
          target("game.cascade", 2, 1.2)
              .ours(
                  "Cascades.tick:1000000",
                  "A tick that destroys one parent of ten children, among a million entities")
              .against("Cascades.tick:10000", "Among 10,000"),
          target("peer.iterate", 0.5, 0.2)
              .ours("Iterate.gatun:KERNEL", "`position += velocity * dt` by kernels")
              .against("Entt.iterate", "EnTT's owning group"),
          target("peer.rewind", 0.2, 0.08)
              .ours("Restore.withItsCapture", "Capture and restore, every field changed")
              .against("Entt.rewind", "EnTT's snapshot and loader"),
          target("scale.tick", 14, 10)
              .ours(
                  "SwarmTicks.tick:1000000",
                  "A `swarm` tick with capture and hash, a million entities")
              .against("SwarmTicks.tick:100000", "100,000"));

  private Targets() {}

  private static Bounds target(String id, double bound, double aim) {
    return new Bounds(id, bound, aim);
  }

  private record Bounds(String id, double bound, double aim) {
    Target ours(String benchmark, String work) {
      return new Target(id, bound, aim, new Side(benchmark, work), List.of());
    }
  }

  /** The targets with these ids or prefixes, or all if none is given. */
  static List<Target> select(List<String> prefixes) {
    for (String prefix : prefixes) {
      if (ALL.stream().noneMatch(target -> target.id().startsWith(prefix))) {
        throw new IllegalArgumentException(
            "No target starts with \""
                + prefix
                + "\". Choose from "
                + ALL.stream().map(Target::id).toList()
                + ".");
      }
    }
    return ALL.stream()
        .filter(target -> prefixes.isEmpty() || prefixes.stream().anyMatch(target.id()::startsWith))
        .toList();
  }
}
