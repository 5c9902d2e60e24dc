package dev.gatun.replication.input;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.LagCompensator;
import dev.gatun.replication.Sight;
import dev.gatun.replication.blend.Blend;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.blend.PredictionPlan;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.HistoryView;

/** Runs a game's lag compensation on a history: the server's, or a client's of what it received. */
public final class LagCompensation implements Sight {
  private final PredictionPlan plan;
  private final HistoryView history;
  private final EngineHistory.Cursor earlier;
  private final EngineHistory.Cursor later;
  private final Blend blend;
  private final Numbers numbers;
  private final int limitTicks;
  private final Moment moment = new Moment();

  public LagCompensation(PredictionPlan plan, HistoryView history, int ticksPerSecond) {
    this.plan = plan;
    this.history = history;
    earlier = EngineHistory.of(history).newCursor();
    later = EngineHistory.of(history).newCursor();
    numbers = earlier.at(history.newestTick()).numbers();
    blend = new Blend(plan, numbers);
    limitTicks = plan.lagLimitTicks(ticksPerSecond);
  }

  /**
   * Replaces a command's verdicts with the compensator's.
   *
   * @param seen no later than the newest state
   * @param nowTick the tick from which the limit counts back
   * @param newestTick the latest state that may stand in for a moment beyond the limit
   */
  public void judge(
      int player, Command command, WorldView world, Moment seen, long nowTick, long newestTick) {
    LagCompensator compensator = plan.compensator();
    if (compensator == null) {
      return;
    }
    clearVerdicts(command);
    long first = firstTick(nowTick, newestTick);
    if (seen.earlier >= first) {
      moment.set(seen.earlier, seen.later, seen.share);
    } else if (seen.tick() <= (double) first) {
      moment.set(first, first, 0);
    } else {
      moment.set(first, seen.later, (seen.tick() - (double) first) / (double) (seen.later - first));
    }
    compensator.judge(player, command, world, this);
  }

  /** The earliest state that a judgement may read. */
  long firstTick(long nowTick, long newestTick) {
    return Math.clamp(nowTick - limitTicks, history.oldestTick(), newestTick);
  }

  void clearVerdicts(Command command) {
    for (int i = 0; i < plan.verdicts().size(); i++) {
      command.setBits(plan.verdicts().get(i), 0);
    }
  }

  @Override
  public double tick() {
    return moment.tick();
  }

  @Override
  public WorldView view() {
    return earlier.at(moment.earlier);
  }

  @Override
  public double get(long entity, Field field) {
    return numbers.toDouble(
        field, blend.bits(view(), later.at(moment.later), moment, entity, field));
  }
}
