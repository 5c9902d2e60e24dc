package dev.gatun.replication.client;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.plan.Sheet;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.wire.Malformed;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one client holds, decoded from its frames. A frame's records come in no particular order, so
 * an entity that both leaves and enters in one frame has stayed.
 */
public final class Mirror {
  /** The most entities that a client holds. */
  public static final int MAX_ENTITIES = 1 << 22;

  /** The most events in one frame. */
  public static final int MAX_EVENTS = 1 << 20;

  final Plan plan;

  private final FrameReader in = new FrameReader();
  private final Utf8Check texts = new Utf8Check();
  private final boolean hasReferences;
  private final List<Mirrored> slots = new ArrayList<>();
  private final List<Mirrored> spare = new ArrayList<>();
  private final Mirrored singletons;

  // To slots, from one more than the server's index, and from the network id.
  private final LongLongHashMap byIndex = new LongLongHashMap(64);
  private final LongLongHashMap byNetworkId = new LongLongHashMap(64);

  private final List<Mirrored> entities = new ArrayList<>();
  private final List<Mirrored> movers = new ArrayList<>();
  private final List<Mirrored> changed = new ArrayList<>();
  private final List<Mirrored> gone = new ArrayList<>();
  private final LongLongHashMap goneByHandle = new LongLongHashMap(64);
  private final EventOrder events = new EventOrder();
  private boolean anyCame;
  private long tick = -1;
  private long receipt;

  public Mirror(Plan plan) {
    this.plan = plan;
    hasReferences =
        IntStream.range(0, plan.sheetCount()).anyMatch(i -> plan.sheet(i).referringGroups != 0);
    singletons = new Mirrored(this, 0);
    singletons.shared.enter(plan.sheet(0), 0, -1);
    slots.add(singletons);
  }

  /**
   * Decodes the next frame, from the buffer's position to its limit.
   *
   * @throws Malformed if it is none, and then this mirror is of no more use
   */
  public void read(ByteBuffer frame) {
    in.open(frame.array(), frame.arrayOffset() + frame.position(), frame.remaining());
    forgetLatestFrame();
    long next = in.upTo(NetworkId.MAX_TICK);
    if (next <= tick) {
      throw new Malformed("a frame is no later than the one before");
    }
    tick = next;
    receipt = in.upTo(Long.MAX_VALUE);
    if (in.upTo(1) == 1) {
      for (int i = 0; i < entities.size(); i++) {
        leave(entities.get(i), false);
        leave(entities.get(i), true);
      }
    }
    while (in.hasMore()) {
      long head = in.upTo((2L * Entity.MAX_ALIVE + 2) << Protocol.OPERATION_BITS);
      int id = (int) (head >>> Protocol.OPERATION_BITS);
      switch ((int) head & ((1 << Protocol.OPERATION_BITS) - 1)) {
        case Protocol.UPDATE -> update(id);
        case Protocol.ENTER -> enter(id);
        case Protocol.LEAVE -> leave(held(id), id % 2 == 1);
        default -> events.read(in, plan, id, tick);
      }
    }
    finishFrame();
  }

  private void forgetLatestFrame() {
    for (int i = 0; i < gone.size(); i++) {
      goneByHandle.remove(gone.get(i).serverHandle);
      spare.add(gone.get(i));
    }
    gone.clear();
    changed.clear();
    events.clear();
    anyCame = false;
  }

  private Mirrored held(int id) {
    Mirrored entity = slots.get((int) byIndex.get(id / 2));
    if (entity.slot == 0 && id != 0) {
      throw new Malformed("a frame names an entity that the client does not hold");
    }
    return entity;
  }

  private void update(int id) {
    Mirrored entity = held(id);
    Copy copy = id % 2 == 1 ? entity.own : entity.shared;
    int groups = (int) in.upTo(0xFFFFFFFFL);
    if (copy == null || copy.sheet == null || (groups & ~copy.groups) != 0) {
      throw new Malformed("a frame changes a group that the client does not hold");
    }
    readGroups(entity, copy, copy.sheet, groups);
  }

  private void enter(int id) {
    long handle = in.upTo(Integer.MAX_VALUE) << 32 | Math.max(0, id / 2 - 1);
    Sheet sheet = plan.sheet(2 * (int) in.upTo(plan.sheetCount() / 2 - 1) + id % 2);
    int player = (int) in.upTo(NetworkId.MAX_PLAYERS) + NetworkId.WORLD;
    long spawnTick = in.upTo(NetworkId.MAX_TICK);
    long networkId =
        NetworkId.of(
            player,
            spawnTick,
            (int) in.upTo(player < 0 ? Integer.MAX_VALUE : NetworkId.MAX_PLAYER_SPAWNS - 1));
    int groups = (int) in.upTo((1L << sheet.groups.length) - 1);
    if (id == 1
        || (id == 0) != (sheet.kindNumber == 0)
        || (id == 0) != (Entity.generation(handle) == 0)) {
      throw new Malformed("a frame confuses an entity with the singletons");
    }
    Mirrored entity = id == 0 ? singletons : admit(id / 2, handle, networkId);
    Copy copy = entity.shared;
    if (sheet.isOwn) {
      entity.own = entity.own != null ? entity.own : new Copy(sheet.valueCount);
      copy = entity.own;
    }
    copy.enter(sheet, groups, tick);
    readGroups(entity, copy, sheet, groups);
  }

