package dev.gatun.ecs.engine;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.access.EditorView;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import java.util.function.Consumer;

/**
 * The entities of a world that copies another's. They have its network ids, and their own handles.
 */
public final class EntityCopies {
  private final LongLongHashMap handles = new LongLongHashMap(64);

  /**
   * Makes changes that may write static components too, since a copy may learn those after the
   * spawn.
   */
  public static void change(WorldEditor editor, Consumer<WorldEditor> changes) {
    ((EditorView) editor).storage().cells.withStaticsOpen(changes, editor);
  }

  /**
   * Writes a field of an entity or, with {@link Entity#NONE}, of a singleton, but only if it
   * differs, so that history and drawing pay for no more.
   */
  public static void update(WorldEditor editor, long entity, Field field, long bits) {
    if (Views.bits(editor, entity, field) == bits) {
      return;
    }
    if (entity == Entity.NONE) {
      editor.setBits(field, bits);
    } else {
      editor.setBits(entity, field, bits);
    }
  }

  /** The list or text of an entity or, with {@link Entity#NONE}, of a singleton. */
  public static ListView.Writable items(WorldEditor editor, long entity, GrowingField field) {
    return ((EditorView) editor).writableItems(entity, field);
  }

  /** The copy that has a network id, or {@link Entity#NONE}. */
  public long handleOf(long networkId) {
    return handles.get(networkId);
  }

  public long spawn(WorldEditor editor, long networkId, Blueprint blueprint) {
    long entity = ((EditorView) editor).spawnAs(networkId, blueprint);
    handles.put(networkId, entity);
    return entity;
  }

  /**
   * Destroys the copy that has a network id, if there is one. Relations to it are only cleared: its
   * original may merely be out of sight, and the other world says what else is gone.
   */
  public void destroy(WorldEditor editor, long networkId) {
    long entity = handles.remove(networkId);
    if (entity != Entity.NONE) {
      ((EditorView) editor).destroyAlone(entity);
    }
  }
}
