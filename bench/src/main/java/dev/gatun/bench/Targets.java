package dev.gatun.bench;

import dev.gatun.bench.Target.Side;
import java.util.List;

/** Every speed target. */
final class Targets {
  private static final String FULL = "Full restore and rerun";
  private static final Side INTO_RING = new Side("FlatCopy.intoRing", "Flat copy");
  private static final Side OUT_OF_RING = new Side("FlatCopy.outOfRing", "Flat copy");
  private static final Side XXH3 = new Side("FlatCopy.xxh3", "XXH3 of all");

  private static final Side SORTED_GRID =
      new Side("Flocking.arrays", "A counting-sort grid on plain arrays");

  static final List<Target> ALL =
      List.of(
          of(
              "tick.swarm",
              2.5,
              1.2,
              "Swarming.gatun",
              "A `swarm` tick of 100,000 entities, with its capture",
              new Side("Swarming.arrays", "Plain arrays, with no history")),
          of(
              "tick.flock",
              1.5,
              0.5,
              "Flocking.fastest",
              "100,000 agents, each pushed by about ten neighbours, with capture",
              SORTED_GRID),
          of(
              "tick.lookups",
              6,
              3,
              "Flocking.lookups",
              "The same by `within` and `tick.start().get`",
              SORTED_GRID),
          of(
              "tick.nearest",
              0.3,
              0.1,
              "Targeting.gatun",
              "Each of 100,000 units of two teams finds its nearest enemy in range",
              new Side("Targeting.nanoflann", "nanoflann, with its build")),
          of(
              "tick.sparse",
              0.06,
              0.02,
              "Capture.nearWithItsTick",
              "A whole tick that writes near, with its capture",
              INTO_RING),
          of(
              "tick.past",
              2,
              1.2,
              "Entities.readPast",
              "Read two fields of 100,000 moving entities by handle, one tick back",
              new Side("Entities.readLive", "The same, live")),
          of(
              "tick.skip",
              6,
              1.5,
              "Iterate.kernelWithRowsOff",
              "A kernel over 100,000 rows, of which a cold tag switches off 1%",
              new Side("Iterate.kernel", "With no tag")),
          of(
              "core.capture.all",
              1.15,
              1.0,
              "Capture.all",
              "Capture, every field changed",
              INTO_RING),
          of("core.capture.near", 0.02, 0.005, "Capture.near", "Capture, near", INTO_RING),
          of(
              "core.capture.scattered",
              0.12,
              0.02,
              "Capture.scattered",
              "Capture, scattered",
              INTO_RING),
          of(
              "core.capture.churn",
              0.6,
              0.15,
              "Capture.churn",
              "Capture after 1,000 destroys and 1,000 spawns",
              INTO_RING),
          of(
              "core.capture.growth",
              1.5,
              1.0,
              "Capture.nearInLargeWorld",
              "Capture, near, in a world ten times larger",
              new Side("Capture.near", "The standard world")),
          of(
              "core.restore.all",
              1.35,
              1.0,
              "Restore.all",
              "Back 8 ticks, every field changed",
              OUT_OF_RING),
          of("core.restore.near", 0.05, 0.015, "Restore.near", "Back 8 ticks of near", OUT_OF_RING),
          of(
              "core.restore.scattered",
              0.6,
              0.15,
              "Restore.scattered",
              "Back 8 ticks of scattered",
              OUT_OF_RING),
          of("core.hash.near", 0.02, 0.002, "Hash.near", "State hash, near", XXH3),
          of("core.hash.scattered", 0.2, 0.05, "Hash.scattered", "State hash, scattered", XXH3),
          of("core.hash.all", 1.4, 0.25, "Hash.all", "State hash, every field changed", XXH3),
          of(
              "core.iterate.kernel",
              1.25,
              0.9,
              "Iterate.kernel",
              "`position += velocity * dt` by kernels",
              new Side("Iterate.floatArrays", "`float[]` loops")),
          of(
              "core.iterate.loop",
              0.5,
              0.15,
              "Iterate.loop",
              "The same by `get` and `set`",
              new Side("Artemis.iterate", "Artemis-odb"),
              new Side("Dominions.iterate", "Dominion")),
          of(
              "core.spawn",
              0.5,
              0.1,
              "Entities.spawn",
              "Spawn 100,000 with two components: in bulk, against the peers' one at a time",
              new Side("Artemis.spawn", "Artemis-odb"),
              new Side("Dominions.spawn", "Dominion")),
          of(
              "core.lookup",
              2,
              0.8,
              "Entities.lookup",
              "Read 100,000 fields by handle, in random order",
              new Side("Artemis.lookup", "Artemis-odb"),
              new Side("Dominions.lookup", "Dominion")),
          of(
              "core.threads",
              0.65,
              0.52,
              "Iterate.computeOnTwoThreads",
              "A compute-bound tick on two threads",
              new Side("Iterate.computeOnOneThread", "On one")),
          of(
              "data.lists",
              0.1,
              0.02,
              "Lists.capture",
              "Capture after 1,000 of 100,000 lists of 32 ints got one more",
              new Side("Lists.flatCopy", "Flat copy of the lists")),
          of(
              "data.grid",
              0.05,
              0.01,
              "Grids.capture",
              "Capture after 32 × 32 cells of a 2,048 × 2,048 byte grid changed",
              new Side("Grids.flatCopy", "Flat copy of the grid")),
          of(
              "replay.save",
              4,
              2,
              "Saves.encode",
              "Encode the standard world, checksum included",
              INTO_RING),
          of(
              "replay.seek",
              0.1,
              0.02,
              "Saves.seek",
              "Seek to the end of 10,000 ticks of `outpost`",
              new Side("Saves.playThrough", "Playing through")),
          of(
              "frame.moving",
              6,
              2,
              "Compose.moving",
              "Compose 100,000 moving instances into a mapped buffer",
              new Side("Compose.flatCopy", "Flat copy of what is written")),
          of(
              "frame.still",
              0.1,
              0.02,
              "Compose.still",
              "The same with 1% moving",
              new Side("Compose.moving", "All moving")),
          of(
              "physics.rewind",
              0.5,
              0.2,
              "Rewind.gatun",
              "Save and restore the 56-body pyramid",
              new Side("Rewind.joltJni", "jolt-jni")),
          of(
              "physics.step",
              1.15,
              1.02,
              "Steps.gatun",
              "Step it, and write poses to columns",
              new Side("Steps.cpp", "The same steps in C++")),
          of(
              "replicate.quiet",
              1.1,
              1.0,
              "Ticks.crowdWithDesert",
              "A `crowd` tick with ten million more quiet entities, out of sight",
              new Side("Ticks.crowd", "Without them")),
          of(
              "replicate.fanout",
              0.1,
              0.02,
              "Ticks.crowd",
              "A `crowd` tick",
              new Side("Ticks.eachClientCompares", "Each client compares and encodes")),
          of(
              "resim.near",
              0.1,
              0.01,
              "Corrections.near",
              "Correct and rerun 8 ticks; all move, and the correction reaches 1%",
              new Side("Corrections.nearInFull", FULL)),
          of(
              "resim.all",
              1.1,
              1.0,
              "Corrections.all",
              "A correction that reaches everything",
              new Side("Corrections.allInFull", FULL)),
          of(
              "peer.iterate",
              0.5,
              0.2,
              "Iterate.kernel",
              "`position += velocity * dt` by kernels",
              new Side("Entt.iterate", "EnTT's owning group")),
          of(
              "peer.rewind",
              0.2,
              0.08,
              "Restore.withItsCapture",
              "Capture and restore, every field changed",
              new Side("Entt.rewind", "EnTT's snapshot and loader")),
          of(
              "scale.tick",
              14,
              10,
              "SwarmTicks.million",
              "A `swarm` tick with capture and hash, a million entities",
              new Side("SwarmTicks.standard", "100,000")));

  private Targets() {}

  private static Target of(
      String id, double bound, double aim, String ours, String work, Side... baselines) {
    return new Target(id, bound, aim, new Side(ours, work), List.of(baselines));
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
