package dev.gatun.replication.client;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.wire.Malformed;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one client holds, decoded from its snapshots. A snapshot with the tick of the one before
 * only takes entities away from that.
 */
public final class Mirror {
  /** The most entities that a client holds. */
  public static final int MAX_ENTITIES = 1 << 22;

  /** The most events in one snapshot. */
  public static final int MAX_EVENTS = 1 << 20;

  final Plan plan;

  /** How many snapshots it has read. */
  long snapshots;

  private final SnapshotReader in = new SnapshotReader();

  private final boolean hasReferences;

  private final List<MirroredEntity> spare = new ArrayList<>();
  private final MirroredEntity singletons;

  // By one more than the server's index, which is 0 for the singletons.
  private final LongObjectHashMap<MirroredEntity> byIndex = new LongObjectHashMap<>(64);
  private final LongObjectHashMap<MirroredEntity> byNetworkId = new LongObjectHashMap<>(64);

  private final List<MirroredEntity> entities = new ArrayList<>();
  private final List<MirroredEntity> movers = new ArrayList<>();
  private final List<MirroredEntity> changed = new ArrayList<>();
  private final List<MirroredEntity> gone = new ArrayList<>();
  private final LongLongHashMap goneByHandle = new LongLongHashMap(64);
  private final LongUnaryOperator heldOrGone = this::networkIdOfHeldOrGone;

  // The first so many are the latest snapshot's, and the others are spare.
  private final List<PortableEvent> events = new ArrayList<>();
  private int eventCount;

  private boolean anyCame;
  private boolean isPartial;
  private boolean isWithdrawal;

  /** For how long the next record was held back. */
  private int lateTicks;

  private long tick = -1;
  private long receipt;

  public Mirror(Plan plan) {
    this.plan = plan;
    hasReferences =
        IntStream.range(0, plan.encodingCount())
            .anyMatch(i -> plan.encoding(i).referringGroups != 0);
    singletons = new MirroredEntity(this);
    singletons.shared.enter(plan.encoding(0), 0);
    byIndex.put(0, singletons);
  }

  /**
   * Decodes the next snapshot, from the buffer's position to its limit.
   *
   * @throws Malformed if it is none, and then this mirror is of no more use
   */
  public void read(ByteBuffer snapshot) {
    in.open(snapshot.array(), snapshot.arrayOffset() + snapshot.position(), snapshot.remaining());
    forgetLatestSnapshot();
    long next = in.upTo(NetworkId.MAX_TICK);
    if (next < tick) {
      throw new Malformed("a snapshot is earlier than the one before");
    }
    isWithdrawal = next == tick;
    snapshots++;
    tick = next;
    receipt = in.upTo(Long.MAX_VALUE);
    isPartial = isWithdrawal;
    lateTicks = 0;
    while (in.hasMore()) {
      long head = in.upTo((2L * Entity.MAX_ALIVE + 2) << Protocol.OPERATION_BITS);
      int id = (int) (head >>> Protocol.OPERATION_BITS);
      if (head == Protocol.LATE) {
        lateTicks = (int) in.upTo(Math.min(tick, Integer.MAX_VALUE));
        isPartial |= lateTicks == 0;
        continue;
      }
      int operation = (int) head & ((1 << Protocol.OPERATION_BITS) - 1);
      if (isWithdrawal && operation != Protocol.LEAVE) {
        throw new Malformed("a snapshot adds to the state before it");
      }
      switch (operation) {
        case Protocol.UPDATE -> update(id);
        case Protocol.ENTER -> enter(id);
        case Protocol.LEAVE -> leave(held(id), id % 2 == 1);
        default -> readEvent(id);
      }
    }
    finishSnapshot();
  }

  private void forgetLatestSnapshot() {
    for (int i = 0; i < gone.size(); i++) {
      goneByHandle.remove(gone.get(i).serverHandle);
      spare.add(gone.get(i));
    }
    gone.clear();
    changed.clear();
    eventCount = 0;
    anyCame = false;
  }

  private MirroredEntity held(int id) {
    MirroredEntity entity = byIndex.get(id / 2);
    if (entity == null || id == 1) {
      throw new Malformed("a snapshot names an entity that the client does not hold");
    }
    return entity;
  }

