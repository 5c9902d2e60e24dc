package dev.gatun.ecs.access;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.NumberOrder;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The handles that one query matched when it was last asked. */
public final class QueryResult implements Entities {
  private final LongList handles;
  private final Permit permit;
  private final Map<Field, QueryResult> ascendingBy = new HashMap<>();
  private final Map<Field, QueryResult> descendingBy = new HashMap<>();
  private @Nullable LongList keys;

  QueryResult(Permit permit) {
    handles = permit.newList();
    this.permit = permit;
  }

  QueryResult fill(QueryMatch match, PageReader state) {
    handles.clear();
    match.forEach(state, handles);
    return this;
  }

  /** Each order has a result of its own, so that a loop over one may select the query again. */
  QueryResult forOrder(Field field, boolean descending) {
    Map<Field, QueryResult> results = descending ? descendingBy : ascendingBy;
    QueryResult result = results.get(field);
    if (result == null) {
      result = new QueryResult(permit);
      results.put(field, result);
    }
    return result;
  }

  /** Sorts by a field, and equals by index. A key is 32 bits of a value, over what breaks ties. */
  QueryResult sort(StateView view, Field field, boolean descending) {
    if (field instanceof GrowingField || field instanceof EntityField) {
      throw new IllegalArgumentException(
          field + " has no order. Sort by a number, an enum or a boolean.");
    }
    permit.readable(field);
    int size = handles.size();
    for (int row = 0; row < size; row++) {
      long entity = handles.get(row);
      long key = key(view, entity, field, descending);
      // A wide value's low half has no sign.
      long low = field.bytes() == Long.BYTES ? key ^ Integer.MIN_VALUE : key;
      handles.set(row, low << 32 | Entity.index(entity));
    }
    handles.sort();
    for (int row = 0; row < size; row++) {
      handles.set(row, view.handleAt((int) handles.get(row)));
    }
    if (field.bytes() == Long.BYTES) {
      sortByHighHalves(view, field, descending);
    }
    return this;
  }

  private void sortByHighHalves(StateView view, Field field, boolean descending) {
    if (keys == null) {
      keys = permit.newList();
    }
    keys.clear();
    for (int row = 0; row < handles.size(); row++) {
      keys.accept((key(view, handles.get(row), field, descending) & (-1L << 32)) | row);
    }
    keys.sort();
    for (int row = 0; row < keys.size(); row++) {
      keys.set(row, handles.get((int) keys.get(row)));
    }
    handles.clear();
    handles.addRange(keys, 0, keys.size());
  }

  private static long key(StateView view, long entity, Field field, boolean descending) {
    long key =
        NumberOrder.key(
            field, NumberOrder.isFloating(field, view.numbers()), view.bits(entity, field));
    return descending ? ~key : key;
  }

  @Override
  public int size() {
    permit.requireOpen();
    return handles.size();
  }

  @Override
  public long entity(int row) {
    if (row < 0 || row >= size()) {
      throw new IndexOutOfBoundsException(
          "The query matched " + size() + " entities, so none is number " + row + ".");
    }
    return handles.get(row);
  }
}
