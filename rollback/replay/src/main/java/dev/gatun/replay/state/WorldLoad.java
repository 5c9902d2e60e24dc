package dev.gatun.replay.state;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.baked.BakedType;
import dev.gatun.ecs.engine.StateLoader;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replay.Migration;
import dev.gatun.rollback.history.OutsideState;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a saved state into a world whose schema may have changed since. It serves one load. */
public final class WorldLoad {
  private record ComponentMatch(Component<?> target, BakedType baked, List<FieldMatch> fields) {
    boolean isWatched() {
      return baked.traits().contains(BakedType.WATCHED);
    }
  }

  private final SavedWorld saved;
  private final int savedVersion;
  private final Mapping mapping;
  private final StateLoader loader;
  private final Set<String> notes;

  /** By saved name. A component that is dropped has no entry. */
  private final Map<String, ComponentMatch> matches = new HashMap<>();

  public WorldLoad(
      SavedWorld saved, int savedVersion, Mapping mapping, StateLoader loader, Set<String> notes) {
    this.savedVersion = savedVersion;
    this.saved = saved;
    this.mapping = mapping;
    this.loader = loader;
    this.notes = notes;
  }

  /** Follows {@link #matchAll}. */
  public void run(List<OutsideState> outsideStates, BiConsumer<OutsideState, ByteBuffer> restorer) {
    saved.changes.forEach(this::loadRemoved);
    int alive = saved.tables.stream().mapToInt(table -> table.entities().length).sum();
    loader.setDirectory(saved.handles.length, alive, saved.free, saved.spawnCounts);

    // Whole columns go first, while no change of tier has moved a row.
    List<SavedRows> byEntity = new ArrayList<>();
    saved.tables.forEach(table -> loadTable(table, byEntity));
    byEntity.addAll(saved.cold);
    byEntity.forEach(this::loadByEntity);
    saved.singletons.forEach(this::loadByEntity);
    saved.grids.forEach(this::loadGrid);
    startNewSingletons();
    for (SavedWorld.SavedChanges changes : saved.changes) {
      ComponentMatch match = matches.get(changes.removed().type().name());
      if (match != null && match.isWatched()) {
        loader.setChanges(match.target, changes.added(), changes.changed());
      }
    }
    notes.addAll(loader.indexRelations());
    loadOutside(outsideStates, restorer);
  }

  /** Names everything that needs a rule, so that one failed load is enough. */
  public void matchAll(List<OutsideState> outsideStates, boolean refusesLosses) {
    List<String> refusals = new ArrayList<>();
    mapping.defaults.forEach(
        (field, bits) -> {
          if (loader.isNan(field, bits)) {
            refusals.add("The Migration's default for " + field + " is NaN. Give a number.");
          }
        });
    DroppedValues losses = new DroppedValues(saved, mapping);
    for (BakedType type : saved.schema.ofKind(BakedType.COMPONENT)) {
      try {
        match(type);
        ComponentMatch match = matches.get(type.name());
        if (match == null) {
          losses.checkComponent(type);
        } else {
          losses.checkFields(type, match.fields);
        }
      } catch (IllegalArgumentException refused) {
        refusals.add(refused.getMessage());
      }
    }
    for (SavedWorld.SavedGrid grid : saved.grids) {
      ComponentMatch match = matches.get(grid.cells().type().name());
      if (match != null) {
        losses.checkCells(
            grid, match.target, loader.width(match.target), loader.height(match.target));
      }
    }
    Set<String> matchedOutside = new HashSet<>();
    saved.outside.forEach(
        (type, bytes) -> {
          OutsideState state = outsideFor(type, outsideStates);
          if (state == null) {
            losses.checkOutside(type, bytes.remaining());
          } else if (!matchedOutside.add(state.name())) {
            refusals.add(
                "Two saved outside states would both become \""
                    + state.name()
                    + "\". Rename only one of them to it.");
          }
        });
    if (refusesLosses) {
      refusals.addAll(losses.refusals);
    }
    if (!refusals.isEmpty()) {
      throw new IllegalArgumentException(String.join("\n", refusals));
    }
    mapping.componentNames.forEach(
        (old, name) -> {
          if (!isMatched(name)) {
            notes.add("The save has no " + name + ", under that name or as " + old + ".");
          }
        });
  }

