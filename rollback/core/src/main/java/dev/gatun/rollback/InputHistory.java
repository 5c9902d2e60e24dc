package dev.gatun.rollback;

import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.rollback.history.History;
import java.util.Arrays;

/**
 * The latest commands of each player, and of the {@link Tick#HOST}. It copies what it is given. Not
 * thread-safe.
 */
public final class InputHistory {
  private final Command[][] commands;
  private final long[] oldest;
  private final long[] next;
  private final int capacityTicks;

  /** Keeps {@code capacityTicks} commands for each player, starting with tick 0. */
  public InputHistory(CommandType<?> type, int players, int capacityTicks) {
    Ranges.require("players", players, 0, NetworkId.MAX_PLAYERS);
    this.capacityTicks = Ranges.require("capacityTicks", capacityTicks, 1, History.MAX_TICKS);
    commands = new Command[players + 1][capacityTicks];
    for (Command[] ring : commands) {
      Arrays.setAll(ring, _ -> new Command(type));
    }
    oldest = new long[players + 1];
    next = new long[players + 1];
  }

  /** The tick that {@link #record} takes next for the player. */
  public long nextTick(int player) {
    return next[seat(player, next.length - 1)];
  }

  /** Appends a player's command, forgetting their oldest if the history is full. */
  public void record(int player, long tick, CommandView command) {
    if (tick != nextTick(player)) {
      throw new IllegalArgumentException(
          "Cannot record tick "
              + tick
              + " for player "
              + player
              + ": their next is "
              + nextTick(player)
              + ". Record ticks in order. To change one, correct it, or discard the later ones.");
    }
    slot(player, tick).copyFrom(command);
    int seat = player - Tick.HOST;
    next[seat]++;
    oldest[seat] = Math.max(oldest[seat], next[seat] - capacityTicks);
  }

  /** Overwrites a recorded command, and returns whether it differed. */
  public boolean correct(int player, long tick, CommandView command) {
    if (get(player, tick).sameAs(command)) {
      return false;
    }
    slot(player, tick).copyFrom(command);
    return true;
  }

  /** A recorded command. The view is reused once its tick is forgotten. */
  public CommandView get(int player, long tick) {
    int seat = seat(player, next.length - 1);
    if (tick >= next[seat] || tick < oldest[seat]) {
      String held =
          oldest[seat] == next[seat] ? "none" : "ticks " + oldest[seat] + " to " + (next[seat] - 1);
      throw new IllegalArgumentException(
          "Player "
              + player
              + " has no command for tick "
              + tick
              + ": the input history holds "
              + held
              + (tick >= next[seat]
                  ? ". Record it first."
                  : ". Keep more ticks (now " + capacityTicks + ")."));
    }
    return slot(player, tick);
  }

  /** Forgets every player's commands for {@code tick} and later. */
  public void discardFrom(long tick) {
    if (tick < 0) {
      throw new IllegalArgumentException(
          "Cannot discard from tick " + tick + ". Ticks start at 0.");
    }
    for (int seat = 0; seat < next.length; seat++) {
      next[seat] = Math.min(next[seat], tick);
      oldest[seat] = Math.min(oldest[seat], tick);
    }
  }

  /** Forgets every command, and takes {@code tick} next. */
  void restartAt(long tick) {
    Arrays.fill(next, tick);
    Arrays.fill(oldest, tick);
  }

  private Command slot(int player, long tick) {
    return commands[player - Tick.HOST][(int) (tick % capacityTicks)];
  }

  /** A player's index in an array that has the host first. */
  static int seat(int player, int players) {
    if (player < Tick.HOST || player >= players) {
      throw new IllegalArgumentException(
          "There is no player " + player + ": this game has " + players + ", counted from 0.");
    }
    return player - Tick.HOST;
  }
}
