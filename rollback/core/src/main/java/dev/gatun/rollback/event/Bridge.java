package dev.gatun.rollback.event;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import dev.gatun.rollback.event.BridgeObjects.Link;
import dev.gatun.rollback.reconcile.OpenEvent;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one object of the host's for each entity that matches a query. It goes by the entity's
 * {@link NetworkId}, so an object stays with its entity when a rollback changes the handle, and
 * never passes to the entity that takes the old one. Use it on the thread that drives the
 * simulation.
 *
 * <p>An update costs what the barriers changed. After an amendment, and a rollback across one, it
 * looks at every match.
 */
public final class Bridge<T> implements AutoCloseable {
  /** The most objects that linger. While so many do, others are released at once. */
  public static final int MAX_LINGERING = 1 << 16;

  /** The most unconfirmed structural changes that are followed. Beyond it, all is looked at. */
  public static final int MAX_FOLLOWED_CHANGES = 1 << 22;

  /** Why an object no longer has an entity. */
  public enum Loss {
    /** The entity was destroyed. */
    DESTROYED,
    /** It lives, but does not match the query. */
    UNMATCHED,
    /** A rollback took back its spawn, or a loaded state lacks it. */
    UNDONE
  }

  /** What part an object's entity has in an event. */
  public enum Role {
    /** It caused the event. */
    SOURCE,
    /** The event befell it. */
    TARGET
  }

  /** Makes and frees a host's objects. Its calls have a listener's rights: see {@link Events}. */
  public interface Host<T> {
    /** Makes the object of an entity that has begun to match. */
    T create(WorldView world, long entity);

    /** Frees an object. Each is released once. */
    void release(T object);

    /**
     * The object has lost its entity. Return true to keep it, for a death animation, until {@link
     * Bridge#finish} is called with this network id; or false to have it released now.
     */
    default boolean linger(T object, long networkId, Loss loss) {
      return false;
    }

    /**
     * The object's entity was spawned again by a rerun, was loaded, has another handle, or is back
     * while the object lingers. A rerun may give a network id to an entity of another kind: return
     * false to have the object released and a new one made.
     */
    default boolean rebind(T object, WorldView world, long entity) {
      return true;
    }

    /** Is told of each phase of the events that name the object's entity, while it is kept. */
    default void event(T object, Role role, VisualEvent event) {}
  }

  final TouchedEntities touched;

  private final Events events;
  private final Query query;
  private final Host<T> host;
  private final WorldView world;
  private final long firstEventId;
  private final BridgeObjects<T> links = new BridgeObjects<>();
  private int lingering;
  private long update;

  Bridge(Events events, Query query, Host<T> host, long firstEventId) {
    this.events = events;
    this.query = query;
    this.host = host;
    this.firstEventId = firstEventId;
    world = events.simulation.view();
    touched = new TouchedEntities(events.simulation.tick());
  }

  /** The object of an entity of the current state, or null. */
  public @Nullable T get(long entity) {
    return world.isAlive(entity) ? ofOrigin(world.networkId(entity)) : null;
  }

  /** The object of a network id, lingering or not, or null. */
  public @Nullable T ofOrigin(long networkId) {
    Link<T> link = links.of(events.ids.of(networkId));
    return link == null ? null : link.object();
  }

  /** The number of objects, with those that linger. */
  public int size() {
    return links.size();
  }

  /**
   * Visits each object with its entity's handle, or with {@link Entity#NONE} if it lingers. The
   * action may {@link #finish} the object that it is given.
   */
  public void forEach(ObjLongConsumer<? super T> action) {
    for (int i = links.size() - 1; i >= 0; i = Math.min(i, links.size()) - 1) {
      action.accept(links.at(i).object(), links.at(i).entity);
    }
  }

  /** Releases a lingering object. Returns false if there is none, as when its entity is back. */
  public boolean finish(long networkId) {
    Link<T> link = links.of(events.ids.of(networkId));
    if (link == null || link.entity != Entity.NONE) {
      return false;
    }
    lingering--;
    host.release(links.remove(link));
    return true;
  }

  /** Releases every object, and stops following the simulation. */
  @Override
  public void close() {
    events.guard.requireOutside("close a bridge");
    events.detach(this);
    events.guard.rethrow();
  }