  /**
   * A save that has the new name is from after the renaming, so its old name means something else.
   */
  private String todaysName(BakedType type, Map<String, String> renames) {
    String renamed = renames.getOrDefault(type.name(), type.name());
    boolean isLater =
        saved.schema.ofKind(type.kind()).stream().anyMatch(other -> other.name().equals(renamed));
    return isLater ? type.name() : renamed;
  }

  private boolean isMatched(String todaysName) {
    return matches.values().stream().anyMatch(match -> match.target.name().equals(todaysName));
  }

  private void match(BakedType type) {
    String name = todaysName(type, mapping.componentNames);
    Component<?> target =
        loader.components().stream()
            .filter(each -> each.name().equals(name) && each.tier() != Tier.VOLATILE)
            .findFirst()
            .orElse(null);
    if (target != null) {
      BakedType current = loader.baked(target);
      if (isMatched(name)) {
        throw new IllegalArgumentException(
            "Two saved components would both become " + name + ". Rename only one of them to it.");
      }
      if (type.tier().equals(current.tier())
          || (type.belongsToEntities() && current.belongsToEntities())) {
        matches.put(
            type.name(),
            new ComponentMatch(
                target,
                current,
                FieldMatch.all(
                    type.name(), type.fields(), target.fields(), savedVersion, mapping, notes)));
        return;
      }
      if (!mapping.dropped.contains(type.name())) {
        throw new IllegalArgumentException(
            name
                + " was saved as "
                + type.tier()
                + ", and is now "
                + current.tier()
                + ". Load it with a Migration that drops the component.");
      }
    }
    notes.add("Dropped the component " + type.name() + ".");
  }

  private void loadRemoved(SavedWorld.SavedChanges changes) {
    SavedRows rows = changes.removed();
    ComponentMatch match = matches.get(rows.type().name());
    for (int i = 0; match != null && match.isWatched() && i < rows.entities().length; i++) {
      int row = i;
      loader.addRemoved(
          match.target,
          rows.entities()[row],
          standIn -> match.fields.forEach(field -> load(standIn, field, rows, row)));
    }
  }

  private void loadTable(SavedWorld.SavedTable source, List<SavedRows> byEntity) {
    Map<SavedRows, ComponentMatch> inTable = new LinkedHashMap<>();
    for (SavedRows rows : source.components()) {
      ComponentMatch match = matches.get(rows.type().name());
      if (match != null && match.baked.isInTables()) {
        inTable.put(rows, match);
      } else {
        byEntity.add(rows);
      }
    }
    long[] entities = source.entities();
    loader.addRows(
        inTable.values().stream().<Component<?>>map(ComponentMatch::target).toList(),
        entities,
        entity -> saved.networkIds[Entity.index(entity)]);
    inTable.forEach(
        (rows, match) -> {
          for (FieldMatch field : match.fields) {
            if (field.source() >= 0 && field.converter() == null && field.items().isEmpty()) {
              SavedColumn column = rows.columns().get(field.source());
              loader.setColumn(field.field(), column.in.memory, column.start);
            } else {
              IntStream.range(0, entities.length)
                  .forEach(row -> load(entities[row], field, rows, row));
            }
          }
        });
  }

  private void loadByEntity(SavedRows rows) {
    ComponentMatch match = matches.get(rows.type().name());
    for (int row = 0; match != null && row < rows.entities().length; row++) {
      long entity = rows.entities()[row];
      if (entity != Entity.NONE) {
        loader.add(entity, match.target);
      }
      for (FieldMatch field : match.fields) {
        load(entity, field, rows, row);
      }
    }
  }

  private void load(long entity, FieldMatch match, SavedRows rows, int row) {
    if (!(match.field() instanceof GrowingField list)) {
      loader.set(entity, match.field(), value(match, rows, row));
    } else if (match.source() >= 0) {
      SavedColumn column = rows.columns().get(match.source());
      int size = column.size(row);
      if (size > list.maxLength()) {
        throw new IllegalArgumentException(
            list
                + " was saved with "
                + size
                + " items, and now holds at most "
                + list.maxLength()
                + ". Raise its @MaxLength again.");
      }
      LongList items = loader.items();
      for (int index = 0; index < size; index++) {
        for (FieldMatch part : match.items()) {
          items.accept(
              part.source() < 0
                  ? part.fallback()
                  : part.convert(column.item(row, index, part.source()), loader));
        }
      }
      loader.setList(entity, list, size);
    }
  }

