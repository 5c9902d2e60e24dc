package dev.gatun.frame.extract;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one placement's entities from jumping at the edge of a prediction area. An entity that
 * changes sides changes its time by several ticks, so it is drawn with an offset that starts as the
 * difference and fades. Only the predicted entities and the fading ones have a record.
 */
final class Crossings {
  /**
   * A fade lasts this many times the gap between the two times. So an entity comes in at one and a
   * half times its speed, and goes out at half.
   */
  private static final double FADE_GAPS = 2;

  private static final double SHORTEST_FADE_TICKS = 4;

  /** What is known of one entity. Poses and offsets are by the placement's sources. */
  static final class Tracked {
    boolean isInside;

    /** Outside, no earlier state is shown, since the entity was seen to teleport into this one. */
    long firstTick;

    private final double[] drawn = new double[EntitySample.SOURCES];
    private final double[] offset = new double[EntitySample.SOURCES];
    private long id;
    private long entity;
    private long firstVersion;
    private long version;
    private boolean wasDrawn;
    private double drawnInsideTime;
    private double drawnOutsideTime;
    private long teleportTick;

    // By the time of its side.
    private double fadeStart;
    private double fadeTicks;
  }

  final Placement placement;

  private final AreaPicture areas;
  private final LongObjectHashMap<Tracked> byId = new LongObjectHashMap<>();
  private final List<Tracked> all = new ArrayList<>();
  private final List<Tracked> spare = new ArrayList<>();
  private final DrawnTime moment = new DrawnTime();
  private final double[] pose = new double[EntitySample.SOURCES];

  /** A bit for each location at which an entity with a record may be. */
  private long[] marks = new long[0];

  private long version = -1;
  private double usedTime;

  Crossings(Placement placement, AreaPicture areas) {
    this.placement = placement;
    this.areas = areas;
  }

  /** Whether the placements are equal. Their own test makes iterators. */
  boolean isOf(Placement other) {
    boolean same =
        other.sources() == placement.sources()
            && other.snapDistance() == placement.snapDistance()
            && Objects.equals(other.teleports(), placement.teleports())
            && other.stepTicks() == placement.stepTicks()
            && other.stepPhase() == placement.stepPhase();
    for (int i = 0; same && i < other.sources(); i++) {
      same = other.source(i).equals(placement.source(i));
    }
    return same;
  }

  boolean isIdle() {
    return isStale(usedTime);
  }

  /** Bodies of one simulation may draw one frame at slightly different times. */
  private boolean isStale(double time) {
    return time < areas.lastInsideTime - 1;
  }

  /** Returns this, for drawing the current frame. */
  Crossings use(BlendedStates states) {
    usedTime = areas.insideTime;
    return refresh(states);
  }

  /** Forgets the entities that have gone, come to rest or faded out, and marks the others. */
  private Crossings refresh(BlendedStates states) {
    if (version == areas.version) {
      return this;
    }
    version = areas.version;
    Arrays.fill(marks, 0);
    for (int i = all.size() - 1; i >= 0; i--) {
      Tracked each = all.get(i);
      boolean faded =
          !each.isInside && share(each) == 0 && areas.lastOutsideTime >= (double) each.firstTick;
      if (faded || isStale(each.drawnInsideTime)) {
        byId.remove(each.id);
        all.set(i, all.getLast());
        all.removeLast();
        spare.add(each);
      } else {
        int location = states.live.locate(each.entity);
        if (location / Long.SIZE >= marks.length) {
          marks = Arrays.copyOf(marks, 2 * (location / Long.SIZE + 1));
        }
        marks[location / Long.SIZE] |= 1L << location;
      }
    }
    return this;
  }

  /**
   * Which of the 64 rows from a location may have a record. An entity's new handle may not show.
   */
  long marks(int location) {
    return location / Long.SIZE < marks.length ? marks[location / Long.SIZE] : 0;
  }

  /**
   * Notices whether a live entity has changed sides. Returns its record, or null if it is simply
   * outside. It overwrites the states' sample.
   */
  @Nullable Tracked follow(BlendedStates states, long entity, int location) {
    long id = areas.ids.of(states.live.networkId(entity));
    Tracked tracked = byId.get(id);
    tracked = tracked != null ? tracked : adopt(states, id, entity, location);
    boolean isInside =
        areas.isPartial ? !states.live.isLeftOut(location) : tracked != null && tracked.isInside;
    if (tracked == null && !isInside) {
      return null;
    }
    tracked = tracked != null ? tracked : add(id);
    tracked.entity = entity;
    if (tracked.version != areas.version && tracked.isInside != isInside) {
      cross(states, tracked);
    }
    tracked.version = areas.version;
    return tracked;
  }

  /** Adds what is left of the offset to a sample, and notes where that draws the entity. */
  void apply(Tracked tracked, EntitySample sample) {
    double share = share(tracked);
    for (int i = 0; share > 0 && i < placement.sources(); i++) {
      sample.now[i] += tracked.offset[i] * share;
      sample.then[i] += tracked.offset[i] * share;
    }
    sample.blendInto(placement, pose);
    double ticks = Math.max(1, areas.insideTime - tracked.drawnInsideTime);
    if (tracked.wasDrawn
        && EntitySample.distance(pose, tracked.drawn) > placement.snapDistance() * ticks) {
      tracked.teleportTick = areas.tick;
    }
    System.arraycopy(pose, 0, tracked.drawn, 0, pose.length);
    tracked.wasDrawn = true;
    tracked.drawnInsideTime = areas.insideTime;
    tracked.drawnOutsideTime = areas.outsideTime;
  }

