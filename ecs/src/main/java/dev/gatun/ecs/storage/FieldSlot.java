package dev.gatun.ecs.storage;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A field, as one world knows it. */
public final class FieldSlot {
  public final Field field;
  public final ComponentSlot component;
  public final int bytes;

  /** This field's number among all of the world's. */
  public final int ordinal;

  /** The values of a cold or volatile field by entity index, or of a grid's field by cell. */
  public final IndexedColumn byIndex;

  /** Whether this is a relation or its order, so that an index must follow every write. */
  public final boolean isIndexed;

  final ItemLayout items;

  /** Whether this is the second column of a list, which says where its items are. */
  final boolean isPlace;

  @Nullable FieldSlot place;

  private long[] columnByChunk = new long[0];

  /** This field's live column in each chunk that has one. */
  public final LiveColumn live = new LiveColumn();

  /** Where a singleton's value is, and 0 for any other field. */
  long singletonAddress;

  FieldSlot(Field field, ComponentSlot component, int ordinal, boolean isPlace, PageStore store) {
    this.isPlace = isPlace;
    items = new ItemLayout(field instanceof GrowingField list ? list.itemFields() : List.of());
    this.field = field;
    this.component = component;
    this.ordinal = ordinal;
    bytes = field.bytes();
    isIndexed =
        field instanceof RelationField
            || field.owner().fields().stream()
                .anyMatch(other -> other instanceof RelationField it && field.equals(it.order()));
    byIndex = new IndexedColumn(store, field.bytes(), key(component.key), true);
  }

  /** The second column of a list. */
  public FieldSlot place() {
    return Objects.requireNonNull(place);
  }

  /** The hash key of this field's values within {@code parent}. */
  long key(long parent) {
    return isPlace || component.home == ComponentSlot.Home.VOLATILE
        ? PageStore.UNHASHED
        : SplitMix.key(parent, field.name());
  }

  /** The address of this field's column in a chunk, or 0 if it has none there. */
  public long column(int chunk) {
    return chunk < columnByChunk.length ? columnByChunk[chunk] : 0;
  }

  void forEachPage(IntConsumer action) {
    byIndex.forEachPage(action);
    for (long column : columnByChunk) {
      for (int page = 0; column != 0 && page < bytes; page++) {
        action.accept(Pages.page(column) + page);
      }
    }
  }

  void setColumn(int chunk, long address) {
    if (chunk >= columnByChunk.length) {
      columnByChunk = Arrays.copyOf(columnByChunk, chunk * 2);
    }
    columnByChunk[chunk] = address;
  }
}
