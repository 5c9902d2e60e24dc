package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.ChangedRows;
import dev.gatun.ecs.engine.MatchedTables;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.parts.DrawingContents;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A layer, bound to a world: the blocks of rows that it draws. */
public final class LayerExtract {
  /** The mesh's number, or -1 for billboards and lights. */
  public final int meshId;

  /** The blocks that have rows in the current frame. */
  public final List<InstanceBlock> blocks = new ArrayList<>();

  final Layer layer;
  final MatchedTables match;

  /** Its flags are a bit for each part of a block. */
  final ChangedRows changes;

  final int[] materialIds;

  /** Whether the size is a vector of three fields, which starts as zeros and then means 1. */
  final boolean hasScale;

  // Of the current frame.
  float lag;
  long earlierTick;

  private final InstanceSlots slots;
  private final boolean[] varying = new boolean[InstanceBlock.MATERIAL + 1];

  /**
   * The parts that rest on something other than table columns, and so are written in every frame.
   */
  private final boolean[] untracked = new boolean[InstanceBlock.MATERIAL + 1];

  private final List<List<InstanceBlock>> byTable = new ArrayList<>();

  LayerExtract(Layer layer, StateReader world, InstanceSlots slots, DrawingContents drawing) {
    this.layer = layer;
    this.slots = slots;
    materialIds = layer.materials().stream().mapToInt(drawing.materials::number).toArray();
    meshId = layer.kind() == Layer.Kind.MESHES ? drawing.meshes.number(layer.mesh()) : -1;
    match = world.match(layer.drawn());
    changes = new ChangedRows(world);
    hasScale =
        layer.size().stream().map(Source::field).filter(Objects::nonNull).distinct().count() == 3;
    Placement placement = layer.placement();
    bind(world, InstanceBlock.POSITION, placement.position(), placement.teleports());
    bind(
        world,
        InstanceBlock.ROTATION,
        placement.rotation(),
        placement.rotation().isEmpty() ? null : placement.teleports());
    bind(world, InstanceBlock.SIZE, layer.size(), null);
    bind(world, InstanceBlock.MATERIAL, List.of(), layer.materialField());
    untracked[InstanceBlock.MATERIAL] |= layer.chooser() != null || match.hasColdTerms();
  }

  private void bind(StateReader world, int part, List<Source> sources, @Nullable Field extra) {
    for (int i = 0; i <= sources.size(); i++) {
      Field field = i < sources.size() ? sources.get(i).field() : extra;
      if (field != null) {
        changes.watch(field, 1 << part);
        varying[part] = true;
        untracked[part] |= !world.isInTables(field);
      }
    }
  }

  boolean varies(int part) {
    return untracked[part] || varying[part];
  }

  boolean isUntracked(int part) {
    return untracked[part];
  }

  /** Follows the tables as they grow and shrink, and returns whether a drawn column changed. */
  boolean refresh(BlendedStates states, long frame) {
    lag = states.lag(layer.placement());
    earlierTick = states.earlierTick(layer.placement());
    boolean changed = false;
    blocks.clear();
    changes.update();
    for (int i = 0; i < match.count(); i++) {
      int table = match.table(i);
      int size = states.live.rows(table);
      while (byTable.size() <= table) {
        byTable.add(new ArrayList<>());
      }
      List<InstanceBlock> known = byTable.get(table);
      for (int row = known.size() * InstanceSlots.ROWS; row < size; row += InstanceSlots.ROWS) {
        known.add(new InstanceBlock(table, row, states.live.location(table, row)));
      }
      for (int ordinal = 0; ordinal < known.size(); ordinal++) {
        InstanceBlock block = known.get(ordinal);
        block.rows = Math.clamp((long) size - block.firstRow, 0, InstanceSlots.ROWS);
        if (block.rows > 0) {
          if (block.slot < 0) {
            block.slot = slots.take();
            block.placedFrame = frame;
          }
          changed |= block.refresh(this, states, frame);
          blocks.add(block);
        } else if (block.slot >= 0) {
          slots.release(block.slot);
          block.slot = -1;
          changed = true;
        }
      }
    }
    return changed;
  }
}