  void releaseAll() {
    lingering = 0;
    while (links.size() > 0) {
      release(links.at(links.size() - 1));
    }
  }

  /** The first half of an update: finds each suspect that matches, and gives it its object. */
  void admit() {
    update++;
    touched.moveTo(events.simulation.tick());
    if (touched.isLost()) {
      for (int i = 0; i < links.size(); i++) {
        touched.suspect(links.at(i).networkId, links.at(i).entity);
      }
      Entities matches = world.select(query);
      for (int row = 0; row < matches.size(); row++) {
        touched.suspect(idOf(matches.entity(row)), matches.entity(row));
      }
    }
    for (int i = 0; i < touched.size(); i++) {
      long networkId = touched.networkId(i);
      Link<T> link = links.of(networkId);
      if (link != null && touched.wasDestroyed(i)) {
        link.destroyedIn = update;
      }
      if ((link == null || link.foundIn != update) && isAlive(networkId, touched.entity(i))) {
        admit(link, networkId, touched.entity(i));
      }
    }
  }

  private void admit(@Nullable Link<T> known, long networkId, long entity) {
    if (!Views.matches(world, entity, query)) {
      if (known != null && known.entity != Entity.NONE) {
        known.entity = entity;
      }
      return;
    }
    try {
      Link<T> link = known;
      if (link == null || !keeps(link, entity)) {
        T object = host.create(world, entity);
        link =
            links.add(networkId, Objects.requireNonNull(object, "A bridge's host created null."));
      }
      link.entity = entity;
      link.foundIn = update;
    } catch (RuntimeException thrown) {
      events.guard.failed(thrown);
    }
  }

  /** Asks the host whether an object still suits its entity, if in doubt, and else releases it. */
  private boolean keeps(Link<T> link, long entity) {
    if (link.entity == entity && !touched.undid(link.networkId)) {
      return true;
    }
    lingering -= link.entity == Entity.NONE ? 1 : 0;
    link.entity = entity;
    link.foundIn = update;
    if (host.rebind(link.object(), world, entity)) {
      return true;
    }
    release(link);
    return false;
  }

  void route(OpenEvent event) {
    if (event.id() >= firstEventId) {
      route(event, Role.SOURCE, event.sourceOrigin() == 0 ? 0 : event.sourceKey);
      route(event, Role.TARGET, event.targetKey);
    }
  }

  private void route(VisualEvent event, Role role, long networkId) {
    Link<T> link = links.of(networkId);
    try {
      if (link != null) {
        host.event(link.object(), role, event);
      }
    } catch (RuntimeException thrown) {
      events.guard.failed(thrown);
    }
  }

  /** The second half: the objects of the suspects that were not found linger, or are released. */
  void dismiss() {
    for (int i = 0; i < touched.size(); i++) {
      Link<T> link = links.of(touched.networkId(i));
      if (link != null && link.entity != Entity.NONE && link.foundIn != update) {
        if (lingers(link)) {
          link.entity = Entity.NONE;
          lingering++;
        } else {
          release(link);
        }
      }
    }
    touched.caughtUp();
  }

  private boolean lingers(Link<T> link) {
    Loss loss = Loss.DESTROYED;
    if (isAlive(link.networkId, link.entity)) {
      loss = Loss.UNMATCHED;
    } else if (link.destroyedIn != update && touched.undid(link.networkId)) {
      loss = Loss.UNDONE;
    }
    try {
      return lingering < MAX_LINGERING && host.linger(link.object(), link.networkId, loss);
    } catch (RuntimeException thrown) {
      events.guard.failed(thrown);
      return false;
    }
  }

  private void release(Link<T> link) {
    try {
      host.release(links.remove(link));
    } catch (RuntimeException thrown) {
      events.guard.failed(thrown);
    }
  }

  private boolean isAlive(long networkId, long entity) {
    return world.isAlive(entity) && idOf(entity) == networkId;
  }

  /** An entity's network id or, if a prediction area spawned it, the stable id in its place. */
  private long idOf(long entity) {
    return events.ids.of(world.networkId(entity));
  }
}
