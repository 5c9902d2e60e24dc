package dev.gatun.rollback.resimulation;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The components, messages and other parts that random games are put together from. */
@SuppressWarnings("ArrayRecordComponent")
final class Parts {
  record Unit(int value, byte small, @Handle long friend) {}

  record Place(int x, int y) {}

  record Clock(int ticks, short slow) {}

  record Mood(int level) {}

  record Frost(int depth) {}

  record Bag(int[] items) {}

  record Ballast(int weight) {}

  record Red() {}

  record Green() {}

  record Blue() {}

  record Globals(int first, int second, int[] log, @Length(12) @Handle long[] roster) {}

  record Terrain(int height) {}

  record Note(int number, @Handle long about) {}

  record Flash(int number, @Handle long about) {}

  record Keys(int stick) {}

  static final Component<Unit> UNIT = Component.of(Unit.class);
  static final IntField VALUE = UNIT.intField("value");
  static final IntField SMALL = UNIT.intField("small");
  static final EntityField FRIEND = UNIT.entityField("friend");
  static final Component<Place> PLACE = Component.of(Place.class);
  static final IntField X = PLACE.intField("x");
  static final IntField Y = PLACE.intField("y");
  static final Component<Clock> CLOCK = Component.of(Clock.class);
  static final IntField TICKS = CLOCK.intField("ticks");
  static final IntField SLOW = CLOCK.intField("slow");
  static final Component<Mood> MOOD = Component.of(Mood.class);
  static final IntField LEVEL = MOOD.intField("level");
  static final Component<Frost> FROST = Component.of(Frost.class, Tier.COLD);
  static final IntField DEPTH = FROST.intField("depth");
  static final Component<Bag> BAG = Component.of(Bag.class);
  static final ListField ITEMS = BAG.listField("items");
  static final Component<Ballast> BALLAST = Component.of(Ballast.class);
  static final IntField WEIGHT = BALLAST.intField("weight");
  static final List<Component<?>> COLOURS =
      List.of(Component.of(Red.class), Component.of(Green.class), Component.of(Blue.class));
  static final Component<Globals> GLOBALS = Component.singleton(Globals.class);
  static final List<IntField> COUNTERS =
      List.of(GLOBALS.intField("first"), GLOBALS.intField("second"));
  static final ListField LOG = GLOBALS.listField("log");
  static final List<EntityField> ROSTER = GLOBALS.array("roster", GLOBALS::entityField);
  static final Component<Terrain> TERRAIN = Component.grid(Terrain.class);
  static final IntField HEIGHT = TERRAIN.intField("height");
  static final MessageType<Note> NOTE = MessageType.of(Note.class);
  static final IntField NUMBER = NOTE.intField("number");
  static final EntityField ABOUT = NOTE.entityField("about");
  static final EventType<Flash> FLASH = EventType.of(Flash.class);
  static final IntField FLASH_NUMBER = FLASH.intField("number");
  static final EntityField FLASH_ABOUT = FLASH.entityField("about");
  static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  static final IntField STICK = KEYS.intField("stick");
  static final SpatialGrid ALL = new SpatialGrid(Query.all(UNIT, PLACE), X, Y, 4);
  static final SpatialGrid FROZEN = new SpatialGrid(Query.all(PLACE, FROST), X, Y, 16);
  static final Derived<Census> CENSUS = Derived.of("census", _ -> new Census());

  /** Each row of the terrain is a page. */
  static final int TERRAIN_WIDTH = 1024;

  static final int TERRAIN_ROWS = 3;
  static final int SIDE = 64;
  static final int PLAYERS = 2;

  /**
   * A family is a mask of colours. Family 0 has several runs of rows, and the others a few rows.
   */
  static final int FAMILIES = 8;

  static final List<Archetype> ARCHETYPES =
      IntStream.range(0, FAMILIES)
          .mapToObj(
              family ->
                  Archetype.of(
                      Stream.concat(
                              Stream.of(UNIT, PLACE, CLOCK, MOOD, BAG), Stream.of(colours(family)))
                          .toArray(Component<?>[]::new)))
          .toList();

  /** A sum over the rostered units, of values that chunk systems write by the column. */
  static final class Census implements DerivedResource {
    int sum;

    @Override
    public void invalidate() {}

    @Override
    public void refresh(WorldView start) {
      sum = 0;
      for (EntityField place : ROSTER) {
        long unit = start.get(place);
        sum += start.isAlive(unit) ? start.get(unit, VALUE) + start.get(unit, TICKS) : 0;
      }
    }
  }

  /** Outside state. */
  static class Jar implements OutsideState {
    int content;

    @Override
    public String name() {
      return "jar";
    }

    @Override
    public int version() {
      return 1;
    }

    @Override
    public int maxBytes() {
      return Integer.BYTES;
    }

    @Override
    public void save(ByteBuffer out) {
      out.putInt(content);
    }

    @Override
    public void restore(ByteBuffer saved) {
      content = saved.getInt();
    }
  }

  private Parts() {}

  static Component<?>[] colours(int mask) {
    return IntStream.range(0, COLOURS.size())
        .filter(bit -> (mask >> bit & 1) != 0)
        .mapToObj(COLOURS::get)
        .toArray(Component<?>[]::new);
  }

  static Query family(int family) {
    return Query.all(ARCHETYPES.get(family).components().toArray(Component<?>[]::new))
        .none(colours(~family));
  }

  /** Scrambles two numbers into one that is not negative. */
  static int mix(long a, long b) {
    long bits = (a * 0x9E3779B97F4A7C15L + b) * 0xBF58476D1CE4E5B9L;
    return (int) (((bits ^ (bits >>> 29)) * 0x94D049BB133111EBL) >>> 33);
  }

  static int fold(ListView list) {
    int sum = 0;
    for (int i = 0; i < list.size(); i++) {
      sum = mix(sum, list.bits(i, ITEMS.itemFields().getFirst()));
    }
    return sum;
  }

  /** Wraps, as a kernel would not. */
  static void triple(IntColumn.Writable column) {
    for (int row = 0; row < column.size(); row++) {
      column.set(row, 3 * column.get(row));
    }
  }
}
