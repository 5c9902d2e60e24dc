package dev.gatun.replay.state;

import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.replay.Migration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The rules that a migration has gathered. */
public final class Mapping {
  public final Set<String> gameNames = new HashSet<>();

  /** From a saved name to today's. */
  public final Map<String, String> componentNames = new LinkedHashMap<>();

  public final Map<String, String> outsideNames = new HashMap<>();

  /** From today's field to the names that it has had. */
  public final Map<Field, List<String>> fieldNames = new LinkedHashMap<>();

  public final Map<Field, Long> defaults = new HashMap<>();
  public final Map<Field, Migration.FieldConverter> converters = new HashMap<>();
  public final Map<String, Migration.OutsideConverter> outsideConverters = new HashMap<>();
  public final Set<String> dropped = new HashSet<>();
  public final Set<String> cropped = new HashSet<>();
  public final List<Map.Entry<Integer, Consumer<? super WorldEditor>>> edits = new ArrayList<>();

  /** Whether a rule drops this saved field, or the list or nested record that it is part of. */
  boolean dropsField(String savedOwner, String savedName) {
    String owner = componentNames.getOrDefault(savedOwner, savedOwner);
    for (int end = savedName.length(); end > 0; end = savedName.lastIndexOf('.', end - 1)) {
      String suffix = "." + savedName.substring(0, end);
      if (dropped.contains(savedOwner + suffix) || dropped.contains(owner + suffix)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The names that a field may have in a save, today's first. An item's follow those of its list.
   */
  List<String> namesOf(Field field) {
    List<String> names = new ArrayList<>(List.of(field.name()));
    names.addAll(fieldNames.getOrDefault(field, List.of()));
    fieldNames.forEach(
        (renamed, oldNames) -> {
          if (renamed instanceof ListField list && list.itemFields().contains(field)) {
            oldNames.forEach(old -> names.add(old + field.name().substring(list.name().length())));
          }
        });
    return names;
  }
}
