package dev.gatun.replay;

import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Values;
import dev.gatun.replay.state.Mapping;
import dev.gatun.rollback.Game;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a game knows of its older saves, beyond what matching by name can tell. Each rule applies
 * only to a save that needs it, so one migration serves saves of every age. One thread at a time
 * may use it.
 */
public final class Migration {
  /** Rewrites the saved bytes of an outside state whose version has changed. */
  @FunctionalInterface
  public interface OutsideConverter {
    /** Returns today's layout of what version {@code savedVersion} wrote. */
    ByteBuffer convert(int savedVersion, ByteBuffer saved);
  }

  /** Rewrites the saved value of a field whose type has changed. */
  @FunctionalInterface
  public interface FieldConverter {
    /** Returns today's bits for those that {@link Game#version} {@code savedVersion} saved. */
    long convert(int savedVersion, long savedBits);
  }

  final Mapping mapping = new Mapping();

  /** A migration with no rules. */
  public Migration() {}

  /** The game used to have another name. */
  public Migration renameGame(String savedName) {
    mapping.gameNames.add(savedName);
    return this;
  }

  /** A component used to have another name. */
  public Migration rename(String savedName, Component<?> component) {
    return rename(mapping.componentNames, savedName, component.name());
  }

  /**
   * A field, or a field of a list's items, used to have another name within its component: {@code
   * "hp"}, or {@code "Unit.hp"}.
   */
  public Migration rename(String savedName, Field field) {
    String prefix = field.owner().name() + ".";
    mapping
        .fieldNames
        .computeIfAbsent(field, _ -> new ArrayList<>())
        .add(savedName.startsWith(prefix) ? savedName.substring(prefix.length()) : savedName);
    return this;
  }

  private Migration rename(Map<String, String> names, String savedName, String name) {
    String earlier = names.putIfAbsent(savedName, name);
    if (earlier != null && !earlier.equals(name)) {
      throw new IllegalArgumentException(
          savedName + " is renamed to " + earlier + " already. Give it one new name, today's.");
    }
    return this;
  }

  /** An outside state used to have another name. */
  public Migration renameOutsideState(String savedName, String name) {
    return rename(mapping.outsideNames, savedName, name);
  }

  /** Gives values, other than zero, to fields that a save lacks. */
  public Migration defaults(Consumer<? super Values.Writer> values) {
    Values.Writer writer = (field, bits) -> mapping.defaults.put(field, field.checkBits(bits));
    values.accept(writer);
    return this;
  }

  /**
   * A field has changed its type, or an enum has lost a constant: turns its saved bits into
   * today's. The saved bits of an enum are the ordinal that it had.
   */
  public Migration convert(Field field, FieldConverter converter) {
    if (mapping.converters.putIfAbsent(field, converter) != null) {
      throw new IllegalArgumentException(
          field + " has a converter already. Give it one, which tests savedVersion.");
    }
    return this;
  }

  /** An outside state has changed its version. */
  public Migration convert(String outsideState, OutsideConverter converter) {
    if (mapping.outsideConverters.putIfAbsent(outsideState, converter) != null) {
      throw new IllegalArgumentException(
          outsideState + " has a converter already. Give it one, which tests savedVersion.");
    }
    return this;
  }

  /**
   * Gives up the saved values of a component, a field such as {@code "Unit.route"}, or an outside
   * state, where the game no longer has it or cannot load its form. Such a save is otherwise
   * refused. Naming a list or a nested record covers its fields.
   */
  public Migration drop(String savedName) {
    mapping.dropped.add(savedName);
    return this;
  }

  /** Gives up the saved cells that lie outside a grid's present size. */
  public Migration crop(Component<?> grid) {
    if (!grid.isGrid()) {
      throw new IllegalArgumentException(grid + " is no grid. To give up its values, use drop.");
    }
    mapping.cropped.add(grid.name());
    return this;
  }

  /**
   * Edits a world that was saved before this {@link Game#version}, once it is loaded. Edits run in
   * the order of their versions, and for one version in the order given.
   */
  public Migration before(int version, Consumer<? super WorldEditor> edit) {
    mapping.edits.add(Map.entry(version, edit));
    return this;
  }
}
