package dev.gatun.ecs;

import dev.gatun.ecs.engine.Ranges;

/**
 * An entity's identity on every peer, as one {@code long}: which player spawned it, in which tick,
 * and as which of that player's spawns in the tick. Peers that agree on a tick agree on its ids,
 * with no round trip. Any thread may call these methods.
 *
 * <pre>
 * a player's   | 0 | player + 1: 14 bits | tick: 32 | sequence: 17 |
 * the world's  | 1 |                       tick: 32 | sequence: 31 |
 * </pre>
 */
public final class NetworkId {
  /** In place of a player: whom the world's own spawns count for. */
  public static final int WORLD = -1;

  /** Players are numbered from 0 up to but not including this. */
  public static final int MAX_PLAYERS = (1 << 14) - 1;

  /** The last tick that can be run. */
  public static final long MAX_TICK = (1L << 32) - 1;

  /** The most spawns for one player in one tick. The world may have 2^31. */
  public static final int MAX_PLAYER_SPAWNS = 1 << 17;

  private NetworkId() {}

  /**
   * The id made of these parts. It is never 0.
   *
   * @throws IllegalArgumentException if a part is out of range
   */
  public static long of(int player, long tick, int sequence) {
    Ranges.require("A network id's player", player, WORLD, MAX_PLAYERS - 1);
    Ranges.require("A network id's tick", tick, 0, MAX_TICK);
    if (player == WORLD) {
      Ranges.require("A network id's spawn number", sequence, 0, Integer.MAX_VALUE);
      return Long.MIN_VALUE | tick << 31 | sequence;
    }
    Ranges.require(
        "A network id's spawn number, for one player in one tick,",
        sequence,
        0,
        MAX_PLAYER_SPAWNS - 1);
    return (player + 1L) << 49 | tick << 17 | sequence;
  }

  /** The player who spawned the entity, or {@link #WORLD}. */
  public static int player(long id) {
    return id < 0 ? WORLD : (int) (id >>> 49) - 1;
  }

  /** The tick in which the entity was spawned. */
  public static long tick(long id) {
    return id >>> (id < 0 ? 31 : 17) & MAX_TICK;
  }

  /** How many entities the same player had spawned before it in that tick. */
  public static int sequence(long id) {
    return (int) id & (id < 0 ? Integer.MAX_VALUE : MAX_PLAYER_SPAWNS - 1);
  }
}
