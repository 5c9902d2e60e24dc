package dev.gatun.rollback.engine;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.procedures.LongProcedure;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.area.Issuers;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.SplitMix;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives each entity that a partial tick spawned an id that it keeps. Its handle and network id
 * change when the tick runs whole, since spawns outside the area come in between.
 *
 * <p>The runs of a tick know a spawn by its cause: the system, the entity whose row issued it, and
 * how many that row issued before. An exclusive system has no rows, so there the player stands for
 * the entity, or for a spawn of the world's its position.
 */
public final class StableIds {
  /** No tick spawns so many, so a stable id is nobody's network id. */
  private static final int FIRST_SEQUENCE = 1 << 30;

  /** What is known of one tick that is not confirmed. */
  private static final class Spawns {
    long tick = -1;

    boolean wasPartial;

    /** The stable id of each spawn that any partial run has made. */
    final LongLongHashMap byCause = new LongLongHashMap(256);

    // The network ids that have a stable id, of what the latest run spawned and destroyed.
    final LongList spawned = new LongList();
    final LongList destroyed = new LongList();
  }

  private final @Nullable Spawns[] ticks;
  private final LongLongHashMap byNetworkId = new LongLongHashMap();
  private final LongIntHashMap timesByCause = new LongIntHashMap();

  public StableIds(int historyTicks) {
    ticks = new Spawns[historyTicks + 1];
  }

  /** An entity's stable id, which for most is the network id itself. */
  public long of(long networkId) {
    return byNetworkId.isEmpty() ? networkId : byNetworkId.getOrDefault(networkId, networkId);
  }

  /** What stands for an event's source: its stable id or, if it names none, its issuer's. */
  public long ofSource(TickLog.Emitted events, int event) {
    long source = events.sourceOrigin(event);
    return of(
        source == 0 && events instanceof Issuers issuers ? issuers.issuingEntity(event) : source);
  }

  /** Whether a tick has been partial in some run, so that every later run must note its issuers. */
  public boolean wasPartial(long tick) {
    Spawns spawns = spawnsOf(tick);
    return spawns != null && spawns.wasPartial;
  }

  private @Nullable Spawns spawnsOf(long tick) {
    Spawns spawns = ticks[(int) (tick % ticks.length)];
    return spawns != null && spawns.tick == tick ? spawns : null;
  }

  /**
   * Follows a run of a tick, in place of any earlier one.
   *
   * @param positionOf gives a digest of a new entity's position
   */
  public void ran(long tick, boolean isPartial, TickLog log, LongUnaryOperator positionOf) {
    if (!isPartial && byNetworkId.isEmpty() && !wasPartial(tick)) {
      return;
    }
    Spawns spawns = begin(tick);
    spawns.wasPartial |= isPartial;
    timesByCause.clear();
    TickLog.Emitted events = log.events();
    for (int i = 0, size = events.size(); i < size; i++) {
      EventType<?> type = events.type(i);
      if (type == EventType.SPAWNED && spawns.wasPartial) {
        name(spawns, events.sourceOrigin(i), cause(events, i, positionOf), isPartial);
      } else if (type == EventType.DESTROYED && byNetworkId.containsKey(events.sourceOrigin(i))) {
        spawns.destroyed.accept(events.sourceOrigin(i));
      }
    }
  }

  private Spawns begin(long tick) {
    int slot = (int) (tick % ticks.length);
    Spawns spawns = ticks[slot];
    if (spawns == null) {
      spawns = new Spawns();
      ticks[slot] = spawns;
    }
    if (spawns.tick == tick) {
      forget(spawns.spawned);
    } else {
      spawns.tick = tick;
      spawns.wasPartial = false;
      spawns.byCause.clear();
    }
    spawns.spawned.clear();
    spawns.destroyed.clear();
    return spawns;
  }

  private long cause(TickLog.Emitted events, int event, LongUnaryOperator positionOf) {
    Issuers issuers = (Issuers) events;
    int player = NetworkId.player(events.sourceOrigin(event));
    long issuer = of(issuers.issuingEntity(event));
    if (issuer == 0 && player == NetworkId.WORLD) {
      issuer = positionOf.applyAsLong(events.source(event));
    }
    long cause = SplitMix.key(SplitMix.key(issuers.issuingSystem(event), player), issuer);
    return SplitMix.key(cause, timesByCause.addTo(cause, 1));
  }

  private void name(Spawns spawns, long networkId, long cause, boolean isPartial) {
    long stable = spawns.byCause.get(cause);
    if (stable == 0 && isPartial) {
      stable = NetworkId.of(NetworkId.WORLD, spawns.tick, FIRST_SEQUENCE + spawns.byCause.size());
      spawns.byCause.put(cause, stable);
    }
    if (stable != 0) {
      byNetworkId.put(networkId, stable);
      spawns.spawned.accept(networkId);
    }
  }

  /**
   * Follows an amendment of {@code state}, which {@code world} shows. An edit has no log, so this
   * looks for the entities that are gone, and counts them with the tick before.
   */
  public void amended(long state, WorldView world) {
    Spawns before = state > 0 ? spawnsOf(state - 1) : null;
    if (before == null || byNetworkId.isEmpty()) {
      return;
    }
    LongHashSet gone = new LongHashSet(byNetworkId.keys());
    gone.removeAll((long networkId) -> NetworkId.tick(networkId) >= state);
    world.forEach(Query.all(), entity -> gone.remove(world.networkId(entity)));
    before.destroyed.clear();
    gone.forEach((LongProcedure) before.destroyed::accept);
  }

  /** Forgets the entities that a tick destroyed for good, once listeners have heard of that. */
  public void confirmed(long tick) {
    Spawns spawns = spawnsOf(tick);
    if (spawns != null) {
      forget(spawns.destroyed);
    }
  }

  private void forget(LongList networkIds) {
    for (int i = 0; i < networkIds.size(); i++) {
      byNetworkId.remove(networkIds.get(i));
    }
  }

  /** Follows a load, after which network ids may name other entities. */
  public void clear() {
    byNetworkId.clear();
    Arrays.fill(ticks, null);
  }
}
