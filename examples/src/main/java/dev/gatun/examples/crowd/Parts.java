package dev.gatun.examples.crowd;

import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.Tier;

/** Crowd's components, command and event. Distances are in metres. */
public final class Parts {
  /** Where a thing stands. Describes columns, so no thread ever holds one. */
  public record Position(float x, float y) {
    public static final Component<Position> TYPE = Component.of(Position.class);
    public static final FloatField X = TYPE.floatField("x");
    public static final FloatField Y = TYPE.floatField("y");
  }

  /** What a thing looks like. */
  public record Model(short number) {
    public static final Component<Model> TYPE = Component.of(Model.class, Tier.STATIC);
    public static final IntField NUMBER = TYPE.intField("number");
  }

  /** A player or a creature. A whole turn is 256, and {@code luck} seeds all that it does. */
  public record Being(byte facing, short health, short stamina, int luck) {
    public static final Component<Being> TYPE = Component.of(Being.class);
    public static final IntField FACING = TYPE.intField("facing");
    public static final IntField HEALTH = TYPE.intField("health");
    public static final IntField STAMINA = TYPE.intField("stamina");
    static final IntField LUCK = TYPE.intField("luck");
  }

  /** A player's character. Those beyond the match's seats belong to nobody. */
  public record Avatar(@PlayerNumber int player, int credits, float townX, float townY) {
    public static final Component<Avatar> TYPE = Component.of(Avatar.class);
    public static final PlayerField PLAYER = TYPE.playerField("player");
    static final IntField CREDITS = TYPE.intField("credits");
    static final FloatField TOWN_X = TYPE.floatField("townX");
    static final FloatField TOWN_Y = TYPE.floatField("townY");
  }

  /** A creature rests, roams or fights until this tick. */
  record Creature(int untilTick) {
    static final Component<Creature> TYPE = Component.of(Creature.class);
    static final IntField UNTIL_TICK = TYPE.intField("untilTick");
  }

  /** Characters always have this, and creatures while they roam. */
  record Velocity(float x, float y) {
    static final Component<Velocity> TYPE = Component.of(Velocity.class);
    static final FloatField X = TYPE.floatField("x");
    static final FloatField Y = TYPE.floatField("y");
  }

  record Fighting() {
    static final Component<Fighting> TYPE = Component.of(Fighting.class);
  }

  /** With the stick at rest, a character strolls by itself. */
  record Steer(byte x, byte y) {
    static final CommandType<Steer> TYPE = CommandType.of(Steer.class);
    static final IntField X = TYPE.intField("x");
    static final IntField Y = TYPE.intField("y");
  }

  record Slain() {
    static final EventType<Slain> TYPE = EventType.of(Slain.class);
  }

  private Parts() {}
}
