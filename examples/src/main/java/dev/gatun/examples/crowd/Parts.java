package dev.gatun.examples.crowd;

import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.EventRecord;

/** Crowd's components, command and event. Distances are in metres. */
public final class Parts {
  /** Where a thing stands. Describes columns, so no thread ever holds one. */
  @ComponentRecord
  public record Position(float x, float y) {}

  /** What a thing looks like. */
  @ComponentRecord(tier = Tier.STATIC)
  public record Model(short number) {}

  /** A player or a creature. A whole turn is 256, and {@code luck} seeds all that it does. */
  @ComponentRecord
  public record Being(byte facing, short health, short stamina, int luck) {}

  /** A player's character. Those beyond the match's seats belong to nobody. */
  @ComponentRecord
  public record Avatar(@PlayerNumber int player, int credits, float townX, float townY) {}

  /** A creature rests, roams or fights until this tick. */
  @ComponentRecord(view = "Spells")
  record Creature(int untilTick) {}

  /** Characters always have this, and creatures while they roam. */
  @ComponentRecord
  record Velocity(float x, float y) {}

  @ComponentRecord
  record Fighting() {}

  /** With the stick at rest, a character strolls by itself. */
  @CommandRecord
  record Steer(byte x, byte y) {}

  @EventRecord(view = "SlainView")
  record Slain() {}

  private Parts() {}
}