  private long value(FieldMatch match, SavedRows rows, int row) {
    return match.source() < 0
        ? match.fallback()
        : match.convert(rows.columns().get(match.source()).bits(row), loader);
  }

  private void loadGrid(SavedWorld.SavedGrid source) {
    ComponentMatch match = matches.get(source.cells().type().name());
    if (match == null) {
      return;
    }
    Component<?> grid = match.target;
    int width = loader.width(grid);
    int height = loader.height(grid);
    if (width != source.width() || height != source.height()) {
      notes.add(
          "The grid "
              + grid
              + " was "
              + source.width()
              + " by "
              + source.height()
              + ". Cells outside its new size were dropped, and new ones have their defaults.");
    }
    for (FieldMatch field : match.fields) {
      long fallback = mapping.defaults.getOrDefault(field.field(), 0L);
      for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
          boolean wasSaved = x < source.width() && y < source.height();
          loader.setCell(
              y * width + x,
              field.field(),
              wasSaved ? value(field, source.cells(), y * source.width() + x) : fallback);
        }
      }
    }
  }

  private void startNewSingletons() {
    for (Component<?> type : loader.components()) {
      if (type.isSingleton() && !isMatched(type.name())) {
        notes.add(type + " is new, and has its defaults.");
        for (Field field : type.fields()) {
          long bits = mapping.defaults.getOrDefault(field, 0L);
          if (type.isGrid()) {
            IntStream.range(0, loader.width(type) * loader.height(type))
                .forEach(cell -> loader.setCell(cell, field, bits));
          } else {
            loader.set(Entity.NONE, field, bits);
          }
        }
      }
    }
  }

  private void loadOutside(
      List<OutsideState> states, BiConsumer<OutsideState, ByteBuffer> restorer) {
    Set<String> restored = new HashSet<>();
    saved.outside.forEach(
        (type, bytes) -> {
          OutsideState state = outsideFor(type, states);
          ByteBuffer current =
              state == null
                  ? null
                  : upgrade(state, (int) Long.parseLong(type.traits().getLast()), bytes);
          if (state == null || current == null) {
            notes.add("Dropped the outside state \"" + type.name() + "\".");
          } else {
            restore(state, current, restorer);
            restored.add(state.name());
          }
        });
    states.stream()
        .filter(state -> !restored.contains(state.name()))
        .forEach(
            state ->
                notes.add(
                    "The outside state \"" + state.name() + "\" is new, and was left as it is."));
  }

  private @Nullable OutsideState outsideFor(BakedType type, List<OutsideState> states) {
    String name = todaysName(type, mapping.outsideNames);
    return states.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }

  private @Nullable ByteBuffer upgrade(OutsideState state, int savedVersion, ByteBuffer bytes) {
    ByteBuffer own = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    Migration.OutsideConverter converter = mapping.outsideConverters.get(state.name());
    if (savedVersion == state.version()) {
      return own;
    } else if (converter != null) {
      return converter.convert(savedVersion, own);
    } else if (mapping.dropped.contains(state.name())) {
      return null;
    }
    throw new IllegalArgumentException(
        "The outside state \""
            + state.name()
            + "\" was saved as version "
            + savedVersion
            + ", and is now "
            + state.version()
            + ". Load it with a Migration that converts or drops it.");
  }

  /** From native memory, as history gives it, since the state may hand it to native code. */
  private static void restore(
      OutsideState state, ByteBuffer bytes, BiConsumer<OutsideState, ByteBuffer> restorer) {
    if (bytes.remaining() > state.maxBytes()) {
      throw new IllegalArgumentException(
          "The outside state \""
              + state.name()
              + "\" was saved with "
              + bytes.remaining()
              + " bytes, and now holds at most "
              + state.maxBytes()
              + ". Raise maxBytes() again.");
    }
    try (Arena arena = Arena.ofShared()) {
      restorer.accept(
          state,
          arena
              .allocate(bytes.remaining(), Long.BYTES)
              .asByteBuffer()
              .put(bytes)
              .flip()
              .order(ByteOrder.LITTLE_ENDIAN));
    } catch (RuntimeException refused) {
      throw new IllegalArgumentException(
          "The outside state \"" + state.name() + "\" refused its saved bytes: " + refused,
          refused);
    }
  }
}
