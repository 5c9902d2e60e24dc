package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * All relations of one world. Systems write their fields like any others, and a barrier finds those
 * writes from the marks that history uses. An editor reports its own as it makes them.
 */
public final class Relations {
  private static final LongList NONE_DOOMED = new LongList(0);

  private final Storage storage;
  private final PageStore store;
  private final PageMap live;
  private final RelationSlot[] all;
  private final RelationSlot[][] byComponent;
  private final LongList sources;
  private final IntConsumer followPage = this::followPage;

  Relations(Storage storage) {
    this.storage = storage;
    store = storage.store;
    live = store.live();
    byComponent =
        storage.schema.types.stream()
            .map(
                type ->
                    type.fields().stream()
                        .filter(RelationField.class::isInstance)
                        .map(field -> new RelationSlot(storage, (RelationField) field))
                        .toArray(RelationSlot[]::new))
            .toArray(RelationSlot[][]::new);
    all = Stream.of(byComponent).flatMap(Stream::of).toArray(RelationSlot[]::new);
    sources = storage.buffers.newList();
  }

  /** The index of a field that is a relation. */
  public RelationIndex index(FieldSlot field) {
    RelationSlot[] relations = byComponent[field.component.id];
    int at = 0;
    while (!relations[at].field.equals(field)) {
      at++;
    }
    return relations[at].index;
  }

  boolean isIn(ComponentSlot component) {
    return byComponent[component.id].length > 0;
  }

  /** Precedes a barrier or an edit. */
  void begin() {
    for (RelationSlot relation : all) {
      relation.begin();
    }
    followMarked();
  }

  /** Follows all writes since the last commit. Those that were followed before change nothing. */
  public void followMarked() {
    if (all.length > 0) {
      store.forEachMarked(followPage);
    }
  }

  private void followPage(int page) {
    Object owner = store.owner(page);
    int first = store.firstElement(page);
    if (owner instanceof TableColumn column && column.field != null && column.field.isIndexed) {
      int rowsLeft = column.table.size(live) - storage.tables.tableRow(first);
      int end = first + Math.min(rowsLeft, Pages.BYTES / column.bytes);
      for (RelationSlot relation : byComponent[column.field.component.id]) {
        for (int location = first; location < end; location++) {
          relation.follow(storage.tables.liveHandle(location), location);
        }
      }
    } else if (owner instanceof IndexedColumn column
        && column.role() == IndexedColumn.Role.COLD_VALUES
        && isIndexed(column)) {
      for (int index = first; index < first + Pages.BYTES / column.bytes(); index++) {
        if (column.component().side.readLiveByte(index) != 0) {
          follow(storage.directory.handleAt(index), column.component());
        }
      }
    }
  }

  private static boolean isIndexed(IndexedColumn cold) {
    for (FieldSlot field : cold.component().fields) {
      if (field.byIndex.equals(cold)) {
        return field.isIndexed;
      }
    }
    return false;
  }

  /** Follows writes to one component of an entity. */
  public void follow(long entity, ComponentSlot component) {
    for (RelationSlot relation : byComponent[component.id]) {
      relation.follow(entity, storage.directory.findLive(entity));
    }
  }

  /** Follows writes to rows that have just been spawned. */
  public void followSpawns(Tables.Shape shape, int first, int count) {
    for (RelationSlot relation : all) {
      ComponentSlot component = relation.field.component;
      if (shape.table().has(component.id) || shape.cold().contains(component)) {
        for (int row = first; row < first + count; row++) {
          int location = shape.table().location(row);
          relation.follow(storage.tables.liveHandle(location), location);
        }
      }
    }
  }

  /** Precedes the removal of a component from an entity, or the entity's destruction. */
  void beforeRemoval(long entity, ComponentSlot component) {
    for (RelationSlot relation : byComponent[component.id]) {
      relation.index.remove(Entity.index(entity));
    }
  }

  /** Applies the rules to fields that were given a dead entity. See {@link #prepareDestroys}. */
  public void settleDangling(LongList doomed) {
    for (RelationSlot relation : all) {
      relation.settleDangling(doomed);
    }
  }

  /**
   * Adds to a list of entity indices all that must be destroyed with them, sorts it, and clears the
   * survivors' fields that name any of them. An index may be in the list more than once.
   */
  public void prepareDestroys(LongList doomed) {
    for (int i = 0; all.length > 0 && i < doomed.size(); i++) {
      for (RelationSlot relation : all) {
        if (relation.destroysSources) {
          relation.index.removeAll((int) doomed.get(i), doomed);
        }
      }
    }
    doomed.sort();
    for (int i = 0; all.length > 0 && i < doomed.size(); i++) {
      clearSources((int) doomed.get(i), doomed);
    }
  }

  /** Clears every field that names an entity, whatever its rule. */
  public void clearSources(long target) {
    clearSources(Entity.index(target), NONE_DOOMED);
  }

  /** Sources that die too keep their values, which a system that watches removals may want. */
  private void clearSources(int target, LongList doomed) {
    for (RelationSlot relation : all) {
      sources.clear();
      relation.index.removeAll(target, sources);
      for (int i = 0; i < sources.size(); i++) {
        if (!doomed.contains(sources.get(i))) {
          relation.clearField((int) sources.get(i));
        }
      }
    }
  }

  /** Follows the destroys of a barrier or an edit. */
  public void requireNoCycle() {
    for (RelationSlot relation : all) {
      relation.requireNoCycle(false);
    }
  }

  /**
   * Builds the indices of a state that was loaded, which may be from before a handle was declared a
   * relation. Returns a sentence for each relation whose rule had to be applied.
   */
  public List<String> rebuild() {
    if (all.length == 0) {
      return List.of();
    }
    for (RelationSlot relation : all) {
      relation.begin();
    }
    for (int index = 0; index < storage.directory.slots(live); index++) {
      int location = storage.directory.locationAt(index);
      long entity = storage.directory.handleAt(index);
      for (RelationSlot relation : all) {
        if (location != 0 && storage.has(live, entity, location, relation.field.component)) {
          relation.follow(entity, location);
        }
      }
    }
    LongList doomed = new LongList();
    List<String> notes =
        Stream.of(all).flatMap(relation -> settleLoaded(relation, doomed)).toList();
    prepareDestroys(doomed);
    storage.destroyLoaded(doomed);
    for (RelationSlot relation : all) {
      relation.requireNoCycle(true);
    }
    return notes;
  }

  private static Stream<String> settleLoaded(RelationSlot relation, LongList doomed) {
    int count = relation.settleDangling(doomed);
    String outcome = relation.destroysSources ? "Those were destroyed." : "It was cleared there.";
    return count == 0
        ? Stream.empty()
        : Stream.of(
            "%s is a relation, and named a dead entity in %d of its sources. %s"
                .formatted(relation.field.field, count, outcome));
  }
}
