package dev.gatun.replay.state;

import dev.gatun.ecs.baked.BakedField;
import dev.gatun.ecs.engine.StateLoader;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.replay.Migration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where one of today's fields gets its value.
 *
 * @param source the saved field's index among its siblings, or -1 for none
 * @param converter from saved bits to today's, or null if they are the same
 * @param items the same for each field of a list's items
 */
record FieldMatch(
    Field field,
    int source,
    @Nullable LongUnaryOperator converter,
    long fallback,
    List<FieldMatch> items) {

  /** Matches by name, and adds to {@code notes} what was dropped or given a default. */
  static List<FieldMatch> all(
      String owner,
      List<BakedField> saved,
      List<Field> current,
      int savedVersion,
      Mapping mapping,
      Set<String> notes) {
    List<String> names = saved.stream().map(BakedField::name).toList();
    List<FieldMatch> matches = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    Map<Integer, Field> renames = new HashMap<>();
    for (Field field : current) {
      if (!names.contains(field.name())) {
        renames.put(sourceOf(field, names, mapping), field);
      }
    }
    for (Field field : current) {
      int source = sourceOf(field, names, mapping);
      if (source >= 0 && renames.containsKey(source) && names.get(source).equals(field.name())) {
        // Its name was given up, and has been used again since. A new list starts empty.
        if (!mapping.defaults.containsKey(field) && !(field instanceof GrowingField)) {
          refusals.add(
              "The Migration renames the saved "
                  + field.name()
                  + " to "
                  + renames.get(source)
                  + ", which leaves no value for "
                  + field
                  + ". Give it one with defaults(...), or in place of renaming copy the value in before(...).");
        }
        source = -1;
      }
      FieldMatch match = null;
      try {
        match =
            source < 0
                ? null
                : of(owner, field, source, saved.get(source), savedVersion, mapping, notes);
      } catch (IllegalArgumentException refused) {
        refusals.add(refused.getMessage());
      }
      if (match == null) {
        List<String> oldNames = mapping.fieldNames.get(field);
        notes.add(
            "The field "
                + field
                + " is new, and has its default."
                + (oldNames == null || source >= 0
                    ? ""
                    : " The save has none of its old names " + oldNames + "."));
        match =
            new FieldMatch(
                field,
                -1,
                null,
                mapping.defaults.getOrDefault(field, field.initialBits()),
                List.of());
      }
      matches.add(match);
    }
    if (!refusals.isEmpty()) {
      throw new IllegalArgumentException(String.join("\n", refusals));
    }
    for (int i = 0; i < saved.size(); i++) {
      int source = i;
      if (matches.stream().noneMatch(match -> match.source == source)) {
        notes.add("Dropped the field " + owner + "." + names.get(i) + ".");
      }
    }
    return matches;
  }

  private static int sourceOf(Field field, List<String> savedNames, Mapping mapping) {
    return mapping.namesOf(field).stream()
        .mapToInt(savedNames::indexOf)
        .filter(index -> index >= 0)
        .findFirst()
        .orElse(-1);
  }

  private static @Nullable FieldMatch of(
      String owner,
      Field field,
      int source,
      BakedField saved,
      int savedVersion,
      Mapping mapping,
      Set<String> notes) {
    BakedField current = BakedField.of(field);
    Migration.FieldConverter converter = mapping.converters.get(field);
    LongUnaryOperator given =
        converter == null ? null : bits -> converter.convert(savedVersion, bits);
    if (saved.kind() == current.kind()) {
      List<FieldMatch> items =
          switch (field) {
            case TextField text ->
                List.of(new FieldMatch(text.itemFields().getFirst(), 0, null, 0, List.of()));
            case ListField list ->
                all(owner, saved.items(), list.itemFields(), savedVersion, mapping, notes);
            default -> List.of();
          };
      boolean hasOtherConstants =
          field instanceof EnumField<?> && !saved.detail().equals(current.detail());
      return new FieldMatch(
          field,
          source,
          hasOtherConstants ? byConstant(field, saved, current, given) : null,
          0,
          items);
    }
    if (given != null && !saved.grows() && !current.grows()) {
      notes.add("Converted " + field + " from " + saved.kind() + " to " + current.kind() + ".");
      return new FieldMatch(field, source, given, 0, List.of());
    }
    if (mapping.dropsField(owner, saved.name())) {
      return null;
    }
    throw new IllegalArgumentException(
        field
            + " was saved as "
            + saved.kind()
            + ", and is now "
            + current.kind()
            + ". Load it with a Migration that has "
            + (saved.grows() || current.grows() ? "" : "convert(field, (version, bits) -> ...) or ")
            + "drop(\""
            + owner
            + "."
            + saved.name()
            + "\")."
            + (saved.grows() || current.grows()
                ? ""
                : " A converter takes and gives bits, so make a float's with Float.floatToIntBits."));
  }

  private static LongUnaryOperator byConstant(
      Field field, BakedField saved, BakedField current, @Nullable LongUnaryOperator given) {
    int[] ordinals = saved.detail().stream().mapToInt(current.detail()::indexOf).toArray();
    return bits -> {
      if (ordinals[(int) bits] >= 0) {
        return ordinals[(int) bits];
      }
      if (given == null) {
        throw new IllegalArgumentException(
            field
                + " was saved with the constant "
                + saved.detail().get((int) bits)
                + ", which its enum no longer has. Load it with a Migration that converts the field.");
      }
      return given.applyAsLong(bits);
    };
  }

  long convert(long savedBits, StateLoader loader) {
    if (converter == null) {
      return savedBits;
    }
    long bits = converter.applyAsLong(savedBits);
    try {
      if (!loader.isNan(field, field.checkBits(bits))) {
        return bits;
      }
    } catch (IllegalArgumentException outOfRange) {
      // Worded below, for a converter and not for a system.
    }
    throw new IllegalArgumentException(
        "The Migration turned the saved "
            + savedBits
            + " into the bits "
            + bits
            + ", which are no value for "
            + field
            + ". Return what Field describes as its bits.");
  }
}
