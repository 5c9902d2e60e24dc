package dev.gatun.ecs.baked;

import dev.gatun.ecs.schema.RecordType;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The text of a schema. Each line begins with what it declares, so spacing carries no meaning.
 *
 * <pre>
 * schema 1
 * component 0 Unit temporal watched
 *   field 0 goals list 8
 *     item 0 goals.x byte
 * </pre>
 */
public final class SchemaText {
  private static final String FIRST_LINE = "schema 1";

  private final List<BakedType> types = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();

  private SchemaText() {}

  public static String write(BakedSchema schema) {
    StringBuilder text = new StringBuilder(FIRST_LINE).append('\n');
    int id = 0;
    for (BakedType type : schema.types()) {
      text.append(type.kind()).append(type.kind().equals(BakedType.COMPONENT) ? " " + id++ : "");
      // An outside state may have any name, so what would split a line is escaped.
      text.append(' ')
          .append(
              type.kind().equals(BakedType.OUTSIDE)
                  ? URLEncoder.encode(type.name(), StandardCharsets.UTF_8)
                  : type.name());
      type.traits().forEach(trait -> text.append(' ').append(trait));
      writeFields(text.append('\n'), "  field ", type.fields());
    }
    return text.toString();
  }

  private static void writeFields(StringBuilder text, String prefix, List<BakedField> fields) {
    for (int i = 0; i < fields.size(); i++) {
      BakedField field = fields.get(i);
      text.append(prefix + i + " " + field.name() + " " + field.type() + "\n");
      if (field.kind() == BakedField.Kind.LIST) {
        writeFields(text, "    item ", field.items());
      }
    }
  }

  /**
   * Reads a schema, whatever its line ends, spacing and {@code #} comments.
   *
   * @throws IllegalArgumentException with the line at fault
   */
  public static BakedSchema read(String text) {
    SchemaText reader = new SchemaText();
    boolean begun = false;
    int number = 0;
    for (String raw : text.lines().toList()) {
      number++;
      String line =
          raw.replace("\uFEFF", "").replaceFirst("#.*", "").replaceAll("\\h+", " ").strip();
      if (line.isEmpty()) {
        continue;
      }
      try {
        if (begun) {
          reader.add(List.of(line.split(" ", -1)));
        } else if (!line.equals(FIRST_LINE)) {
          throw new IllegalArgumentException(
              "a schema of this release begins with \"" + FIRST_LINE + "\"");
        }
      } catch (IllegalArgumentException bad) {
        throw new IllegalArgumentException(
            "line " + number + " cannot be read: " + bad.getMessage(), bad);
      }
      begun = true;
    }
    require(begun, "it is empty");
    for (BakedType type : reader.types) {
      require(
          type.fields().stream().noneMatch(field -> field.grows() && field.items().isEmpty()),
          type + " has a list with no items");
    }
    return new BakedSchema(List.copyOf(reader.types));
  }

  private void add(List<String> words) {
    require(words.size() >= 2, "it ends too soon");
    String kind = words.getFirst();
    if (kind.equals("field") || kind.equals("item")) {
      addField(words);
      return;
    }
    require(
        BakedType.KINDS.contains(kind),
        "\"" + kind + "\" is none of field, item, " + String.join(", ", BakedType.KINDS));
    int nameAt = kind.equals(BakedType.COMPONENT) ? 2 : 1;
    require(
        nameAt == 1 || (words.size() > 3 && BakedType.TIERS.contains(words.get(3))),
        "a component has a number, a name, and one of " + BakedType.TIERS);
    boolean outside = kind.equals(BakedType.OUTSIDE);
    require(
        !outside || (words.size() == 4 && words.get(3).matches("-?\\d{1,10}")),
        "an outside state has a name and a version");
    String name =
        outside ? URLDecoder.decode(words.get(nameAt), StandardCharsets.UTF_8) : words.get(nameAt);
    BakedType type =
        new BakedType(kind, name, words.subList(nameAt + 1, words.size()), new ArrayList<>());
    require(seen.add(type.toString()), type + " is declared twice");
    types.add(type);
  }

  private void addField(List<String> words) {
    require(
        words.size() >= 4 && !types.isEmpty(),
        "a field follows its type, and has an index, a name and a kind");
    List<BakedField> siblings = types.getLast().fields();
    BakedField.Kind kind =
        Stream.of(BakedField.Kind.values())
            .filter(each -> each.toString().equals(words.get(3)))
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException("\"" + words.get(3) + "\" is no kind of field"));
    List<BakedField> items =
        kind == BakedField.Kind.TEXT ? List.of(BakedField.UTF8) : new ArrayList<>();
    BakedField field = new BakedField(words.get(2), kind, words.subList(4, words.size()), items);
    if (words.getFirst().equals("item")) {
      require(
          !siblings.isEmpty()
              && siblings.getLast().kind() == BakedField.Kind.LIST
              && !field.grows(),
          "an item follows a list, and is no list itself");
      siblings = siblings.getLast().items();
    }
    require(
        words.get(1).equals(String.valueOf(siblings.size()))
            && siblings.size() < RecordType.MAX_FIELDS,
        "its index should be " + siblings.size());
    require(
        siblings.stream().noneMatch(other -> other.name().equals(field.name())),
        field.name() + " is declared twice");
    siblings.add(field);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
