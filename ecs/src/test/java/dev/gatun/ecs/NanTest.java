package dev.gatun.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.memory.page.Pages;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each route is tried with each kind of number: an infinity gets through, and a NaN does not. */
class NanTest {
  record Hot(float f, double d, @Real int r) {}

  record Cold(float f, double d, @Real int r) {}

  record Only(float f, double d, @Real int r) {}

  record Cell(float f, double d, @Real int r) {}

  record Note(float f, double d, @Real int r) {}

  record Bang(float f, double d, @Real int r) {}

  record Spot(float x, float y) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Bag(Hot[] items) {}

  private static final Component<Hot> HOT = Component.of(Hot.class);
  private static final Component<Cold> COLD = Component.of(Cold.class, Tier.COLD);
  private static final Component<Only> ONLY = Component.singleton(Only.class);
  private static final Component<Cell> CELL = Component.grid(Cell.class);
  private static final Component<Bag> BAG = Component.of(Bag.class);
  private static final Component<Spot> SPOT = Component.of(Spot.class);
  private static final MessageType<Note> NOTE = MessageType.of(Note.class);
  private static final EventType<Bang> BANG = EventType.of(Bang.class);
  private static final ListField ITEMS = BAG.listField("items");
  private static final Archetype ALL = Archetype.of(HOT, COLD, BAG, SPOT);
  private static final Query HOTS = Query.all(HOT, COLD, BAG);
  private static final SpatialGrid SPOTS =
      new SpatialGrid(Query.all(SPOT), SPOT.floatField("x"), SPOT.floatField("y"), 4);

  /** Several vectors of any width, and a tail. */
  private static final int ROWS = 101;

  private interface Write {
    void run(LiveWorld world, Tick tick, Field field, long bits);
  }

  private interface ChunkWrite {
    void run(Chunk chunk, Field field, long bits);
  }

  interface Writer {
    SystemSpec system(SystemSpec.Builder spec, Field field, long bits);
  }

  record Route(String name, RecordType<?> owner, Writer writer) {
    Field field(String kind) {
      String path = owner.equals(BAG) ? "items." + kind : kind;
      return switch (kind) {
        case "f" -> owner.floatField(path);
        case "d" -> owner.doubleField(path);
        default -> owner.realField(path);
      };
    }

    @Override
    public String toString() {
      return name + " " + owner;
    }
  }

