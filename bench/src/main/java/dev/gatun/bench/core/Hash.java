package dev.gatun.bench.core;

import dev.gatun.ecs.WorldView;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The hash of each new state. The tick and its capture are not timed. */
@State(Scope.Thread)
public class Hash extends Measured {
  @Param({"ALL", "NEAR", "SCATTERED"})
  Workload.Pattern variant = Workload.Pattern.ALL;

  private Workload work;
  private long previous;
  private long latest;

  @Setup
  public void create() {
    work = new Workload(variant);
  }

  @Setup(Level.Invocation)
  public void step() {
    previous = latest;
    work.standard.stepAndCapture();
  }

  @Benchmark
  public long ofNewState() {
    latest = work.standard.history.hash(work.standard.world.tick());
    return latest;
  }

  @TearDown
  public void verify() {
    check(latest != previous, "each tick to change the hash");
    WorldView values = work.standard.world.view();
    try (StandardWorld twin = new StandardWorld(ENTITIES, 1)) {
      twin.world.edit(
          editor ->
              editor.forEach(
                  StandardWorld.EVERYTHING,
                  entity ->
                      StandardWorld.FIELDS.forEach(
                          field -> editor.set(entity, field, values.get(entity, field)))));
      twin.history.capture();
      twin.stepAndCapture();
      check(twin.history.hash(1) == latest, "the hash that a new world with these values has");
    }
    work.standard.close();
  }
}
