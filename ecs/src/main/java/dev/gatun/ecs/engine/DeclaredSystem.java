package dev.gatun.ecs.engine;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schedule.SystemDeclaration;
import dev.gatun.ecs.schema.Component;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one system declared. */
public final class DeclaredSystem {
  private final SystemDeclaration declaration;

  DeclaredSystem(SystemDeclaration declaration) {
    this.declaration = declaration;
  }

  public static DeclaredSystem of(SystemSpec system) {
    return new DeclaredSystem(system.declaration());
  }

  public String name() {
    return declaration.name();
  }

  /** All components that it may read in any way, those that it writes included. */
  public List<Component<?>> seen() {
    return Stream.of(reads(), writes(), looksUp(), declaration.watches())
        .flatMap(List::stream)
        .toList();
  }

  public List<Component<?>> reads() {
    return declaration.reads();
  }

  public List<Component<?>> writes() {
    return declaration.writes();
  }

  public List<Component<?>> looksUp() {
    return declaration.looksUp();
  }

  public List<SpatialGrid> searches() {
    return declaration.searches();
  }

  /** Its outside states and derived resources. */
  public List<Object> uses() {
    return declaration.uses();
  }

  /** The rows that it runs on, or null if it is exclusive. */
  public @Nullable Query query() {
    return declaration.body() instanceof SystemDeclaration.OverRows rows ? rows.query() : null;
  }

  /** Whether it makes a singleton's field out of all its rows. */
  public boolean reduces() {
    return !declaration.reductions().isEmpty();
  }

  /** The game's code and conditions, each with the interface by which the engine calls it. */
  public Map<Object, Class<?>> code() {
    Map<Object, Class<?>> code = new LinkedHashMap<>();
    switch (declaration.body()) {
      case SystemDeclaration.OverChunks body -> code.put(body.code(), SystemSpec.PerChunk.class);
      case SystemDeclaration.OverMembers body -> code.put(body.code(), SystemSpec.PerMember.class);
      case SystemDeclaration.OverWorld body -> code.put(body.code(), SystemSpec.Exclusive.class);
      case SystemDeclaration.AppliesOutboxes _ -> {}
    }
    declaration.timing().conditions().forEach(each -> code.put(each, SystemSpec.Condition.class));
    return code;
  }

  @Override
  public String toString() {
    return declaration.toString();
  }
}
