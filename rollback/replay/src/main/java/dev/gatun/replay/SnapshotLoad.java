package dev.gatun.replay;

import dev.gatun.ecs.engine.StateLoader;
import dev.gatun.replay.state.Mapping;
import dev.gatun.replay.state.SavedWorld;
import dev.gatun.replay.state.WorldLoad;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.SavedState;
import dev.gatun.rollback.history.OutsideState;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One load of a snapshot. Whatever it refuses, it refuses while the world can still be set back.
 */
final class SnapshotLoad implements SavedState {
  final Set<String> notes = new LinkedHashSet<>();

  private final Fingerprint saved;
  private final SavedWorld world;

  /** Null where the game must be the very one that made the snapshot. */
  private final @Nullable Migration migration;

  private final boolean isPlayback;

  /** A load for a playback, whose world and outside states must behave as in the recording. */
  static SnapshotLoad asRecorded(Snapshot checkpoint) {
    return new SnapshotLoad(checkpoint, null, true);
  }

  SnapshotLoad(Snapshot snapshot, @Nullable Migration migration, boolean isPlayback) {
    this.isPlayback = isPlayback;
    saved = snapshot.fingerprint();
    world = snapshot.world();
    this.migration = migration;
  }

  @Override
  public long tick() {
    return world.tick;
  }

  @Override
  public void requireFit(Simulation app) {
    Fingerprint current = Fingerprint.of(app);
    if (migration == null) {
      requireNone(saved.matchChangesIn(current));
      return;
    }
    if (!current.game().equals(saved.game())
        && !migration.mapping.gameNames.contains(saved.game())) {
      throw new IllegalArgumentException(
          "This is a save of "
              + saved.game()
              + ", not of "
              + current.game()
              + ". Load it with its own game, or with a Migration that renames the game.");
    }
    if (saved.version() > current.version()) {
      throw new IllegalArgumentException(
          "This is a save of version "
              + saved.version()
              + " of "
              + saved.game()
              + ", and the game is version "
              + current.version()
              + ". Upgrade the game.");
    }
    saved.notableChangesIn(current).forEach(change -> notes.add("Since the save, " + change + "."));
  }

  @Override
  public void load(StateLoader loader, List<OutsideState> outsideStates) {
    Mapping mapping = migration == null ? new Mapping() : migration.mapping;
    WorldLoad load = new WorldLoad(world, saved.version(), mapping, loader, notes);
    // With no migration every change is refused below, so there is no rule to suggest.
    load.matchAll(outsideStates, migration != null);
    load.run(outsideStates, isPlayback ? OutsideState::restore : OutsideState::restoreFromSave);
    if (isPlayback) {
      loader.beginReplay();
    }
    if (migration == null) {
      requireNone(notes);
    }
  }

  private static void requireNone(Collection<String> changes) {
    if (!changes.isEmpty()) {
      throw new IllegalArgumentException(
          "This recording needs the very game that made it, and since then:\n  "
              + String.join("\n  ", changes)
              + "\nUse that version of the game, built with those settings, or make a new app with load.");
    }
  }
}
