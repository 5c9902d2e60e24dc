package dev.gatun.frame;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random layouts of a randomly changing world, against an oracle that reads both states by handle,
 * and finds and decodes the buffer's bytes by itself.
 */
class LayoutModelTest {
  record Body(float x, float y, float angle, int jumps, byte team, long score) {}

  record Health(float share, float aim) {}

  record Mood(double level) {}

  private static final Component<Body> BODY = Component.of(Body.class);
  private static final Component<Health> HEALTH = Component.of(Health.class);
  private static final Component<Mood> MOOD = Component.of(Mood.class, Tier.COLD);
  private static final Field X = Stage.field(BODY, "x");
  private static final Field Y = Stage.field(BODY, "y");
  private static final Field ANGLE = Stage.field(BODY, "angle");
  private static final Field JUMPS = Stage.field(BODY, "jumps");
  private static final Field TEAM = Stage.field(BODY, "team");
  private static final Field SCORE = Stage.field(BODY, "score");
  private static final Field SHARE = Stage.field(HEALTH, "share");
  private static final Field AIM = Stage.field(HEALTH, "aim");
  private static final Field LEVEL = Stage.field(MOOD, "level");
  private static final Query ALL = Query.all(BODY);

  private static final List<Format> FLOATS = List.of(Format.FLOAT, Format.HALF);
  private static final List<Format> SHARES =
      List.of(Format.FLOAT, Format.UNORM8, Format.SNORM8, Format.UNORM16, Format.SNORM16);
  private static final List<Format> SIGNED =
      List.of(Format.FLOAT, Format.INT8, Format.INT16, Format.INT32, Format.INT64);
  private static final List<Format> UNSIGNED = List.of(Format.UINT8, Format.UINT16, Format.INT32);

  private record Choice(Attribute attribute, List<Format> formats) {}

  private static final List<Choice> CHOICES =
      List.of(
          new Choice(Attribute.X, FLOATS),
          new Choice(Attribute.Y, FLOATS),
          new Choice(Attribute.Z, SIGNED),
          new Choice(Attribute.ANGLE, FLOATS),
          new Choice(Attribute.of(Attribute.Kind.ROTATION_X), SHARES),
          new Choice(Attribute.of(Attribute.Kind.SIZE_Y), UNSIGNED),
          new Choice(Attribute.MATERIAL, SIGNED),
          new Choice(Attribute.ENTITY, List.of(Format.INT64)),
          new Choice(Attribute.NETWORK_ID, List.of(Format.INT64)),
          new Choice(Attribute.of(TEAM), SIGNED),
          new Choice(Attribute.of(JUMPS), UNSIGNED),
          new Choice(Attribute.of(SCORE), List.of(Format.INT64)),
          new Choice(Attribute.of(SHARE).blended(), SHARES),
          new Choice(Attribute.of(Source.of(SHARE).times(200).plus(1)), UNSIGNED),
          new Choice(Attribute.of(AIM).blendedAsAngle(), FLOATS),
          new Choice(Attribute.of(LEVEL).blended(), SHARES),
          new Choice(Attribute.of(Source.of(LEVEL).times(-99).plus(5)), SIGNED));

