package dev.gatun.host.screen;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.frame.model.EntityModel;
import dev.gatun.frame.model.WorldModel;
import dev.gatun.vulkan.panel.Panels;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists the fields of the selected entity, or, with none selected, of the world's singletons. */
final class Inspector {
  private static final int MAX_FIELDS_SHOWN = 64;
  private static final int ROW_POINTS = 13;

  /** The panel's padding and its scroll bar. */
  private static final int FRAME_POINTS = 40;

  private final WorldModel world;
  private @Nullable EntityModel entity;

  Inspector(WorldView view) {
    world = new WorldModel(view);
  }

  void select(long handle) {
    entity = handle == Entity.NONE ? null : world.entity(handle);
  }

  long selected() {
    return entity == null ? Entity.NONE : entity.handle();
  }

  /** The selected entity's fields, for the report. */
  List<String> fields() {
    EntityModel model = entity;
    return model == null
        ? List.of()
        : model.components().stream()
            .flatMap(component -> component.fields().stream())
            .map(field -> field + "=" + model.text(field))
            .toList();
  }

  /** Adds the rows of a panel of this width. */
  void show(Panels panels, int width, List<String> footer) {
    int columns = Math.max(8, (width - FRAME_POINTS) / Panels.CHARACTER_POINTS);
    if (entity == null) {
      panels.line("World", Panels.TEXT);
      footer.forEach(line -> panels.lines(line, columns, Panels.DIM));
      world.singletons().forEach(singleton -> show(panels, columns, singleton, world::text));
      return;
    }
    int client = NetworkId.player(entity.networkId());
    panels.line(
        entity.isAlive()
            ? "Entity " + Entity.toString(entity.handle())
            : "The entity is not in this state.",
        Panels.TEXT);
    panels.lines(
        "spawned by "
            + (client == NetworkId.WORLD ? "the world" : "player " + client)
            + " in tick "
            + NetworkId.tick(entity.networkId()),
        columns,
        Panels.DIM);
    for (Component<?> component : entity.components()) {
      show(panels, columns, component, entity::text);
    }
  }

  private static void show(
      Panels panels, int columns, Component<?> component, Function<Field, String> values) {
    panels.line("", Panels.DIM);
    panels.line(
        component.name()
            + (component.tier() == Tier.TEMPORAL
                ? ""
                : " (" + component.tier().name().toLowerCase(Locale.ROOT) + ")"),
        Panels.ACCENT);
    List<Field> fields = component.fields();
    int nameLength =
        Math.min(
            columns / 2, fields.stream().mapToInt(field -> field.name().length()).max().orElse(0));
    int perRow = columns - nameLength - 1;
    for (Field field : fields.subList(0, Math.min(fields.size(), MAX_FIELDS_SHOWN))) {
      String value = values.apply(field);
      for (int at = 0; at == 0 || at < Math.min(value.length(), 8 * perRow); at += perRow) {
        panels.row(ROW_POINTS, (nameLength + 1) * Panels.CHARACTER_POINTS, 0);
        panels.label(at == 0 ? field.name() : "", Panels.DIM);
        panels.label(value.substring(at, Math.min(value.length(), at + perRow)), Panels.TEXT);
      }
    }
    if (fields.size() > MAX_FIELDS_SHOWN) {
      panels.line("and " + (fields.size() - MAX_FIELDS_SHOWN) + " more fields", Panels.DIM);
    }
  }
}
