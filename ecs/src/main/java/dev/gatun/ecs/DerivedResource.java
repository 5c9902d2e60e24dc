package dev.gatun.ecs;

/**
 * A cache or an index in a game's own objects. It is never part of the state, so systems must get
 * the same results from it however much or little it remembers. See {@link Derived}. One that is
 * {@link AutoCloseable} is closed with its world. The world calls these methods on the thread that
 * drives it. Systems that only consult it may read it on several threads at once.
 */
public interface DerivedResource {
  /**
   * Forgets everything, because the state was restored, loaded or edited, or a tick was undone, or
   * because ticks have passed without a call of an overridden {@link #refresh}. It is called before
   * the next refresh, and at other times too.
   */
  void invalidate();

  /**
   * Catches up with the state that a tick begins with, before any system that declares this
   * resource runs. A tick that skips them all does not call it.
   */
  default void refresh(WorldView start) {}
}
