package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.ChangedRows;
import dev.gatun.ecs.engine.MatchedTables;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.Attribute;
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

  final LayoutWriter out;

  /** The layout's fields, in the order of their parts. */
  final List<FieldWriter.Column> fields = new ArrayList<>();

  /** The parts of a block that the layout has. */
  int writtenParts;

  /** The parts that can differ from frame to frame. */
  int varyingParts;

  /** Those that rest on something other than table columns, and so are written in every frame. */
  int untrackedParts;

  int blendedParts = InstanceBlock.POSITION | InstanceBlock.ROTATION;

  // Of the current frame.
  float lag;
  long earlierTick;

  /**
   * With areas, what has not changed since this state looks the same on either side of the edge.
   */
  long outsideRestTick;

  private final InstanceSlots slots;
  private final List<List<InstanceBlock>> byTable = new ArrayList<>();

  LayerExtract(
      Layer layer,
      StateReader world,
      InstanceSlots slots,
      LayoutWriter out,
      DrawingContents drawing) {
    this.layer = layer;
    this.slots = slots;
    this.out = out;
    materialIds = layer.materials().stream().mapToInt(drawing.materials::number).toArray();
    meshId = layer.kind() == Layer.Kind.MESHES ? drawing.meshes.number(layer.mesh()) : -1;
    match = world.match(layer.drawn());
    changes = new ChangedRows(world);
    hasScale =
        layer.size().stream().map(Source::field).filter(Objects::nonNull).distinct().count() == 3;
    Placement placement = layer.placement();
    watch(world, InstanceBlock.POSITION, placement.position(), placement.teleports());
    watch(
        world,
        InstanceBlock.ROTATION,
        placement.rotation(),
        placement.rotation().isEmpty() ? null : placement.teleports());
    watch(world, InstanceBlock.SIZE, layer.size(), null);
    watch(world, InstanceBlock.MATERIAL, List.of(), layer.materialField());
    if (layer.chooser() != null || match.hasColdTerms()) {
      varyingParts |= InstanceBlock.MATERIAL;
      untrackedParts |= InstanceBlock.MATERIAL;
    }
    bindLayout(world);
  }

  private void bindLayout(StateReader world) {
    // An interleaved block is written whole, so a new row needs its constants too.
    writtenParts = out.layout.isInterleaved() ? InstanceBlock.ROWS : 0;
    for (int entry = 0; entry < out.layout.entries().size(); entry++) {
      Attribute attribute = out.layout.entries().get(entry).attribute();
      writtenParts |=
          switch (attribute.kind()) {
            case X, Y, Z -> InstanceBlock.POSITION;
            case ROTATION_X, ROTATION_Y, ROTATION_Z, ROTATION_W, ANGLE -> InstanceBlock.ROTATION;
            case SIZE_X, SIZE_Y, SIZE_Z -> InstanceBlock.SIZE;
            case MATERIAL -> InstanceBlock.MATERIAL;
            case ENTITY, NETWORK_ID -> InstanceBlock.ROWS;
            case FIELD -> addField(world, FieldWriter.Column.of(entry, attribute));
          };
    }
    varyingParts |= writtenParts & InstanceBlock.ROWS;
    if ((varyingParts & ~writtenParts & InstanceBlock.MATERIAL) != 0) {
      throw new IllegalArgumentException(
          "The layer of "
              + layer.query()
              + " can hide entities, which it does by a material of -1. Add Attribute.MATERIAL to the layout.");
    }
  }

  private int addField(StateReader world, FieldWriter.Column column) {
    int part = InstanceBlock.FIRST_FIELD << fields.size();
    fields.add(column);
    watch(world, part, List.of(), column.field());
    blendedParts |= column.blend() == Attribute.Blend.NONE ? 0 : part;
    return part;
  }

  private void watch(StateReader world, int part, List<Source> sources, @Nullable Field extra) {
    for (int i = 0; i <= sources.size(); i++) {
      Field field = i < sources.size() ? sources.get(i).field() : extra;
      if (field != null) {
        changes.watch(field, part);
        varyingParts |= part;
        untrackedParts |= world.isInTables(field) ? 0 : part;
      }
    }
  }

  boolean hasUntrackedPose() {
    return (untrackedParts & (InstanceBlock.POSITION | InstanceBlock.ROTATION)) != 0;
  }

  /** Follows the tables as they grow and shrink, and returns whether a drawn column changed. */
  boolean refresh(BlendedStates states, long frame) {
    lag = states.moment.lag(layer.placement());
    earlierTick = states.moment.earlierTick(layer.placement());
    outsideRestTick =
        states.areas.outside.earlierTick(layer.placement()) - (long) states.areas.longestFade - 1;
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
        known.add(new InstanceBlock(table, row, states.live.location(table, row), varyingParts));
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
