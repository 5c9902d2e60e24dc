package dev.gatun.frame.parts;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a layer draws, as the frame body reads it.
 *
 * @param mesh the mesh's name, which only {@link Kind#MESHES} uses
 * @param size along x, y and z; a billboard's z is its brightness, and a light's x its range
 * @param materials the names to choose from
 * @param materialField the field that chooses, or null
 * @param chooser the function that chooses, or null
 */
public record LayerParts(
    Kind kind,
    Query query,
    String mesh,
    PlacementParts placement,
    List<SourceParts> size,
    List<String> materials,
    @Nullable Field materialField,
    @Nullable Chooser chooser)
    implements Layer {
  /** What a layer draws. */
  public enum Kind {
    /** Lit, solid meshes. */
    MESHES,
    /** Soft glows that face the camera, and add their light to what is behind. */
    BILLBOARDS,
    /** Point lights. */
    LIGHTS
  }

  public LayerParts {
    materials = List.copyOf(materials);
    if (materials.isEmpty()) {
      throw new IllegalArgumentException("A layer needs a material to choose. Name at least one.");
    }
    if (materialField != null) {
      FieldValues.requireNumeric(materialField);
    }
  }

  public static Layer of(Kind kind, Query query, String mesh, Placement placement) {
    return new LayerParts(
        kind,
        query,
        mesh,
        (PlacementParts) placement,
        SourceParts.of(Source.of(1), Source.of(1), Source.of(1)),
        List.of(Drawing.WHITE),
        null,
        null);
  }

  /** The query, made to require the components whose fields this draws with. */
  public Query drawn() {
    List<Component<?>> required = new ArrayList<>(query.requiredTerms());
    Stream<@Nullable Field> sources =
        Stream.of(placement.position(), placement.rotation(), size)
            .flatMap(List::stream)
            .map(SourceParts::field);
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

  @Override
  public Layer size(Source all) {
    return size(all, all, kind == Kind.BILLBOARDS ? Source.of(1) : all);
  }

  @Override
  public Layer size(Source x, Source y, Source z) {
    return new LayerParts(
        kind, query, mesh, placement, SourceParts.of(x, y, z), materials, materialField, chooser);
  }

  @Override
  public Layer material(String name) {
    return new LayerParts(kind, query, mesh, placement, size, List.of(name), null, null);
  }

  @Override
  public Layer materialBy(Field field, List<String> names) {
    return new LayerParts(kind, query, mesh, placement, size, names, field, null);
  }

  @Override
  public Layer materialBy(Chooser function, List<String> names) {
    return new LayerParts(kind, query, mesh, placement, size, names, null, function);
  }
}
