package dev.gatun.replay.state;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.StateContents;
import dev.gatun.ecs.engine.StateContents.Section;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.replay.file.FileBlock;
import dev.gatun.replay.file.HeapBytes;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.OutsideState;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Writes one retained state. Components are numbered as in the schema's text, and come in that
 * order. Nothing here depends on where anything lay in memory.
 *
 * <pre>
 * state      | hash | network id of each slot | free handles | spawn counts | tables | component ... | outside state ... |
 * table      | components | the number of each | entities | the columns of each |
 * component  | cold: entities, columns | singleton: columns | grid: width, height, columns |
 *            | if watched: added, changed, removed entities, and the columns of the removed |
 * column     | value ... |    or for a list or text    | size of each | item ... |
 * </pre>
 */
public final class StateEncoder {
  private final EngineHistory states;
  private final WorldView view;
  private final StateReader state;
  private final StateContents contents;
  private final List<Component<?>> components;
  private final Bytes<byte[]> out;
  private final LongConsumer settled;

  private StateEncoder(Simulation simulation, long tick, Bytes<byte[]> out, LongConsumer settled) {
    this.settled = settled;
    this.out = out;
    states = EngineHistory.of(simulation);
    view = simulation.history().at(tick);
    state = new StateReader(view);
    contents = new StateContents(state);
    components = view.components().stream().filter(each -> each.tier() != Tier.VOLATILE).toList();
  }

  /** {@code settled} is told from time to time up to where the bytes are final. */
  public static void write(
      Simulation simulation, long tick, Bytes<byte[]> out, LongConsumer settled) {
    out.writeLong(simulation.history().hash(tick));
    new StateEncoder(simulation, tick, out, settled).write(tick);
  }

  private void write(long tick) {
    List<Section> tables = contents.tables();
    Section networkIds = contents.networkIds();
    makeRoom(
        bytesOf(networkIds) + tables.stream().mapToLong(StateEncoder::bytesOf).sum() + (1 << 16));
    out.writeInt(networkIds.size());
    writeColumn(networkIds, null);
    writeLongs(contents.freeHandles());
    writeLongs(contents.spawnCounts());
    out.writeInt(tables.size());
    tables.forEach(this::writeTable);
    components.forEach(this::writeComponent);

    List<OutsideState> outside = states.outsideStates();
    IntStream.range(0, outside.size())
        .boxed()
        .sorted(Comparator.comparing(index -> outside.get(index).name()))
        .forEach(
            index -> {
              ByteBuffer saved = states.outsideBytes(index, tick);
              out.writeInt(saved.remaining());
              int at = reserve(saved.remaining());
              saved.get(HeapBytes.array(out), at, saved.remaining());
            });
  }

  private static long bytesOf(Section rows) {
    long fieldBytes =
        rows.components().stream()
            .flatMap(each -> each.fields().stream())
            .mapToLong(Field::bytes)
            .sum();
    return rows.size() * (Long.BYTES + fieldBytes);
  }

  private void writeTable(Section table) {
    out.writeInt(table.components().size());
    table.components().forEach(component -> out.writeInt(components.indexOf(component)));
    out.writeInt(table.size());
    writeColumn(table, null);
    writeColumns(table);
  }

  private void writeComponent(Component<?> component) {
    if (component.isGrid()) {
      out.writeInt(view.read(component).width()).writeInt(view.read(component).height());
    }
    if (component.isSingleton()) {
      writeColumns(contents.singleton(component));
    } else if (component.tier() == Tier.COLD) {
      long[] holders = contents.holders(component);
      writeLongs(holders);
      writeColumns(contents.cold(component, holders));
    }
    StateContents.Changed changes = contents.changes(component);
    if (changes != null) {
      writeLongs(changes.added());
      writeLongs(changes.changed());
      writeLongs(changes.removed());
      writeColumns(changes.lastValues());
    }
  }

  private void writeColumns(Section rows) {
    for (Component<?> component : rows.components()) {
      for (Field field : component.fields()) {
        if (field instanceof GrowingField list) {
          writeLists(list, rows.lists(list));
        } else {
          writeColumn(rows, field);
        }
      }
    }
  }

  private void writeColumn(Section rows, @Nullable Field field) {
    int at = reserve((long) StateReader.bytes(field) * rows.size());
    rows.copy(field, MemorySegment.ofArray(HeapBytes.array(out)), at, settled);
  }

  private void writeLists(GrowingField field, long[] lists) {
    for (long list : lists) {
      writeValue(Integer.BYTES, StateReader.size(list));
    }
    List<Field> parts = field.itemFields();
    for (long list : lists) {
      for (int index = 0; index < StateReader.size(list); index++) {
        for (int part = 0; part < parts.size(); part++) {
          writeValue(parts.get(part).bytes(), state.item(field, list, index, part));
        }
      }
    }
  }

  private void writeLongs(long[] values) {
    out.writeInt(values.length);
    for (long value : values) {
      writeValue(Long.BYTES, value);
    }
  }

  private void writeValue(int bytes, long bits) {
    makeRoom(bytes);
    switch (bytes) {
      case 1 -> out.writeByte((byte) bits);
      case 2 -> out.writeShort((short) bits);
      case 4 -> out.writeInt((int) bits);
      default -> out.writeLong(bits);
    }
  }

  private int reserve(long bytes) {
    makeRoom(bytes);
    int at = (int) out.writePosition();
    out.writePosition(at + bytes);
    return at;
  }

  private void makeRoom(long bytes) {
    long end = out.writePosition() + bytes;
    if (end > FileBlock.MAX_BYTES) {
      throw new IllegalStateException(
          "A saved state holds at most "
              + FileBlock.MAX_BYTES
              + " bytes. Split the world into several.");
    }
    if (end > out.realCapacity()) {
      out.ensureCapacity(end);
    }
  }
}
