package dev.gatun.verify;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.WriteAudit;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.replay.Difference;
import dev.gatun.rollback.App;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.engine.EngineHistory;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link WriteAudit} after each of an app's ticks, and keeps the first write that it finds.
 */
final class UnrecordedWrites implements TickListener {
  private final App app;
  private final WriteAudit audit;
  private final EngineHistory.Cursor retained;
  private long copiedState;
  private @Nullable Difference found;

  UnrecordedWrites(App app) {
    this.app = app;
    audit = new WriteAudit(app.view());
    retained = EngineHistory.of(app).newCursor();
    follow(app.tick(), null);
  }

  /** The first such write: its first value is the older, and its second what was written. */
  @Nullable Difference found() {
    return found;
  }

  @Override
  public void ran(long tick) {
    // A rerun begins with a restore, of which a listener is not told.
    follow(tick + 1, copiedState == tick ? retained.at(tick) : null);
  }

  @Override
  public void settled(long state) {
    if (state != copiedState) {
      follow(state, null);
    }
  }

  /** Looks for a write since the last tick, as by a bot or by a system of another world. */
  void checkIdle() {
    found = found != null ? found : describe(audit.checkIdle());
  }

  private void follow(long state, @Nullable WorldView previous) {
    copiedState = state;
    found = found != null ? found : describe(audit.follow(previous));
  }

  private @Nullable Difference describe(WriteAudit.@Nullable Write write) {
    if (write == null) {
      return null;
    }
    Field field = write.field();
    return field == null
        ? new Difference(
            copiedState, null, Entity.NONE, "a row that holds no entity", "", "empty", "written")
        : new Difference(
            copiedState,
            null,
            write.entity(),
            field.owner().name(),
            field.name(),
            format(field, write.oldBits()),
            format(field, write.newBits()));
  }

  private String format(Field field, long bits) {
    return switch (field) {
      case RealField _ -> String.valueOf(app.view().numbers().toDouble((int) bits));
      case EnumField<?> _ -> "ordinal " + bits; // Which may be no constant's.
      default -> field.format(bits);
    };
  }
}
