package dev.gatun.frame.drawing;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.parts.FieldValues;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws each entity that matches a query, straight from its columns. An entity must also have every
 * component whose fields the layer uses. Immutable: each method gives a changed copy. Begin with a
 * static method, since a later release may add components.
 *
 * @param mesh the mesh's name, which only {@link Kind#MESHES} uses
 * @param size along x, y and z; a billboard's z is its brightness, and a light's x its range
 * @param materials the names to choose from
 * @param materialField the field that chooses, or null
 * @param chooser the function that chooses, or null
 */
public record Layer(
    Kind kind,
    Query query,
    String mesh,
    Placement placement,
    List<Source> size,
    List<String> materials,
    @Nullable Field materialField,
    @Nullable Chooser chooser) {
  /** What a layer draws. */
  public enum Kind {
    /** Lit, solid meshes. */
    MESHES,
    /** Soft glows that face the camera, and add their light to what is behind. */
    BILLBOARDS,
    /** Point lights. */
    LIGHTS
  }

  /**
   * Picks an entity's material, or hides it. It runs for each entity in each frame, on the thread
   * that composes.
   */
  @FunctionalInterface
  public interface Chooser {
    /** The choice that hides an entity. */
    int HIDDEN = -1;

    /** A place in the layer's materials, which wraps around, or {@link #HIDDEN}. */
    int choose(WorldView world, long entity);
  }

  /** Checks the materials. */
  public Layer {
    materials = List.copyOf(materials);
    if (materials.isEmpty()) {
      throw new IllegalArgumentException("A layer needs a material to choose. Name at least one.");
    }
    if (materialField != null) {
      FieldValues.requireNumeric(materialField);
    }
  }

  /** A white mesh of size 1 for each match. */
  public static Layer meshes(Query query, String mesh, Placement placement) {
    return of(Kind.MESHES, query, mesh, placement);
  }

  /** A white mesh for each match, placed, turned and scaled by a transform. */
  public static Layer meshes(Query query, String mesh, TransformField<?> transform) {
    return meshes(query, mesh, Placement.of(transform)).size(transform.scale());
  }

  /** A billboard of size 1 for each match. Give it a material that glows. */
  public static Layer billboards(Query query, Placement placement) {
    return of(Kind.BILLBOARDS, query, Shapes.PLANE, placement);
  }

  /** A light that reaches {@code range} for each match. Give it a material that glows. */
  public static Layer lights(Query query, Placement placement, double range) {
    return of(Kind.LIGHTS, query, Shapes.PLANE, placement).size(range);
  }

  /** One size for all, in every direction. */
  public Layer size(double all) {
    return size(Source.of(all));
  }

  /** Each entity's own size, in every direction. A light's is its range. */
  public Layer size(Source all) {
    return size(all, all, kind == Kind.BILLBOARDS ? Source.of(1) : all);
  }

  /** The same, from a field. */
  public Layer size(Field all) {
    return size(Source.of(all));
  }

  /** One size for all. */
  public Layer size(double x, double y, double z) {
    return size(Source.of(x), Source.of(y), Source.of(z));
  }

  /** Each entity's own size, from a 3D vector. */
  public Layer size(VectorField<?> scale) {
    return size(Source.of(scale.x()), Source.of(scale.y()), Source.of(scale.z()));
  }

  /**
   * Each entity's own size, never blended. Three different fields that are all zero mean 1, as in a
   * transform. A billboard's z is its brightness.
   */
  public Layer size(Source x, Source y, Source z) {
    return new Layer(
        kind, query, mesh, placement, List.of(x, y, z), materials, materialField, chooser);
  }

  /** One material for all. */
  public Layer material(String name) {
    return new Layer(kind, query, mesh, placement, size, List.of(name), null, null);
  }

  /**
   * The material at the place that a field gives, such as a team or an enum. It wraps around, and a
   * negative value hides.
   */
  public Layer materialBy(Field field, List<String> names) {
    return new Layer(kind, query, mesh, placement, size, names, field, null);
  }

  /** The material that a function picks, for what no one field says, such as fog of war. */
  public Layer materialBy(Chooser function, List<String> names) {
    return new Layer(kind, query, mesh, placement, size, names, null, function);
  }

  /** The query, made to require the components whose fields this draws with. */
  public Query drawn() {
    List<Component<?>> required = new ArrayList<>(query.requiredTerms());
    Stream<@Nullable Field> sources =
        Stream.of(placement.position(), placement.rotation(), size)
            .flatMap(List::stream)
            .map(Source::field);
    for (Field field :
        Stream.concat(sources, Stream.<@Nullable Field>of(placement.teleports(), materialField))
            .toList()) {
      if (field != null
          && field.owner() instanceof Component<?> component
          && !component.isSingleton()
          && component.tier() != Tier.VOLATILE
          && !required.contains(component)) {
        required.add(component);
      }
    }
    return Query.all(required.toArray(Component<?>[]::new))
        .none(query.excludedTerms().toArray(Component<?>[]::new));
  }

  private static Layer of(Kind kind, Query query, String mesh, Placement placement) {
    List<Source> size = List.of(Source.of(1), Source.of(1), Source.of(1));
    return new Layer(kind, query, mesh, placement, size, List.of(Drawing.WHITE), null, null);
  }
}
