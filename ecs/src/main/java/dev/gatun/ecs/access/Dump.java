package dev.gatun.ecs.access;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.asset.AssetLibrary;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Tier;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Describes a state for people, a component to a line. */
public final class Dump {
  private static final int MAX_ENTITIES = 10_000;
  private static final int MAX_ITEMS = 32;

  private final WorldView view;
  private final StringBuilder out = new StringBuilder();

  Dump(WorldView view) {
    this.view = view;
  }

  String world() {
    for (Component<?> component : view.components()) {
      if (component.isGrid()) {
        grid(component);
      } else if (component.isSingleton()) {
        line(component, Entity.NONE);
      }
    }
    int[] seen = {0};
    view.forEach(
        Query.all(),
        entity -> {
          if (seen[0]++ < MAX_ENTITIES) {
            add(entity);
          }
        });
    if (seen[0] > MAX_ENTITIES) {
      out.append("... and ").append(seen[0] - MAX_ENTITIES).append(" more entities\n");
    }
    return out.toString();
  }

  String entity(long entity) {
    add(entity);
    return out.toString();
  }

  private void add(long entity) {
    long id = view.networkId(entity);
    int player = NetworkId.player(id);
    out.append("Entity ")
        .append(Entity.toString(entity))
        .append(", spawned by ")
        .append(player == NetworkId.WORLD ? "the world" : "player " + player)
        .append(" in tick ")
        .append(NetworkId.tick(id))
        .append('\n');
    for (Component<?> component : view.components()) {
      if (component.tier() != Tier.VOLATILE && view.has(entity, component)) {
        out.append("  ");
        line(component, entity);
      }
    }
  }

  private void line(Component<?> component, long entity) {
    out.append(component);
    for (Field field : component.fields()) {
      out.append(' ').append(field.name()).append('=').append(value(view, entity, field));
    }
    out.append('\n');
  }

  /** One field of an entity or, with {@link Entity#NONE}, of a singleton. */
  public static String value(WorldView view, long entity, Field field) {
    boolean single = entity == Entity.NONE;
    return switch (field) {
      case TextField text -> quote((single ? view.read(text) : view.read(entity, text)).toString());
      case ListField list -> items(view, list, single ? view.read(list) : view.read(entity, list));
      default -> named(view, field, single ? view.bits(field) : view.bits(entity, field));
    };
  }

  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      // Text may come from a player, and must not steer the terminal that shows it.
      switch (each) {
        case '\\', '"' -> quoted.append('\\').append(each);
        case '\n' -> quoted.append("\\n");
        default ->
            quoted.append(
                Character.isISOControl(each)
                    ? "\\x" + HexFormat.of().toHexDigits((byte) each)
                    : each);
      }
    }
    return quoted.append('"').toString();
  }

  private static String items(WorldView view, ListField field, ListView list) {
    StringJoiner items = new StringJoiner(", ", "[", "]");
    for (int index = 0; index < Math.min(list.size(), MAX_ITEMS); index++) {
      boolean plain = field.itemFields().getFirst().name().equals(field.name());
      StringJoiner item = plain ? new StringJoiner("") : new StringJoiner(" ", "{", "}");
      for (Field part : field.itemFields()) {
        String label = plain ? "" : part.name().substring(field.name().length() + 1) + "=";
        item.add(label + named(view, part, list.bits(index, part)));
      }
      items.add(item.toString());
    }
    if (list.size() > MAX_ITEMS) {
      items.add("... " + (list.size() - MAX_ITEMS) + " more");
    }
    return items.toString();
  }

  /**
   * No field declares that it holds assets, but an id is a hash that a count hardly ever equals.
   */
  private static String named(WorldView view, Field field, long bits) {
    String value = format(view.numbers(), field, bits);
    String asset =
        field instanceof IntField ? ((AssetLibrary) view.assets()).anyName((int) bits) : null;
    return asset == null ? value : asset + " (" + value + ")";
  }

  /** Like {@link Field#format}, but a real shows its value. */
  public static String format(Numbers numbers, Field field, long bits) {
    if (field instanceof RealField) {
      double value = numbers.toDouble((int) bits);
      return numbers.mode() == Numbers.Mode.FLOAT
          ? String.valueOf((float) value)
          : String.valueOf(value);
    }
    return field.format(bits);
  }

  private void grid(Component<?> component) {
    GridView grid = view.read(component);
    out.append(component).append(' ').append(grid.width()).append('x').append(grid.height());
    for (Field field : component.fields()) {
      int set = 0;
      for (int cell = 0; cell < grid.width() * grid.height(); cell++) {
        set += grid.bits(cell % grid.width(), cell / grid.width(), field) == 0 ? 0 : 1;
      }
      out.append(", ").append(field.name()).append(" set in ").append(set).append(" cells");
    }
    out.append('\n');
  }
}
