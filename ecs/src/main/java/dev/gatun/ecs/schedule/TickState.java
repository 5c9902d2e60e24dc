package dev.gatun.ecs.schedule;

import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.area.PredictedEntities;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.worker.WorkerPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all lanes of a world share while a tick runs. Only the stepping thread writes it. */
final class TickState {
  final Storage storage;
  final List<MessageType<?>> messageTypes;
  final DerivedResources derived;
  final PredictedEntities predicted;
  final SpatialIndices grids;
  final WorkerPool workers;
  final SourceSort sort;
  private final WorkerScratch[] scratches;
  final float seconds;
  final int realSeconds;
  final int q16Seconds;
  final long q32Seconds;

  /** Every lane's outbox, in system and row order. */
  final List<LaneOutbox> outboxes = new ArrayList<>();

  TickRecord record;
  List<? extends CommandView> commands = List.of();
  @Nullable CommandView hostCommand;
  long number;

  /** Differs between attempts at a tick, so that a kept provisional reference is noticed. */
  int attempt;

  TickState(Storage storage, WorldPlan plan) {
    this.storage = storage;
    messageTypes = plan.messageTypes();
    seconds = 1f / plan.ticksPerSecond();
    realSeconds = storage.numbers.ratio(1, plan.ticksPerSecond());
    q16Seconds = Q16.ratio(1, plan.ticksPerSecond());
    q32Seconds = Q32.ratio(1, plan.ticksPerSecond());
    record = new TickRecord(storage, messageTypes);
    workers = new WorkerPool(plan.threads(), plan.executor());
    predicted = new PredictedEntities(storage);
    grids = new SpatialIndices(storage, plan.systems(), predicted, workers);
    sort = new SourceSort(storage.buffers);
    derived = new DerivedResources(storage, plan.systems());
    TransformSystem.among(plan.systems()).forEach(system -> system.bind(derived, storage, workers));
    scratches = new WorkerScratch[plan.threads()];
    Arrays.setAll(scratches, _ -> new WorkerScratch(storage, plan.scratchBytes()));
  }

  /**
   * No more lanes run at once than there are threads, so one is always free. Any thread may ask.
   */
  WorkerScratch borrowScratch(Permit permit) {
    for (int i = 0; ; i = (i + 1) % scratches.length) {
      if (scratches[i].borrowed.compareAndSet(false, true)) {
        scratches[i].lendTo(permit);
        return scratches[i];
      }
    }
  }
}
