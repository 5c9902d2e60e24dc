package dev.gatun.ecs.storage;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A component, as one world knows it. */
public final class ComponentSlot {
  /** Where a component's values are. */
  public enum Home {
    TABLE,
    COLD,
    VOLATILE,
    SINGLETON,
    GRID
  }

  public final Component<?> component;
  public final int id;
  public final Home home;
  public final boolean isStatic;

  /** Whether some system reads it as the tick began, perhaps while another writes it. */
  public final boolean isLookedUp;

  /** The component's fields, and then the second column of each list. */
  public final FieldSlot[] fields;

  /** Those of the fields that vary in length. */
  public final FieldSlot[] lists;

  /** The size of a grid, and 0 for any other component. */
  public final int width;

  public final int height;

  @Nullable ChangeWatch watch;
  final long key;

  /**
   * By entity index: for a cold component 1 if it is present, and for a volatile one the network id
   * of the entity that last wrote it. For a singleton, its values by field.
   */
  public final IndexedColumn side;

  ComponentSlot(
      Component<?> component, int id, int firstOrdinal, StoragePlan plan, PageStore store) {
    isLookedUp = plan.lookedUp().contains(component);
    StoragePlan.GridSize size = plan.gridSizes().get(component);
    if (size == null && component.isGrid()) {
      throw new IllegalArgumentException(
          "The grid " + component + " has no size. Give it one with grid(type, width, height).");
    }
    width = size == null ? 0 : size.width();
    height = size == null ? 0 : size.height();
    this.component = component;
    this.id = id;
    isStatic = component.tier() == Tier.STATIC;
    home =
        switch (component.tier()) {
          case TEMPORAL, STATIC ->
              component.isGrid()
                  ? Home.GRID
                  : component.isSingleton() ? Home.SINGLETON : Home.TABLE;
          case COLD -> Home.COLD;
          case VOLATILE -> Home.VOLATILE;
        };
    key = SplitMix.key(0, component.name());
    side =
        new IndexedColumn(
            store,
            home == Home.COLD ? 1 : Long.BYTES,
            home == Home.VOLATILE ? PageStore.UNHASHED : key,
            true);
    List<FieldSlot> all = new ArrayList<>();
    for (Field field : component.fields()) {
      all.add(new FieldSlot(field, this, firstOrdinal + all.size(), false, store));
    }
    lists =
        all.stream().filter(slot -> slot.field instanceof GrowingField).toArray(FieldSlot[]::new);
    for (FieldSlot list : lists) {
      list.place = new FieldSlot(list.field, this, firstOrdinal + all.size(), true, store);
      all.add(list.place);
    }
    fields = all.toArray(FieldSlot[]::new);
    describeColumns();
    reserve();
  }

  private void describeColumns() {
    if (home == Home.COLD || home == Home.SINGLETON) {
      side.describe(
          home == Home.COLD ? IndexedColumn.Role.IDENTITY : IndexedColumn.Role.SINGLETON, this);
    }
    for (int i = 0;
        (home == Home.COLD || home == Home.GRID) && i < component.fields().size();
        i++) {
      fields[i].byIndex.describe(
          home == Home.COLD ? IndexedColumn.Role.COLD_VALUES : IndexedColumn.Role.CELLS, this);
    }
  }

  /** Memory is taken now, because a system that writes these may have others running beside it. */
  private void reserve() {
    for (FieldSlot field : fields) {
      if (home == Home.SINGLETON) {
        field.singletonAddress =
            field.isPlace ? field.byIndex.reserve(0) : side.reserve(field.field.index());
      }
      for (int cell = 0; cell < width * height; cell += Pages.BYTES / field.bytes) {
        field.byIndex.reserve(cell);
      }
    }
  }

  /** Visits the pages of this component's values, but not those that say where lists are. */
  public void forEachHashedPage(IntConsumer action) {
    side.forEachPage(action);
    for (int i = 0; i < component.fields().size(); i++) {
      fields[i].forEachPage(action);
    }
  }

  /** The record of this component's changes, if some system watches it. */
  public @Nullable ChangeWatch watch() {
    return watch;
  }

  @Override
  public String toString() {
    return component.name();
  }
}
