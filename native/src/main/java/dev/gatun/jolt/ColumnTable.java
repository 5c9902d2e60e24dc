package dev.gatun.jolt;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.jolt.generated.Shim;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The addresses of some components' columns, chunk by chunk, as the shim's header lays them out.
 * The columns come in the order of the components, and of their records' fields.
 */
final class ColumnTable {
  final Query query;

  private final Arena arena;
  private final Component<?>[] components;
  private final Field[] fields;
  private final int[] ends;
  private final int wordsPerChunk;
  private final Consumer<ChunkView> addChunk = this::addChunk;
  private MemorySegment words;
  private int chunks;

  ColumnTable(Arena arena, int wordsPerChunk, Component<?> required, Component<?>... optional) {
    this.arena = arena;
    this.wordsPerChunk = wordsPerChunk;
    query = Query.all(required).optional(optional);
    components =
        Stream.concat(Stream.of(required), Stream.of(optional)).toArray(Component<?>[]::new);
    fields =
        Stream.of(components).map(Component::fields).flatMap(List::stream).toArray(Field[]::new);
    ends = Stream.of(components).mapToInt(component -> component.fields().size()).toArray();
    Arrays.parallelPrefix(ends, Integer::sum);
    if (Shim.GJ_TABLE_COLUMNS() + fields.length != wordsPerChunk) {
      throw new IllegalStateException("The fields of " + query + " are not those of the shim.");
    }
    words = arena.allocate(JAVA_LONG, 4L * wordsPerChunk);
  }

  /** Finds the columns as they are now. They stay there until the next barrier. */
  void gather(WorldView world) {
    chunks = 0;
    world.readChunks(query, addChunk);
  }

  MemorySegment words() {
    return words;
  }

  int chunks() {
    return chunks;
  }

  /** The field in one word of a chunk. */
  Field field(int word) {
    return fields[word - Shim.GJ_TABLE_COLUMNS()];
  }

  private void addChunk(ChunkView chunk) {
    long first = (long) chunks++ * wordsPerChunk;
    if ((first + wordsPerChunk) * Long.BYTES > words.byteSize()) {
      words = arena.allocate(2 * words.byteSize(), Long.BYTES).copyFrom(words);
    }

    words.setAtIndex(JAVA_LONG, first + Shim.GJ_TABLE_ROWS(), chunk.size());
    words.setAtIndex(JAVA_LONG, first + Shim.GJ_TABLE_ENTITY(), Views.nativeAddress(chunk, null));
    int field = 0;
    for (int component = 0; component < components.length; component++) {
      boolean present = chunk.has(components[component]);
      for (; field < ends[component]; field++) {
        long address = present ? Views.nativeAddress(chunk, fields[field]) : 0;
        words.setAtIndex(JAVA_LONG, first + Shim.GJ_TABLE_COLUMNS() + field, address);
      }
    }
  }
}
