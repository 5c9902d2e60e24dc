package dev.gatun.replication.server;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.NativeBytes;

/** What one client may see, what it holds, and what it is still owed. */
public final class Viewer {
  /** In place of a team: whichever the player's observers are in. */
  public static final int OBSERVERS_TEAM = -2;

  /** The player, or a negative number for a spectator. */
  public final int player;

  /** The runs of cells that it watches, as their ascending bounds: first, end, first, end. */
  final LongList cells = new LongList(64);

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
        && cells.lowerBound(rows.get(row, EncodedRows.CELL) + 1L) % 2 == 1;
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
