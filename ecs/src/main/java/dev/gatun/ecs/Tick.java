package dev.gatun.ecs;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Temporaries;
import dev.gatun.ecs.schedule.Lane;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Real;

/**
 * What a system knows of the tick that it runs in. It is valid only in the call that received it.
 * Use it only on the thread of the call that gave it.
 */
public sealed interface Tick permits Lane {
  /** In place of a player: the host, whose command carries its own orders. */
  int HOST = NetworkId.WORLD;

  /** The number of the state that this tick began with. */
  long number();

  /** The length of a tick. */
  float seconds();

  /** The length of a tick, as a real. */
  @Real
  int realSeconds();

  /** The length of a tick, in Q16.16. */
  int q16Seconds();

  /** The length of a tick, in Q32.32. */
  long q32Seconds();

  /** The arithmetic of this world's reals. */
  Numbers numbers();

  /** The number of players, each of whom has a command. */
  int players();

  /** A player's command for this tick, or the {@link #HOST}'s. */
  CommandView command(int player);

  /** The singletons that the system reads, as earlier systems left them. */
  Singletons singletons();

  /** The world's assets and prefabs. */
  Assets assets();

  /** What has happened to a component that the system watches since the system's last turn. */
  Changes changes(Component<?> component);

  /** This thread's scratch memory. */
  Scratch scratch();

  /** Reused vectors, quaternions and transforms, good until the system's call returns. */
  Temporaries temporaries();

  /** A derived resource that the system uses or consults. */
  <T extends DerivedResource> T derived(Derived<T> resource);

  /** The world as this tick began, for the components that the system looks up. */
  WorldView start();

  /**
   * Begins a search of a grid that the system declared. It sees the members as this tick began, or
   * with {@code searchesLive} as earlier systems left them.
   */
  Search search(SpatialGrid grid);

  /** The result of the latest such search, and short ways to search a circle. */
  Neighbours neighbours(SpatialGrid grid);

  /** All messages of a type that earlier systems sent in this tick. */
  Inbox inbox(MessageType<?> type);

  /** Pushes any entity, as {@link Chunk#push} does a row. One that is not alive is ignored. */
  void push(long entity);

  /** Takes the values that a chunk system reduces. */
  Reducer reducer();

  /** The outbox of an exclusive system. A chunk system takes its own from the chunk. */
  Outbox outbox();
}
