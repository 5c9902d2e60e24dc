package dev.gatun.ecs.access;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.asset.PrefabValues;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives new entities the values of a prefab. */
final class PrefabInitializer implements Operations.Initializer {
  private final EditorView editor;
  private @Nullable PrefabValues prefab;

  PrefabInitializer(EditorView editor) {
    this.editor = editor;
  }

  PrefabInitializer of(PrefabValues prefab) {
    this.prefab = prefab;
    return this;
  }

  @Override
  public void initialize(Chunk chunk, int spawnedBefore) {
    PrefabValues values = Objects.requireNonNull(prefab);
    for (int i = 0; i < values.fields.length; i++) {
      FieldSlot slot = editor.storage.schema.slot(values.fields[i]);
      if (slot.field instanceof GrowingField) {
        for (int row = 0; row < chunk.size(); row++) {
          editor
              .permit
              .lists()
              .writeAside(chunk.entity(row), slot)
              .appendBuffered(values.items, (int) values.bits[i]);
        }
      } else if (slot.component.home == ComponentSlot.Home.TABLE && chunk.size() > 1) {
        ((ChunkCursor) chunk).fill(slot, values.bits[i]);
      } else {
        for (int row = 0; row < chunk.size(); row++) {
          chunk.setBits(row, slot.field, values.bits[i]);
        }
      }
    }
  }
}
