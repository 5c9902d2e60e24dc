package dev.gatun.replication.server;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.NativeBytes;
import java.util.Arrays;

/** What one client may see, what it holds, and what it is still owed. */
public final class Viewer {
  /** In place of a team: whichever the player's observers are in. */
  public static final int OBSERVERS_TEAM = -2;

  /** Ranges of cells, as their ascending bounds: first, end, first, end. */
  static final class Ranges {
    int[] bounds = new int[128];
    int size;

    /** Adds a range that begins no earlier than any so far. */
    void add(int first, int end) {
      if (size > 0 && first <= bounds[size - 1]) {
        bounds[size - 1] = Math.max(bounds[size - 1], end);
        return;
      }
      if (size == bounds.length) {
        bounds = Arrays.copyOf(bounds, 2 * size);
      }
      bounds[size++] = first;
      bounds[size++] = end;
    }

    boolean contains(int cell) {
      int found = Arrays.binarySearch(bounds, 0, size, cell);
      return ((found >= 0 ? found + 1 : ~found) & 1) == 1;
    }
  }

  /** The player, or a negative number for a spectator. */
  public final int player;

  /** The cells that it watches, and room for the next such set. */
  Ranges cells = new Ranges();

  Ranges wanted = new Ranges();

  int team = -1;

  /** The groups that it holds of each id. */
  final IntIntHashMap held = new IntIntHashMap();

  /** Each id of which its copy is out of date, above the last tick at which that was right. */
  final LongList owed = new LongList();

  /** The records of the events that wait for its next snapshot. */
  final NativeBytes events = new NativeBytes(1 << 8);

  private final EncodedRows rows;

  // What the host has chosen.
  boolean settingsChanged = true;
  int profile;
  int givenTeam = OBSERVERS_TEAM;
  double[] viewpoints = new double[0];

  Viewer(int player, EncodedRows rows) {
    this.player = player;
    this.rows = rows;
    // The singletons, which no cell lists.
    owed.accept(0);
  }

  /** Whether it may see a row. It also may one that departed from its sight in the latest tick. */
  boolean sees(int row) {
    int hiddenFrom = rows.get(row, EncodedRows.HIDDEN_FROM);
    return (team < 0 ? hiddenFrom : hiddenFrom & 1 << team) == 0
        && cells.contains(rows.get(row, EncodedRows.CELL));
  }

  boolean owns(int sharedRow) {
    return sees(rows.ownCopy(sharedRow));
  }

  boolean isInTeamOf(int row) {
    return team >= 0 && team == rows.team(row);
  }

  /** Whether it sees either row of an entity. */
  public boolean knows(long entity) {
    return sees(rows.of(entity)) || owns(rows.of(entity));
  }

  public void setProfile(int profile) {
    this.profile = profile;
    settingsChanged = true;
  }

  public void setTeam(int team) {
    givenTeam = team;
    settingsChanged = true;
  }

  /** Takes x, y, x, y and so on. */
  public void setViewpoints(double[] coordinates) {
    viewpoints =
        viewpoints.length == coordinates.length ? viewpoints : new double[coordinates.length];
    System.arraycopy(coordinates, 0, viewpoints, 0, coordinates.length);
    settingsChanged = true;
  }
}
