package dev.gatun.ecs.input;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Values;

/**
 * One player's command for one tick, to be read. Any thread may read it while none writes the
 * command.
 */
public sealed interface CommandView extends Values permits Command {
  /** The game's command type. */
  CommandType<?> type();

  /** Whether {@code other} has the same bits in every field, order and item. */
  boolean sameAs(CommandView other);

  /**
   * Refuses a NaN or an infinity, with reals read in this mode. An app does so for every command.
   *
   * @throws IllegalArgumentException with the field
   */
  void requireFinite(Numbers numbers);

  /** The number of orders. */
  int orderCount();

  /** An order, counted in the sequence in which they were given. */
  OrderView order(int index);

  /** Whether the player leaves in this tick. If they also join, the leave comes first. */
  boolean leaves();

  /** Whether the player joins in this tick. */
  boolean joins();

  /**
   * Whether the player joins, and is the one who last joined in this seat, not a newcomer. In a
   * networked game the host decides that, by the player's seat key.
   */
  boolean returns();

  /**
   * What a player who joins says, in the command type's {@code joinType}.
   *
   * @throws IllegalStateException if the player does not join
   */
  OrderView joinPayload();
}