  private void update(int id) {
    MirroredEntity entity = held(id);
    ReceivedValues copy = id % 2 == 1 ? entity.own : entity.shared;
    int groups = (int) in.upTo(0xFFFFFFFFL);
    if (copy == null || copy.encoding == null || (groups & ~copy.groups) != 0) {
      throw new Malformed("a snapshot changes a group that the client does not hold");
    }
    readGroups(entity, copy, copy.encoding, groups);
  }

  private void enter(int id) {
    long handle = in.upTo(Integer.MAX_VALUE) << 32 | Math.max(0, id / 2 - 1);
    KindEncoding encoding = plan.encoding(2 * (int) in.upTo(plan.encodingCount() / 2 - 1) + id % 2);
    int player = (int) in.upTo(NetworkId.MAX_PLAYERS) + NetworkId.WORLD;
    long spawnTick = in.upTo(NetworkId.MAX_TICK);
    long networkId =
        NetworkId.of(
            player,
            spawnTick,
            (int) in.upTo(player < 0 ? Integer.MAX_VALUE : NetworkId.MAX_PLAYER_SPAWNS - 1));
    int groups = (int) in.upTo((1L << encoding.groups.length) - 1);
    if (id == 1
        || (id == 0) != (encoding.kindNumber == 0)
        || (id == 0) != (Entity.generation(handle) == 0)) {
      throw new Malformed("a snapshot confuses an entity with the singletons");
    }
    MirroredEntity entity = id == 0 ? singletons : admit(id / 2, handle, networkId);
    ReceivedValues copy = entity.shared;
    if (encoding.isOwn) {
      entity.own = entity.own != null ? entity.own : new ReceivedValues(encoding.valueCount);
      copy = entity.own;
    }
    copy.enter(encoding, groups);
    entity.reshapedTick = tick;
    readGroups(entity, copy, encoding, groups);
  }

  private MirroredEntity admit(int key, long handle, long networkId) {
    MirroredEntity entity = byIndex.get(key);
    if (entity != null) {
      if (entity.serverHandle == handle && entity.networkId == networkId) {
        return entity;
      }
      // The index has a new entity, whose record came before the old one's leave.
      dismiss(entity);
    }
    if (byNetworkId.containsKey(networkId) || entities.size() + gone.size() >= MAX_ENTITIES) {
      throw new Malformed(
          "a snapshot gives a network id twice, or over " + MAX_ENTITIES + " entities");
    }
    entity = spare.isEmpty() ? new MirroredEntity(this) : spare.removeLast();
    entity.serverHandle = handle;
    entity.networkId = networkId;
    entity.position = entities.size();
    entities.add(entity);
    byIndex.put(key, entity);
    byNetworkId.put(networkId, entity);
    anyCame = true;
    return entity;
  }

  private void readGroups(
      MirroredEntity entity, ReceivedValues copy, KindEncoding encoding, int groups) {
    copy.read(in, encoding, groups);
    copy.lateTicks = lateTicks;
    copy.readSnapshot = snapshots;
    lateTicks = 0;
    if (copy.moving != 0 && !entity.isListedAsMover) {
      entity.isListedAsMover = true;
      movers.add(entity);
    }
    touch(entity);
  }

  private void leave(MirroredEntity entity, boolean own) {
    ReceivedValues copy = own ? entity.own : entity.shared;
    if (copy != null && !entity.equals(singletons)) {
      copy.encoding = null;
      entity.reshapedTick = tick;
      touch(entity);
    }
  }

  private void touch(MirroredEntity entity) {
    if (entity.changedSnapshot != snapshots && !entity.equals(singletons)) {
      changed.add(entity);
    }
    entity.changedSnapshot = snapshots;
  }

  private void dismiss(MirroredEntity entity) {
    MirroredEntity last = entities.removeLast();
    if (!last.equals(entity)) {
      last.position = entity.position;
      entities.set(last.position, last);
    }
    entity.position = -1;
    entity.shared.encoding = null;
    if (entity.own != null) {
      entity.own.encoding = null;
    }
    byIndex.remove(Entity.index(entity.serverHandle) + 1L);
    byNetworkId.remove(entity.networkId);
    goneByHandle.put(entity.serverHandle, entity.networkId);
    gone.add(entity);
  }

