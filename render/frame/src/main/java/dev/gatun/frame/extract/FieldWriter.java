package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.parts.FieldValues;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the attributes that a host added to what a layer says: fields, and entities' ids. */
final class FieldWriter {
  /**
   * A field in a layout.
   *
   * @param source the field as a number, or null if it holds an entity
   */
  record Column(int entry, Field field, @Nullable Source source, Attribute.Blend blend) {
    static Column of(int entry, Attribute attribute) {
      Field field = Objects.requireNonNull(attribute.field());
      Source source =
          attribute.isId() ? null : new Source(field, attribute.factor(), attribute.offset());
      return new Column(entry, field, source, attribute.blend());
    }
  }

  private final BlendedStates states;
  private final StateReader live;
  private final Blends blends;
  private final SourceReader reader;
  private final BlockPair pair;
  private final long[] wholes = new long[InstanceSlots.ROWS];

  FieldWriter(BlendedStates states, Blends blends, SourceReader reader, BlockPair pair) {
    this.states = states;
    live = states.live;
    this.blends = blends;
    this.reader = reader;
    this.pair = pair;
  }

  void writeIds(InstanceBlock block, LayoutWriter out) {
    int handles = out.entryOf(Attribute.Kind.ENTITY);
    int networkIds = out.entryOf(Attribute.Kind.NETWORK_ID);
    if (handles == LayoutWriter.UNWANTED && networkIds == LayoutWriter.UNWANTED) {
      return;
    }
    readBits(block, null);
    if (handles != LayoutWriter.UNWANTED) {
      out.store(handles, wholes, block.rows);
    }
    if (networkIds != LayoutWriter.UNWANTED) {
      for (int row = 0; row < block.rows; row++) {
        wholes[row] = live.networkId(wholes[row]);
      }
      out.store(networkIds, wholes, block.rows);
    }
  }

  void write(Column column, LayerExtract layer, InstanceBlock block, boolean blending) {
    LayoutWriter out = layer.out;
    Field field = column.field;
    Source source = column.source;
    if (live.isInTables(field) && !has(block, 0, field)) {
      // Zero has the same bits in every format.
      Format zeros = out.format(column.entry) == Format.INT32 ? Format.INT32 : Format.FLOAT;
      reader.fill(out.column(column.entry, zeros), 0);
      out.store(column.entry, zeros, block.rows);
    } else if (source == null
        || (column.blend == Attribute.Blend.NONE && out.format(column.entry).isInteger())) {
      writeWholes(column, block, out);
    } else {
      FloatSlice target = out.column(column.entry, Format.FLOAT);
      if (blending) {
        pair.readField(source, field, layer, block);
        FloatSlice now = pair.now[BlockPair.OTHER];
        FloatSlice then = pair.then[BlockPair.OTHER];
        if (column.blend == Attribute.Blend.ANGLE) {
          blends.lerpAngles(now, then, pair.lags, block.rows, target);
        } else {
          blends.lerp(now, then, pair.lags, block.rows, target);
        }
      } else {
        reader.read(source, block, live, target);
      }
      out.store(column.entry, Format.FLOAT, block.rows);
    }
  }

  /** Never through a float, which has only 24 bits. */
  private void writeWholes(Column column, InstanceBlock block, LayoutWriter out) {
    Field field = column.field;
    Source source = column.source;
    boolean asItIs =
        source == null
            || (source.factor() == 1 && source.offset() == 0 && FieldValues.isWhole(field));
    if (asItIs
        && live.isInTables(field)
        && field.bytes() == Integer.BYTES
        && out.format(column.entry) == Format.INT32) {
      live.copy(field, block.location, InstanceSlots.ROWS, out.column(column.entry, Format.INT32));
      out.store(column.entry, Format.INT32, block.rows);
      return;
    }
    readBits(block, field);
    for (int row = 0; source != null && !asItIs && row < block.rows; row++) {
      wholes[row] =
          has(block, row, field)
              ? out.encode(column.entry, states.value(source, field, wholes[row]))
              : 0;
    }
    out.store(column.entry, wholes, block.rows);
  }

  private void readBits(InstanceBlock block, @Nullable Field field) {
    if (field == null || live.isInTables(field)) {
      FloatSlice bits = reader.raw(live, block, field);
      int bytes = StateReader.bytes(field);
      for (int row = 0; row < block.rows; row++) {
        wholes[row] = bits.bits(row, bytes);
      }
      return;
    }
    Arrays.fill(wholes, 0);
    for (int row = 0; row < block.rows; row++) {
      if (has(block, row, field)) {
        wholes[row] = live.bits(live.entityAt(block.location + row), block.location + row, field);
      }
    }
  }

  private boolean has(InstanceBlock block, int row, Field field) {
    return live.has(live.entityAt(block.location + row), block.location + row, field);
  }
}
