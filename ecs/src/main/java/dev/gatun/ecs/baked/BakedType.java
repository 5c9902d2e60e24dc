package dev.gatun.ecs.baked;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.ecs.storage.ComponentSlot;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One component, command, order, join or outside state, as a schema's text has it.
 *
 * @param traits a component's tier and whether it is watched, a command's limits, an order's number
 *     or an outside state's version
 */
public record BakedType(String kind, String name, List<String> traits, List<BakedField> fields) {
  public static final String COMPONENT = "component";
  public static final String COMMAND = "command";
  public static final String JOIN = "join";
  public static final String ORDER = "order";
  public static final String OUTSIDE = "outside";
  public static final String WATCHED = "watched";

  static final List<String> KINDS = List.of(COMPONENT, COMMAND, JOIN, ORDER, OUTSIDE);
  static final List<String> TIERS =
      List.of("temporal", "static", "cold", "volatile", "singleton", "grid");

  public static BakedType of(ComponentSlot slot) {
    Component<?> component = slot.component;
    String tier =
        component.isGrid()
            ? "grid"
            : component.isSingleton()
                ? "singleton"
                : component.tier().name().toLowerCase(Locale.ROOT);
    return of(COMPONENT, component, slot.watch() == null ? List.of(tier) : List.of(tier, WATCHED));
  }

  static BakedType of(String kind, RecordType<?> type, List<String> traits) {
    Stream<Field> fields = type.fields().stream().filter(field -> field.role() != Field.Role.ITEM);
    if (type instanceof OrderType<?> order) {
      fields = Stream.concat(fields, Stream.ofNullable(order.items()));
    }
    return new BakedType(kind, type.name(), traits, fields.map(BakedField::of).toList());
  }

  /** A component's tier, or {@code singleton} or {@code grid}. */
  public String tier() {
    return traits.getFirst();
  }

  public boolean isInTables() {
    return tier().equals("temporal") || tier().equals("static");
  }

  public boolean belongsToEntities() {
    return isInTables() || tier().equals("cold");
  }

  @Override
  public String toString() {
    return kind + " " + name;
  }
}