  private void readEvent(int type) {
    if (type >= plan.events.size() || eventCount == MAX_EVENTS) {
      throw new Malformed("a snapshot has an unknown event, or over " + MAX_EVENTS);
    }
    if (events.size() == eventCount) {
      events.add(new PortableEvent());
    }
    PortableEvent event = events.get(eventCount++);
    long eventTick = in.upTo(tick - 1);

    event.begin(plan.events.get(type).declared.type(), eventTick, readHandle(), readHandle());
    FieldCodec[] fields = plan.events.get(type).fields;
    for (int i = 0; i < fields.length; i++) {
      event.values[i] = in.value(fields[i]);
    }
    in.endCodes();
  }

  private long readHandle() {
    return in.upTo(Entity.MAX_ALIVE) | in.upTo(Integer.MAX_VALUE) << 32;
  }

  /** Turns the server's handles into network ids, while the entities that just left are known. */
  private void finishEvents() {
    for (int i = 0; i < eventCount; i++) {
      PortableEvent event = events.get(i);
      event.sourceId = networkIdOfHeldOrGone(event.sourceId);
      event.targetId = networkIdOfHeldOrGone(event.targetId);
      event.mapFields(heldOrGone);
    }
  }

  private void finishSnapshot() {
    int kept = 0;
    for (int i = 0; i < changed.size(); i++) {
      MirroredEntity entity = changed.get(i);
      if (entity.copy().encoding != null) {
        changed.set(kept++, entity);
      } else if (entity.position >= 0) {
        dismiss(entity);
      }
    }
    truncate(changed, kept);
    kept = 0;
    for (int i = 0; i < movers.size(); i++) {
      MirroredEntity entity = movers.get(i);
      entity.isListedAsMover = entity.shared.encoding != null && entity.shared.moving != 0;
      if (entity.isListedAsMover) {
        movers.set(kept++, entity);
        touch(entity);
      }
    }
    truncate(movers, kept);
    List<MirroredEntity> referrers = anyCame || !gone.isEmpty() ? entities : changed;
    for (int i = 0; hasReferences && i < referrers.size(); i++) {
      if (referrers.get(i).resolveReferences()) {
        touch(referrers.get(i));
      }
    }
    finishEvents();
  }

  private static void truncate(List<?> list, int size) {
    while (list.size() > size) {
      list.removeLast();
    }
  }

  /** The network id of the server's handle, or 0 if the client does not hold that entity. */
  long networkIdOf(long serverHandle) {
    MirroredEntity entity = byIndex.get(Entity.index(serverHandle) + 1L);
    return entity != null && entity.serverHandle == serverHandle ? entity.networkId : 0;
  }

  private long networkIdOfHeldOrGone(long serverHandle) {
    long networkId = networkIdOf(serverHandle);
    return networkId != 0 ? networkId : goneByHandle.get(serverHandle);
  }

  /** The server's state that this shows, or -1 before the first snapshot. */
  public long tick() {
    return tick;
  }

  /**
   * Whether the budget held back some of the latest state. Other entities than the predicted ones
   * may then be out of date, or not have come yet.
   */
  public boolean isPartial() {
    return isPartial;
  }

  /** Whether the latest snapshot only took entities away, and left the tick as it was. */
  public boolean isWithdrawal() {
    return isWithdrawal;
  }

  /** What the server's queue of this client's inputs said in the latest snapshot. */
  public long receipt() {
    return receipt;
  }

  public Plan plan() {
    return plan;
  }

  public int size() {
    return entities.size();
  }

  public MirroredEntity entity(int index) {
    return entities.get(index);
  }

  public @Nullable MirroredEntity find(long networkId) {
    return byNetworkId.get(networkId);
  }

  public MirroredEntity singletons() {
    return singletons;
  }

  /** Counts the entities that entered, changed, moved on, or had a handle's target come or go. */
  public int changedCount() {
    return changed.size();
  }

  public MirroredEntity changed(int index) {
    return changed.get(index);
  }

  /** Counts the entities that the latest snapshot took away. Only their ids can still be read. */
  public int goneCount() {
    return gone.size();
  }

  public MirroredEntity gone(int index) {
    return gone.get(index);
  }

  /** Counts the latest snapshot's events, which are in the order in which they happened. */
  public int eventCount() {
    return eventCount;
  }

  public PortableEvent event(int index) {
    return events.get(index);
  }
}
