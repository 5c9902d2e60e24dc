package dev.gatun.replication.server;

import java.util.Arrays;

/**
 * All that the server keeps of what one client holds: a tick, a team, and ranges of cells. Viewers
 * that are equal in these get equal snapshots.
 */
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

  Ranges held = new Ranges();
  Ranges wanted = new Ranges();

  /** Whether {@link #wanted} is in use: during a snapshot that changes the view. */
  boolean changingView;

  long tick = -1;
  int team = -1;
  long teamBit = InterestCells.NO_TEAM;

  // What the host has chosen.
  boolean settingsChanged = true;
  int profile;
  int givenTeam = OBSERVERS_TEAM;
  double[] viewpoints = new double[0];

  public Viewer(int player) {
    this.player = player;
  }

  /** Whether the client holds a cell's entities, and will after this snapshot. */
  boolean keeps(int cell) {
    return held.contains(cell) && (!changingView || wanted.contains(cell));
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
    if (viewpoints.length != coordinates.length) {
      viewpoints = new double[coordinates.length];
    }
    System.arraycopy(coordinates, 0, viewpoints, 0, coordinates.length);
    settingsChanged = true;
  }

  /** The state that the client's latest snapshot gave, or -1. */
  public long tick() {
    return tick;
  }
}