  private Mirrored admit(int key, long handle, long networkId) {
    Mirrored entity = slots.get((int) byIndex.get(key));
    if (entity.serverHandle == handle && entity.networkId == networkId) {
      return entity;
    }
    if (entity.slot != 0) {
      // The index has a new entity, whose record came before the old one's leave.
      dismiss(entity);
    }
    if (byNetworkId.get(networkId) != 0 || slots.size() - spare.size() > MAX_ENTITIES) {
      throw new Malformed(
          "a frame gives a network id twice, or over " + MAX_ENTITIES + " entities");
    }
    if (spare.isEmpty()) {
      spare.add(new Mirrored(this, slots.size()));
      slots.add(spare.getLast());
    }
    entity = spare.removeLast();
    entity.serverHandle = handle;
    entity.networkId = networkId;
    entity.position = entities.size();
    entities.add(entity);
    byIndex.put(key, entity.slot);
    byNetworkId.put(networkId, entity.slot);
    anyCame = true;
    return entity;
  }

  private void readGroups(Mirrored entity, Copy copy, Sheet sheet, int groups) {
    copy.read(in, sheet, groups);
    if (sheet.listCount > 0) {
      texts.check(copy, sheet, groups);
    }
    if (copy.moving != 0 && !entity.isListedAsMover) {
      entity.isListedAsMover = true;
      movers.add(entity);
    }
    touch(entity);
  }

  private void leave(Mirrored entity, boolean own) {
    Copy copy = own ? entity.own : entity.shared;
    if (copy != null && copy.enteredTick != tick && entity.slot != 0) {
      copy.sheet = null;
      touch(entity);
    }
  }

  private void touch(Mirrored entity) {
    if (entity.changedTick != tick && entity.slot != 0) {
      changed.add(entity);
    }
    entity.changedTick = tick;
  }

  private void dismiss(Mirrored entity) {
    Mirrored last = entities.removeLast();
    if (last.slot != entity.slot) {
      last.position = entity.position;
      entities.set(last.position, last);
    }
    entity.position = -1;
    entity.shared.sheet = null;
    if (entity.own != null) {
      entity.own.sheet = null;
    }
    byIndex.remove(Entity.index(entity.serverHandle) + 1L);
    byNetworkId.remove(entity.networkId);
    goneByHandle.put(entity.serverHandle, entity.networkId);
    gone.add(entity);
  }

  private void finishFrame() {
    int kept = 0;
    for (int i = 0; i < changed.size(); i++) {
      Mirrored entity = changed.get(i);
      if (entity.copy().sheet != null) {
        changed.set(kept++, entity);
      } else if (entity.position >= 0) {
        dismiss(entity);
      }
    }
    truncate(changed, kept);
    kept = 0;
    for (int i = 0; i < movers.size(); i++) {
      Mirrored entity = movers.get(i);
      entity.isListedAsMover = entity.shared.sheet != null && entity.shared.moving != 0;
      if (entity.isListedAsMover) {
        movers.set(kept++, entity);
        touch(entity);
      }
    }
    truncate(movers, kept);
    List<Mirrored> referrers = anyCame || !gone.isEmpty() ? entities : changed;
    for (int i = 0; hasReferences && i < referrers.size(); i++) {
      if (referrers.get(i).resolveReferences()) {
        touch(referrers.get(i));
      }
    }
    events.finish(this);
  }

  private static void truncate(List<?> list, int size) {
    while (list.size() > size) {
      list.removeLast();
    }
  }

  /** The network id of the server's handle, or 0 if the client does not hold that entity. */
  long networkIdOf(long serverHandle) {
    Mirrored entity = slots.get((int) byIndex.get(Entity.index(serverHandle) + 1L));
    return entity.serverHandle == serverHandle ? entity.networkId : 0;
  }

  long networkIdOfHeldOrGone(long serverHandle) {
    long networkId = networkIdOf(serverHandle);
    return networkId != 0 ? networkId : goneByHandle.get(serverHandle);
  }

  /** The server's state that this shows, or -1 before the first frame. */
  public long tick() {
    return tick;
  }

  /** What the server's queue of this client's inputs said in the latest frame. */
  public long receipt() {
    return receipt;
  }

  public Plan plan() {
    return plan;
  }

  public int size() {
    return entities.size();
  }

  public Mirrored entity(int index) {
    return entities.get(index);
  }

  public @Nullable Mirrored find(long networkId) {
    int slot = (int) byNetworkId.get(networkId);
    return slot == 0 ? null : slots.get(slot);
  }

  public Mirrored singletons() {
    return singletons;
  }

  /** Counts the entities that entered, changed, moved on, or had a handle's target come or go. */
  public int changedCount() {
    return changed.size();
  }

  public Mirrored changed(int index) {
    return changed.get(index);
  }

  /** Counts the entities that the latest frame took away. Only their ids can still be read. */
  public int goneCount() {
    return gone.size();
  }

  public Mirrored gone(int index) {
    return gone.get(index);
  }

  /** Counts the latest frame's events, which are in the order in which they happened. */
  public int eventCount() {
    return events.size();
  }

  public MirroredEvent event(int index) {
    return events.get(index);
  }
}
