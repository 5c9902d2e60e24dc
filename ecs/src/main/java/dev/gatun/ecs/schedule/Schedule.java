package dev.gatun.ecs.schedule;

import dev.gatun.ecs.access.EditorView;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.trace.RerunCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The systems, in stages. Each runs one stage after the last earlier system that it conflicts with.
 */
final class Schedule implements AutoCloseable {
  private final TickState tick;
  private final List<List<ScheduledSystem>> stages = new ArrayList<>();

  private final List<ScheduledSystem> inOrder = new ArrayList<>();
  private final List<Lane> work = new ArrayList<>();
  private final Barrier barrier;
  private final IntConsumer runLane = this::runLane;
  private @Nullable SystemDigests digests;
  private @Nullable Resimulator resimulator;

  Schedule(TickState tick, WorldPlan plan, EditorView editor) {
    this.tick = tick;
    List<SystemDeclaration> systems = plan.systems();
    int[] stageOf = new int[systems.size()];
    boolean followsBarrier = false;
    for (int i = 0; i < systems.size(); i++) {
      for (int earlier = 0; earlier < i; earlier++) {
        if (systems.get(i).conflictsWith(systems.get(earlier))) {
          stageOf[i] = Math.max(stageOf[i], stageOf[earlier] + 1);
        }
      }
      if (stageOf[i] == stages.size()) {
        stages.add(new ArrayList<>());
      }
      inOrder.add(
          new ScheduledSystem(tick, systems.get(i), stageOf[i], followsBarrier, plan.threads()));
      followsBarrier |= systems.get(i).isBarrier();
      stages.get(stageOf[i]).add(inOrder.getLast());
    }

    barrier =
        new Barrier(
            tick, editor, (int) systems.stream().filter(SystemDeclaration::isBarrier).count());
    tick.workers.start();
  }

  /**
   * Runs every system and then the barrier. If that throws, the caller undoes the writes. It does
   * so too, and calls again, if this returns false: a selective attempt was void.
   */
  boolean run() {
    tick.record.clear();
    tick.predicted.beginTick();
    tick.grids.beginTick();
    if (digests != null) {
      digests.clear();
    }
    for (int i = 0; i < tick.outboxes.size(); i++) {
      tick.outboxes.get(i).clear();
    }
    if (resimulator != null) {
      resimulator.beginAttempt();
    }
    Resimulator rerun = resimulator != null && resimulator.isSelective() ? resimulator : null;
    if (rerun == null) {
      try {
        return runStages(null);
      } finally {
        tick.storage.directory.endAttempt();
      }
    }
    try {
      if (runStages(rerun)) {
        return true;
      }
    } catch (RuntimeException _) {
      // The whole tick will throw again, and then exactly as it would have without this attempt.
    }
    rerun.failAttempt();
    return false;
  }

  /** {@code selective} is null unless this attempt is. Returns false if it is void. */
  private boolean runStages(@Nullable Resimulator selective) {
    tick.derived.beginTick(tick.number);
    barrier.beginTick();
    for (int stage = 0; stage < stages.size(); stage++) {
      if (stages.get(stage).getFirst().declaration.isBarrier()) {
        barrier.applyInMidTick(stages.get(stage).getFirst());
        continue;
      }
      if (selective != null) {
        selective.beginStage(stage);
      }
      if (!prepare(stages.get(stage), selective)) {
        return false;
      }
      tick.workers.run(work.size(), runLane);
      finish(stage);
    }
    if (resimulator == null) {
      barrier.apply();
    } else {
      resimulator.apply(barrier);
    }
    return true;
  }

  private boolean prepare(List<ScheduledSystem> stage, @Nullable Resimulator selective) {
    work.clear();
    for (int i = 0; i < stage.size(); i++) {
      boolean runs = stage.get(i).prepare(work);
      if (resimulator != null) {
        resimulator.takeInputs(stage.get(i));
      }
      // Exclusive systems go first, alone, because they add marks while they run.
      if (runs && selective != null && stage.get(i).match == null) {
        if (!selective.admit()) {
          return false;
        }
        work.getLast().run();
      }
    }
    return selective == null || selective.admit();
  }

  private void runLane(int lane) {
    work.get(lane).run();
  }

  private void finish(int stage) {
    // In lane order, so the failure that is reported does not depend on the threads.
    for (int i = 0; i < work.size(); i++) {
      work.get(i).rethrow();
    }
    for (int i = 0; i < work.size(); i++) {
      work.get(i).flushLists();
    }
    for (int i = 0; i < stages.get(stage).size(); i++) {
      stages.get(stage).get(i).finish();
    }
    for (int i = 0; digests != null && i < stages.get(stage).size(); i++) {
      digests.add(stages.get(stage).get(i).declaration);
    }
  }

  /** From now on, each tick is traced. */
  Resimulator keepTraces(List<Permit> livePermits, RerunCounts tally) {
    resimulator = new Resimulator(tick, inOrder, livePermits, tally);
    return resimulator;
  }

  void tagSpawns(int player, Component<?> tag) {
    barrier.tagSpawns(player, tag);
  }

  SystemDigests keepDigests() {
    if (digests == null) {
      digests = new SystemDigests(tick);
    }
    return digests;
  }

  @Override
  public void close() {
    tick.workers.close();
  }
}
