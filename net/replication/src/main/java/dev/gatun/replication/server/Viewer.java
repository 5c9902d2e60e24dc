package dev.gatun.replication.server;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.LongLongHashMap;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.wire.NativeBytes;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one client may see, what it holds, and what it is still owed. */
public final class Viewer {
  /** In place of a team: whichever the player's observers are in. */
  public static final int OBSERVERS_TEAM = -2;

  /** The player, or a negative number for a spectator. */
  public final int player;

  /** Whether its last snapshot gave the latest state, and did not only take entities away. */
  public boolean isCurrent;

  // What the server sets before each tick's snapshots.

  public boolean canReceive;

  /** The bytes that its budget allows now. */
  public long credit;

  public long receipt;

  /** What its seat has owned since an earlier state than this is another player's. */
  long firstOwnState;

  /** The runs of cells that it watches, as their ascending bounds: first, end, first, end. */
  final LongList cells = new LongList(64);

  /** The points that those were found from, as the bits of x, y, x, y. */
  final LongList points = new LongList(2);

  int team = -1;
  long snapshotTick = -1;

  /** The groups that it holds of each id. */
  final IntIntHashMap held = new IntIntHashMap();

  /** The ids that it should have lost while it could not be reached. They can only enter anew. */
  final IntHashSet revoked = new IntHashSet();

  // For each group with handles that it holds: a digest of what it was sent, and whom they name.
  final LongLongHashMap digests = new LongLongHashMap();
  final LongLongHashMap targets = new LongLongHashMap();

  /** Each id of which its copy is out of date, above the last state in which that was right. */
  final LongList owed = new LongList();

  /** What it is owed besides, but not soon. */
  final Backlog backlog = new Backlog();

  /** The records of the events that wait for its next snapshot. */
  final NativeBytes events = new NativeBytes(1 << 8);

  /** The ids of the entities that those events name. */
  final LongList namedByEvents = new LongList(256);

  // What the host has chosen.
  boolean settingsChanged = true;
  int profile;
  int givenTeam = OBSERVERS_TEAM;
  double[] viewpoints = new double[0];

  private final EncodedRows rows;
  private final InterestCells places;

  Viewer(int player, EncodedRows rows, InterestCells places) {
    this.player = player;
    this.rows = rows;
    this.places = places;
    // The singletons, which no cell lists.
    owed.accept(ViewSweep.entry(0, 0));
  }

  /** Whether it may see a row. It also may one that departed from its sight in the latest tick. */
  boolean sees(int row) {
    int hiddenFrom = rows.get(row, EncodedRows.HIDDEN_FROM);
    int cell = rows.get(row, EncodedRows.CELL);
    if ((team < 0 ? hiddenFrom : hiddenFrom & 1 << team) != 0 || !watches(cell)) {
      return false;
    }
    if (places.isOutside(cell)) {
      // The observer and the entity may each be one slack from where they were last looked at.
      double reach = places.outsideRadius(cell, profile) + 2 * places.area.slack();
      return distanceTo(rows.anchor(row, 0), rows.anchor(row, 1)) <= reach;
    }
    return player < 0 || cell != InterestCells.own(player) || !isWithheld(row);
  }

  boolean watches(int cell) {
    return cells.lowerBound(cell + 1L) % 2 == 1;
  }

  /** Whether an owner's copy has the secrets of someone who had this seat before. */
  boolean isWithheld(int ownRow) {
    return rows.tick(ownRow, EncodedRows.OWNED_SINCE) < firstOwnState
        && rows.shape(ownRow).staysWithPlayer;
  }

  /** How far a point is from the nearest that it sees from. */
  double distanceTo(double x, double y) {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < points.size(); i += 2) {
      double dx = Double.longBitsToDouble(points.get(i)) - x;
      double dy = Double.longBitsToDouble(points.get(i + 1)) - y;
      least = dx * dx + dy * dy < least ? dx * dx + dy * dy : least;
    }
    return Math.sqrt(least);
  }

  boolean owns(int sharedRow) {
    return sees(rows.ownCopy(sharedRow));
  }

  boolean isInTeamOf(int row) {
    return team >= 0 && team == rows.team(row);
  }

  /** Whether it sees either row of an entity. */
  boolean knows(long entity) {
    return sees(rows.of(entity)) || owns(rows.of(entity));
  }

  /**
   * Keeps from it the secrets that its seat has owned since before a state, and returns the network
   * ids of those entities. Call it before the first snapshot.
   *
   * @param candidates the only ids that can be withheld, or null for any. A resumed server needs
   *     them, since it does not know since when a seat has owned an entity
   */
  public Set<Long> withholdBefore(long state, @Nullable Set<Long> candidates) {
    firstOwnState = state;
    Set<Long> withheld = new TreeSet<>();
    for (int id = places.members.first(InterestCells.own(player));
        id != 0;
        id = places.members.next(id)) {
      int row = rows.withId(id);
      if (!isWithheld(row)) {
        continue;
      }
      long networkId = rows.bytes.getLong(EncodedRows.offset(row) + EncodedRows.NETWORK_ID);
      if (candidates == null || candidates.contains(networkId)) {
        withheld.add(networkId);
      } else {
        rows.set(row, EncodedRows.OWNED_SINCE, (int) state);
      }
    }
    return withheld;
  }

  /** Whether it lacks anything that it may see. */
  boolean isBehind() {
    return owed.size() > 0 || !backlog.isEmpty();
  }

  /** Reads from the objects that every tick needs, and returns a number of no meaning. */
  int touch() {
    return owed.size()
        + backlog.size()
        + (int) cells.get(0)
        + held.keys.length
        + held.values.length
        + revoked.size()
        + targets.size()
        + namedByEvents.size()
        + (int) events.size();
  }

  /** How many records the next tick must look at again, even if nothing changes. */
  public int owedRecords() {
    return owed.size();
  }

  public long waitingEventBytes() {
    return events.size();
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

  /** Forgets a client that has gone. */
  public void release() {
    for (int i = 0; i < cells.size(); i += 2) {
      for (int cell = (int) cells.get(i); cell < cells.get(i + 1); cell++) {
        places.watchers.decrementAndGet(cell);
      }
    }
    events.close();
  }
}