  static Stream<Route> routes() {
    Write live = (world, _, field, bits) -> world.setBits(unit(world), field, bits);
    Write later = (world, tick, field, bits) -> tick.outbox().setBits(unit(world), field, bits);
    return Stream.of(
        route("world.set", HOT, live),
        route("world.set", COLD, live),
        route("world.set", ONLY, (world, _, field, bits) -> world.setBits(field, bits)),
        route("outbox.set", HOT, later),
        route("outbox.set", COLD, later),
        route("outbox.set", ONLY, (_, tick, field, bits) -> tick.outbox().setBits(field, bits)),
        route(
            "spawn",
            HOT,
            (_, tick, field, bits) -> tick.outbox().setBits(tick.outbox().spawn(ALL), field, bits)),
        route(
            "bulk spawn",
            HOT,
            (_, tick, field, bits) ->
                tick.outbox().spawn(ALL, 9, (chunk, _) -> throughSegment(chunk, field, bits))),
        route("prefab", HOT, (_, tick, _, _) -> tick.outbox().spawn(tick.assets().prefab("p"))),
        route(
            "prefabs",
            HOT,
            (_, tick, _, _) -> tick.outbox().spawn(tick.assets().prefab("p"), 9, (_, _) -> {})),
        route("prefab", BAG, (_, tick, _, _) -> tick.outbox().spawn(tick.assets().prefab("p"))),
        route("set", CELL, (world, _, field, bits) -> world.write(CELL).setBits(1, 2, field, bits)),
        route(
            "fill",
            CELL,
            (world, _, field, bits) -> world.write(CELL).fillBits(0, 0, 2, 2, field, bits)),
        route(
            "add",
            BAG,
            (world, _, field, bits) -> world.write(unit(world), ITEMS).add().setBits(field, bits)),
        route(
            "replace",
            BAG,
            (world, tick, field, bits) ->
                tick.outbox().replace(unit(world), ITEMS).add().setBits(field, bits)),
        route(
            "send",
            NOTE,
            (world, tick, field, bits) ->
                tick.outbox().send(NOTE, unit(world)).setBits(field, bits)),
        route(
            "emit",
            BANG,
            (_, tick, field, bits) ->
                tick.outbox().emit(BANG, Entity.NONE, Entity.NONE).setBits(field, bits)),
        inChunk("chunk.set", HOT, (chunk, field, bits) -> chunk.setBits(7, field, bits)),
        inChunk("chunk.set", COLD, (chunk, field, bits) -> chunk.setBits(7, field, bits)),
        inChunk("column.set", HOT, NanTest::setInColumn),
        inChunk("column.fill", HOT, NanTest::fill),
        inChunk("segment", HOT, NanTest::throughSegment),
        inChunk("scale", HOT, NanTest::scaleOnes),
        inChunk("addScaled", HOT, NanTest::addScaledOnes),
        inChunk(
            "a kernel whose error is caught",
            HOT,
            (chunk, field, bits) -> {
              try {
                scaleOnes(chunk, field, bits);
              } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageContaining("NaN");
              }
            }),
        route(
            "a segment, with the refusal caught",
            HOT,
            (world, _, field, bits) -> {
              Throwable _ =
                  catchThrowable(
                      () -> world.writeChunks(HOTS, chunk -> throughSegment(chunk, field, bits)));
            }),
        route(
            "a segment, with another exception caught",
            HOT,
            (world, _, field, bits) -> {
              Throwable _ =
                  catchThrowable(
                      () ->
                          world.writeChunks(
                              HOTS,
                              chunk -> {
                                throughSegment(chunk, field, bits);
                                throw new IllegalStateException("Leaves the loop early.");
                              }));
            }),
        new Route(
            "a member's segment",
            HOT,
            (spec, field, bits) ->
                spec.writes(HOT)
                    .perMember(SPOTS, (chunk, _, _, _) -> throughSegment(chunk, field, bits))));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aNanUndoesTheTickAndIsNamedWithItsSystemAndField(Route route) {
    for (String kind : List.of("f", "d", "r")) {
      Field field = route.field(kind);
      try (World world = world(route, field, Double.POSITIVE_INFINITY).build()) {
        populate(world).step(List.of());
      }
      try (World world = world(route, field, Double.NaN).build()) {
        String before = populate(world).view().dump();
        assertThatThrownBy(() -> world.step(List.of()))
            .isInstanceOf(TickAbortedException.class)
            .hasMessageContainingAll(
                "system \"spoil\"", field.toString(), "cannot be NaN", "Guard");
        assertThat(world.view().dump()).isEqualTo(before);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aFixedPointRealWithTheBitsOfANanIsANumber(Route route) {
    Field field = route.field("r");
    assertThat(Float.intBitsToFloat(Numbers.fixed().of(-1))).isNaN();
    try (World world = world(route, field, Numbers.fixed(), Numbers.fixed().of(-1)).build()) {
      populate(world).step(List.of());
      assertThat(world.tick()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKernelNamesTheEntityWhoseNumbersMadeTheNan(boolean scalar) {
    FloatField field = HOT.floatField("f");
    WorldBuilder builder = World.builder().components(HOT, COLD, BAG, SPOT);
    try (World world = populate((scalar ? builder.scalarKernels() : builder).build())) {
      for (int row = 0; row < ROWS; row++) {
        long entity = world.view().select(HOTS).entity(row);
        Consumer<WorldEditor> edit =
            editor -> {
              editor.set(entity, field, Float.POSITIVE_INFINITY);
              editor.writeChunks(HOTS, chunk -> chunk.write(field).scale(0));
            };
        assertThatThrownBy(() -> world.edit(edit))
            .hasMessageStartingWith("Hot.f of entity " + Entity.toString(entity) + " cannot be");
      }
    }
  }

  @Test
  void anEventsValueIsCheckedToo() {
    Route route =
        route(
            "value",
            BANG,
            (_, tick, field, bits) ->
                tick.outbox().emit(BANG, Entity.NONE, Entity.NONE).setBits(field, bits));
    try (World world = world(route, EventType.VALUE, Double.NaN).build()) {
      assertThatThrownBy(() -> world.step(List.of())).hasMessageContaining("value cannot be NaN");
    }
  }

  private static Route route(String name, RecordType<?> owner, Write write) {
    return new Route(
        name,
        owner,
        (spec, field, bits) ->
            spec.writes(HOT, COLD, ONLY, CELL, BAG)
                .sends(NOTE)
                .exclusive((world, tick) -> write.run(world, tick, field, bits)));
  }

  private static Route inChunk(String name, RecordType<?> owner, ChunkWrite write) {
    return new Route(
        name,
        owner,
        (spec, field, bits) ->
            spec.writes(HOT, COLD).perChunk((chunk, _) -> write.run(chunk, field, bits)));
  }

  private static WorldBuilder world(Route route, Field field, double value) {
    return world(route, field, Numbers.floats(), Numbers.floats().fromDouble(field, value));
  }

  private static WorldBuilder world(Route route, Field field, Numbers numbers, long bits) {
    Prefab prefab =
        Prefab.of(
            "p",
            ALL,
            values -> {
              if (route.owner.equals(HOT)) {
                values.setBits(field, bits);
              } else if (route.owner.equals(BAG)) {
                values.replace(ITEMS).add().setBits(field, bits);
              }
            });
    return World.builder()
        .numbers(numbers)
        .components(HOT, COLD, BAG, SPOT, ONLY)
        .grid(CELL, 4, 4)
        .prefabs(prefab)
        .systems(
            SystemSpec.named("earlier")
                .writes(SPOT)
                .perChunk((chunk, _) -> chunk.write(SPOT.floatField("x")).fill(3)),
            route.writer.system(SystemSpec.named("spoil"), field, bits));
  }

  private static World populate(World world) {
    world.edit(editor -> editor.spawn(ALL, ROWS, (_, _) -> {}));
    return world;
  }

  private static long unit(LiveWorld world) {
    return world.select(HOTS).entity(7);
  }

  private static void throughSegment(Chunk chunk, Field field, long bits) {
    long last = (chunk.size() - 1L) * field.bytes();
    Pages.write(chunk.writableColumn(field).segment(), last, field.bytes(), bits);
  }

  private static void setInColumn(Chunk chunk, Field field, long bits) {
    switch (field) {
      case FloatField f -> chunk.write(f).set(7, Float.intBitsToFloat((int) bits));
      case DoubleField d -> chunk.write(d).set(7, Double.longBitsToDouble(bits));
      default -> chunk.write((RealField) field).set(7, (int) bits);
    }
  }

  private static void fill(Chunk chunk, Field field, long bits) {
    switch (field) {
      case FloatField f -> chunk.write(f).fill(Float.intBitsToFloat((int) bits));
      case DoubleField d -> chunk.write(d).fill(Double.longBitsToDouble(bits));
      default -> chunk.write((RealField) field).fill((int) bits);
    }
  }

  private static void scaleOnes(Chunk chunk, Field field, long bits) {
    fill(chunk, field, Numbers.floats().fromDouble(field, 1));
    switch (field) {
      case FloatField f -> chunk.write(f).scale(Float.intBitsToFloat((int) bits));
      case DoubleField d -> chunk.write(d).scale(Double.longBitsToDouble(bits));
      default -> chunk.write((RealField) field).scale((int) bits);
    }
  }

  private static void addScaledOnes(Chunk chunk, Field field, long bits) {
    fill(chunk, field, Numbers.floats().fromDouble(field, 1));
    switch (field) {
      case FloatField f ->
          chunk.write(f).addScaled(chunk.read(f), Float.intBitsToFloat((int) bits));
      case DoubleField d -> chunk.write(d).addScaled(chunk.read(d), Double.longBitsToDouble(bits));
      default ->
          chunk.write((RealField) field).addScaled(chunk.read((RealField) field), (int) bits);
    }
  }
}