  private Random random;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("gatun.seeds", 18));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyBufferHoldsEveryAttributeWhereItsLayoutSays(int seed) {
    random = new Random(seed * 7919L);
    InstanceLayout layout = randomLayout(new int[] {1, 1024, 2048}[seed % 3]);
    Placement placement = Placement.at(X, Y).snapBeyond(10).turned(ANGLE).teleportsWhen(JUMPS);
    Drawing drawing = Drawing.forPlayer(0).add(Layer.meshes(ALL, Shapes.CUBE, placement).size(3));
    AppBuilder builder =
        App.builder(
            rules -> rules.components(BODY, HEALTH, MOOD).setUp(world -> spawn(world, 1500)));
    List<InstanceBuffer> buffers = Stream.generate(InstanceBuffer::growing).limit(2).toList();
    FrameView view = new FrameView();
    try (App app = (seed % 2 == 0 ? builder : builder.scalarKernels()).build()) {
      FrameBody body = new FrameBody(app, drawing, layout);
      for (int frame = 0; frame < 30; frame++) {
        for (int ticks = random.nextInt(3); ticks > 0; ticks--) {
          app.step();
          app.amend(app.tick(), this::change);
        }
        if (random.nextInt(6) == 0) {
          app.restore(random.nextLong(app.history().oldestTick(), app.tick() + 1));
        }
        double fraction = random.nextInt(9) / 8.0;
        body.extract(fraction, buffers.get(random.nextInt(2)), view);
        check(app, fraction, layout, view, "seed " + seed + ", frame " + frame);
      }
    }
  }

  private InstanceLayout randomLayout(int blockInstances) {
    List<Choice> choices = new ArrayList<>(CHOICES);
    Collections.shuffle(choices, random);
    List<InstanceLayout.Entry> entries = new ArrayList<>();
    int end = 0;
    for (Choice choice : choices.subList(0, random.nextInt(1, choices.size() + 1))) {
      Format format = choice.formats.get(random.nextInt(choice.formats.size()));
      int alignment = Math.min(4, format.bytes());
      int offset = Math.ceilDiv(end + random.nextInt(2), alignment) * alignment;
      entries.add(new InstanceLayout.Entry(choice.attribute, offset, format));
      end = offset + format.bytes();
    }
    return new InstanceLayout(Math.ceilDiv(end, 4) * 4, blockInstances, entries);
  }

  private void spawn(WorldEditor world, int count) {
    for (int i = 0; i < count; i++) {
      long entity = world.spawn(i % 8 == 7 ? Archetype.of(BODY) : Archetype.of(BODY, HEALTH));
      for (Field field : List.of(X, Y, ANGLE, TEAM, SCORE, SHARE, AIM)) {
        scramble(world, entity, field);
      }
    }
  }

  private void change(WorldEditor world) {
    Entities all = world.select(ALL);
    List<Field> fields = List.of(X, Y, ANGLE, JUMPS, TEAM, SCORE, SHARE, AIM, LEVEL);
    int kind = random.nextInt(fields.size() + 5);
    for (int i = random.nextInt(40); i < all.size(); i += 40) {
      long entity = all.entity(i);
      if (kind < fields.size()) {
        scramble(world, entity, fields.get(kind));
        continue;
      }
      Component<?> toggled = random.nextBoolean() ? HEALTH : MOOD;
      if (world.has(entity, toggled)) {
        world.remove(entity, toggled);
      } else {
        world.add(entity, toggled);
      }
      fields.stream().filter(_ -> random.nextBoolean()).forEach(it -> scramble(world, entity, it));
      if (random.nextInt(4) == 0) {
        world.destroy(entity);
        spawn(world, random.nextInt(4));
      }
    }
  }

  private void scramble(WorldEditor world, long entity, Field field) {
    if (world.has(entity, (Component<?>) field.owner())) {
      long bits =
          switch (field.name()) {
            case "score" -> random.nextLong();
            case "team" -> random.nextInt(-100, 100);
            case "jumps" -> random.nextInt(200, 203);
            case "share", "level" -> world.numbers().fromDouble(field, random.nextFloat());
            default -> world.numbers().fromDouble(field, random.nextDouble(-7, 7));
          };
      world.setBits(entity, field, bits);
    }
  }

  private static void check(
      App app, double fraction, InstanceLayout layout, FrameView view, String where) {
    WorldView now = app.view();
    WorldView then =
        app.tick() > app.history().oldestTick() ? app.history().at(app.tick() - 1) : now;
    Entities entities = now.select(ALL);
    Batches batches = view.instances();
    assertThat(batches.instanceCount()).isEqualTo(entities.size());
    int next = 0;
    for (int batch = 0; batch < batches.size(); batch++) {
      for (int row = 0; row < batches.count(batch); row++) {
        long entity = entities.entity(next++);
        boolean glides =
            then.isAlive(entity)
                && then.bits(entity, JUMPS) == now.bits(entity, JUMPS)
                && Math.hypot(
                        get(now, entity, X) - get(then, entity, X),
                        get(now, entity, Y) - get(then, entity, Y))
                    <= 10;
        for (InstanceLayout.Entry entry : layout.entries()) {
          int instance = batches.first(batch) + row;
          Number actual = read(view.buffer().memory(), layout, entry, instance);
          Number expected = expect(entry, entity, now, glides ? then : now, fraction);
          if (!matches(entry.format(), actual, expected)
              || view.buffer().get(instance, entry.attribute()) != actual.doubleValue()) {
            throw new AssertionError(where + ": " + entry + " is " + actual + ", not " + expected);
          }
        }
      }
    }
  }

  private static Number expect(
      InstanceLayout.Entry entry, long entity, WorldView now, WorldView then, double fraction) {
    Attribute attribute = entry.attribute();
    Field field =
        switch (attribute.kind()) {
          case X -> X;
          case Y -> Y;
          case ANGLE -> ANGLE;
          default -> attribute.field();
        };
    if (field == null) {
      return switch (attribute.kind()) {
        case ENTITY -> entity;
        case NETWORK_ID -> now.networkId(entity);
        case SIZE_Y -> 3L;
        default -> 0L;
      };
    }
    if (!now.has(entity, (Component<?>) field.owner())) {
      return 0L;
    }
    if (List.of(TEAM, JUMPS, SCORE).contains(field)) {
      return now.bits(entity, field);
    }
    double value = get(now, entity, field);
    if ((attribute.field() == null || attribute.blend() != Attribute.Blend.NONE)
        && then.has(entity, (Component<?>) field.owner())) {
      double back = get(then, entity, field) - value;
      boolean isAngle = field.equals(ANGLE) || field.equals(AIM);
      value += (1 - fraction) * (isAngle ? Math.atan2(Math.sin(back), Math.cos(back)) : back);
    }
    return value * attribute.factor() + attribute.offset();
  }

  private static boolean matches(Format format, Number actual, Number expected) {
    double error = Math.abs(actual.doubleValue() - expected.doubleValue());
    return switch (format) {
      case FLOAT, UNORM16, SNORM16 -> error < 2e-5;
      case HALF, UNORM8, SNORM8 -> error < 0.004;
      default ->
          actual.longValue()
              == (expected instanceof Long whole
                  ? whole
                  : (long) Math.floor(expected.doubleValue()));
    };
  }

  private static Number read(
      MemorySegment memory, InstanceLayout layout, InstanceLayout.Entry entry, int instance) {
    long block = layout.blockInstances();
    long at =
        block == 1
            ? (long) instance * layout.instanceBytes() + entry.offset()
            : (instance / block * layout.instanceBytes() + entry.offset()) * block
                + instance % block * entry.format().bytes();
    return switch (entry.format()) {
      case FLOAT -> memory.get(JAVA_FLOAT_UNALIGNED, at);
      case HALF -> Float.float16ToFloat(memory.get(JAVA_SHORT_UNALIGNED, at));
      case INT8 -> memory.get(JAVA_BYTE, at);
      case UINT8 -> Byte.toUnsignedInt(memory.get(JAVA_BYTE, at));
      case INT16 -> memory.get(JAVA_SHORT_UNALIGNED, at);
      case UINT16 -> Short.toUnsignedInt(memory.get(JAVA_SHORT_UNALIGNED, at));
      case INT32 -> memory.get(JAVA_INT_UNALIGNED, at);
      case INT64 -> memory.get(JAVA_LONG_UNALIGNED, at);
      case UNORM8 -> Byte.toUnsignedInt(memory.get(JAVA_BYTE, at)) / 255.0;
      case SNORM8 -> memory.get(JAVA_BYTE, at) / 127.0;
      case UNORM16 -> Short.toUnsignedInt(memory.get(JAVA_SHORT_UNALIGNED, at)) / 65535.0;
      case SNORM16 -> memory.get(JAVA_SHORT_UNALIGNED, at) / 32767.0;
    };
  }

  private static double get(WorldView world, long entity, Field field) {
    return world.numbers().toDouble(field, world.bits(entity, field));
  }
}