  private double share(Tracked tracked) {
    double elapsed = (tracked.isInside ? areas.insideTime : areas.outsideTime) - tracked.fadeStart;
    return tracked.fadeTicks == 0 ? 0 : Math.clamp(1 - elapsed / tracked.fadeTicks, 0, 1);
  }

  /** A record of an entity that was outside in the last frame. */
  private Tracked add(long id) {
    Tracked tracked = spare.isEmpty() ? new Tracked() : spare.removeLast();
    tracked.id = id;
    tracked.isInside = false;
    tracked.firstTick = 0;
    tracked.firstVersion = areas.version;
    tracked.version = -1;
    tracked.wasDrawn = false;
    tracked.drawnInsideTime = areas.lastInsideTime;
    tracked.drawnOutsideTime = areas.lastOutsideTime;
    tracked.teleportTick = 0;
    tracked.fadeTicks = 0;
    byId.put(id, tracked);
    all.add(tracked);
    return tracked;
  }

  /** A painter that takes an entity up in mid-fade must put it where its layer does. */
  private @Nullable Tracked adopt(BlendedStates states, long id, long entity, int location) {
    for (int i = 0; i < areas.byPlacement.size(); i++) {
      Crossings other = areas.byPlacement.get(i);
      Tracked theirs = other.refresh(states).byId.get(id);
      if (theirs != null && theirs.firstVersion != areas.version) {
        other.follow(states, entity, location);
        Tracked tracked = add(id);
        tracked.isInside = theirs.isInside;
        tracked.firstTick = theirs.firstTick;
        tracked.fadeStart = theirs.fadeStart;
        tracked.fadeTicks = theirs.fadeTicks;
        for (int source = 0; source < placement.sources(); source++) {
          tracked.offset[source] = other.offsetOf(theirs, placement.source(source));
        }
        return tracked;
      }
    }
    return null;
  }

  private double offsetOf(Tracked tracked, Source wanted) {
    for (int i = 0; wanted.field() != null && i < placement.sources(); i++) {
      Source source = placement.source(i);
      if (wanted.field().equals(source.field()) && source.factor() != 0) {
        return tracked.offset[i] / source.factor() * wanted.factor();
      }
    }
    return 0;
  }

  /** The offset is where the entity was last drawn, less where its new side had it then. */
  private void cross(BlendedStates states, Tracked tracked) {
    tracked.isInside = !tracked.isInside;
    tracked.fadeTicks = 0;
    tracked.firstTick = 0;
    double gap = tracked.drawnInsideTime - tracked.drawnOutsideTime;
    boolean fades =
        tracked.isInside
            ? comeIn(states, tracked, gap)
            : tracked.wasDrawn && goOut(states, tracked);
    if (fades) {
      EntitySample.align(placement, pose, tracked.drawn);
      for (int i = 0; i < placement.sources(); i++) {
        tracked.offset[i] = tracked.drawn[i] - pose[i];
      }
      tracked.fadeTicks = Math.max(SHORTEST_FADE_TICKS, FADE_GAPS * gap);
      areas.fadeBegins(tracked.fadeTicks);
    }
  }

  private boolean comeIn(BlendedStates states, Tracked tracked, double gap) {
    if (!tracked.wasDrawn) {
      // What a predicted tick spawned has never been outside.
      if (gap <= 0
          || states.at(areas.latestWholeTick).locate(tracked.entity) == 0
          || !sample(states, tracked, tracked.drawnOutsideTime, areas.latestWholeTick)) {
        return false;
      }
      System.arraycopy(pose, 0, tracked.drawn, 0, pose.length);
    }
    if (!sample(states, tracked, tracked.drawnInsideTime, states.tick())) {
      return false;
    }
    tracked.fadeStart = tracked.drawnInsideTime;
    return lastTeleport(states, tracked, states.tick()) == 0;
  }

  private boolean goOut(BlendedStates states, Tracked tracked) {
    if (tracked.teleportTick > areas.latestWholeTick
        || !sample(states, tracked, tracked.drawnOutsideTime, areas.latestWholeTick)) {
      return false;
    }
    tracked.firstTick = lastTeleport(states, tracked, areas.latestWholeTick);
    boolean found = sample(states, tracked, tracked.drawnOutsideTime, areas.latestWholeTick);
    // While it waits for the outside time to reach it, a fade would pull it backwards.
    boolean waits = states.sample.earlier.equals(states.sample.later);
    tracked.fadeStart = waits ? (double) states.sample.tick : tracked.drawnOutsideTime;
    return found;
  }

  private boolean sample(BlendedStates states, Tracked tracked, double time, long latestTick) {
    moment.setTime(time, areas.oldestTick, latestTick);
    boolean found = states.sample.take(tracked.entity, placement, moment, tracked.firstTick);
    states.sample.blendInto(placement, pose);
    return found;
  }

  /** The latest state since the outside time that the entity teleported into, or 0. */
  private long lastTeleport(BlendedStates states, Tracked tracked, long latestTick) {
    boolean isNear = EntitySample.distance(pose, tracked.drawn) <= placement.snapDistance() / 2;
    long first = Math.max(areas.oldestTick, (long) tracked.drawnOutsideTime) + 1;
    for (long tick = latestTick; (!isNear || placement.teleports() != null) && tick >= first; ) {
      moment.set(tick--, 0, areas.oldestTick);
      if (states.sample.take(tracked.entity, placement, moment, 0) && states.sample.teleported) {
        return moment.tick;
      }
    }
    return 0;
  }
}
