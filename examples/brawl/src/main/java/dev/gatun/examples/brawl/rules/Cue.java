package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.view.EventRecord;

/** Something to be seen and heard at a place. It is no part of the state. */
@EventRecord
public record Cue(Kind kind, @Fixed int x, @Fixed int y) {
  /** What happened. */
  public enum Kind {
    COUNT,
    GO,
    JUMP,
    LAND,
    DODGE,
    SWING,
    HIT,
    SMASH,
    BLOCK,
    SHIELD_BREAK,
    PICK_UP,
    THROW,
    EXPLOSION,
    KNOCK_OUT,
    FINISH;

    void emit(Outbox outbox, Places source) {
      emit(outbox, source.entity(), source.positionX(), source.positionY());
    }

    @SuppressWarnings("EnumOrdinal") // The tag is never stored.
    void emit(Outbox outbox, long source, int x, int y) {
      // With the tag, a rollback that turns a hit into a block cancels one cue and tells another.
      outbox
          .emit(Cues.TYPE, source, Entity.NONE)
          .set(EventType.TAG, ordinal())
          .set(Cues.KIND, this)
          .set(Cues.X, x)
          .set(Cues.Y, y);
    }
  }
}
