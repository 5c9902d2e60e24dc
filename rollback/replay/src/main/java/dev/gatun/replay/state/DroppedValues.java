package dev.gatun.replay.state;

import dev.gatun.ecs.baked.BakedField;
import dev.gatun.ecs.baked.BakedType;
import dev.gatun.ecs.schema.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the stored values that a load would lose, though no rule of its migration says so. */
final class DroppedValues {
  /** A sentence for each, with the rules that would let it load. */
  final List<String> refusals = new ArrayList<>();

  private final SavedWorld saved;
  private final Mapping mapping;

  DroppedValues(SavedWorld saved, Mapping mapping) {
    this.saved = saved;
    this.mapping = mapping;
  }

  /** For a component that nothing matches. Even one with no fields stores who has it. */
  void checkComponent(BakedType type) {
    if (!mapping.dropped.contains(type.name()) && rowsOf(type).findAny().isPresent()) {
      refuse(
          "the component " + type.name(),
          "rename(\"" + type.name() + "\", component)",
          type.name());
    }
  }

  void checkFields(BakedType type, List<FieldMatch> matches) {
    List<SavedRows> stored = rowsOf(type).toList();
    for (int i = 0; i < type.fields().size() && !stored.isEmpty(); i++) {
      int source = i;
      BakedField field = type.fields().get(source);
      FieldMatch match =
          matches.stream().filter(each -> each.source() == source).findFirst().orElse(null);
      if (match == null) {
        checkField(type, field);
      } else if (field.grows() && stored.stream().anyMatch(rows -> hasItems(rows, source))) {
        IntStream.range(0, field.items().size())
            .filter(part -> match.items().stream().noneMatch(each -> each.source() == part))
            .forEach(part -> checkField(type, field.items().get(part)));
      }
    }
  }

  private void checkField(BakedType type, BakedField field) {
    if (!mapping.dropsField(type.name(), field.name())) {
      String name = type.name() + "." + field.name();
      refuse("the field " + name, "rename(\"" + field.name() + "\", field)", name);
      if (!mapping.fieldNames.isEmpty()) {
        refusals.add("A rename needs that exact old name, and a new field that the save lacks.");
      }
    }
  }

  /** A cell of zeros is blank, so a grid may shrink past those. */
  void checkCells(SavedWorld.SavedGrid grid, Component<?> target, int newWidth, int newHeight) {
    int width = grid.width();
    if ((width <= newWidth && grid.height() <= newHeight)
        || mapping.cropped.contains(target.name())) {
      return;
    }
    IntStream.range(0, width * grid.height())
        .filter(cell -> cell % width >= newWidth || cell / width >= newHeight)
        .filter(cell -> grid.cells().columns().stream().anyMatch(values -> values.bits(cell) != 0))
        .findFirst()
        .ifPresent(
            cell ->
                refusals.add(
                    "The save has values in the cell ("
                        + cell % width
                        + ", "
                        + cell / width
                        + ") of "
                        + target
                        + ", which is now "
                        + newWidth
                        + " by "
                        + newHeight
                        + ". Enlarge it again, or load it with a Migration that has crop(grid)."));
  }

  /** For an outside state that nothing matches. */
  void checkOutside(BakedType type, int bytes) {
    if (bytes > 0 && !mapping.dropped.contains(type.name())) {
      refuse(
          "the outside state \"" + type.name() + "\"",
          "renameOutsideState(\"" + type.name() + "\", name)",
          type.name());
    }
  }

  private void refuse(String what, String renameRule, String savedName) {
    refusals.add(
        "The save has values of "
            + what
            + ", which the game no longer stores. Load it with a Migration that has "
            + renameRule
            + " or drop(\""
            + savedName
            + "\").");
  }

  private Stream<SavedRows> rowsOf(BakedType type) {
    Stream<SavedRows> ofEntities =
        Stream.of(
                saved.tables.stream().flatMap(table -> table.components().stream()),
                saved.cold.stream(),
                saved.singletons.stream(),
                saved.changes.stream().map(SavedWorld.SavedChanges::removed))
            .flatMap(rows -> rows)
            .filter(rows -> rows.entities().length > 0);
    return Stream.concat(ofEntities, saved.grids.stream().map(SavedWorld.SavedGrid::cells))
        .filter(rows -> rows.type().name().equals(type.name()));
  }

  private static boolean hasItems(SavedRows rows, int field) {
    return IntStream.range(0, rows.entities().length)
        .anyMatch(row -> rows.columns().get(field).size(row) > 0);
  }
}
