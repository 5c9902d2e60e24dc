package dev.gatun.replication.input;

import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.blend.PredictionPlan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.List;

/** What all the input queues of one server share. It is used on the thread that drives that. */
public final class InputContext {

  final App app;

  final List<Field> verdicts;
  final InputCodec codec;
  final LagCompensation sight;
  final EngineHistory.Cursor past;
  final PendingInput merged;
  final Command overdue;
  final Moment overdueSeen = new Moment();
  final long[] overdueVerdicts;

  /**
   * @throws IllegalArgumentException if the plan does not fit the app
   */
  public InputContext(App app, PredictionPlan plan) {
    this.app = app;

    verdicts = plan.verdicts();
    for (Field verdict : verdicts) {
      if (verdict.owner() != app.commandType()) {
        throw new IllegalArgumentException(
            verdict + " cannot hold a verdict: the game's command is " + app.commandType() + ".");
      }
    }
    codec = new InputCodec(app.commandType(), app.view().numbers());
    sight = new LagCompensation(plan, app.history(), app.ticksPerSecond());
    past = EngineHistory.of(app.history()).newCursor();
    merged = new PendingInput(app.commandType(), app.view().numbers());
    overdue = new Command(app.commandType());
    overdueVerdicts = new long[verdicts.size()];
  }
}
