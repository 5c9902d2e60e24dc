package dev.gatun.rollback.area;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Reduction;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A game drawn from the match's seed. Its people live in villages that never affect each other, so
 * a village inside an area must be predicted exactly. Their rows are mixed in every table.
 *
 * <p>An entity's name follows from who spawned it, and so is the same in every run of a tick.
 *
 * @param awake how many villages do more than grow older. If some sleep, they cannot shift rows or
 *     handles, and the rules then depend on those too
 */
@SuppressWarnings("ArrayRecordComponent")
record Villages(int awake) implements Game {
  record Identity(long name, int village) {}

  record Place(@Real int x, @Real int y, @Real int z) {}

  record Mind(
      int value,
      byte small,
      short medium,
      boolean flag,
      long wide,
      float light,
      double heavy,
      @Real int real,
      @Relation long friend) {}

  record Age(int ticks) {}

  record Mood(int level) {}

  record Bag(int[] items) {}

  record Frost(int depth) {}

  record Red() {}

  record Famous() {}

  record Census(int people, long ages) {}

  record Note(int number) {}

  record Flash(long number, int village) {}

  record Keys(int stick) {}

  static final Component<Identity> IDENTITY = Component.of(Identity.class, Tier.STATIC);
  static final LongField NAME = IDENTITY.longField("name");
  static final IntField VILLAGE = IDENTITY.intField("village");
  static final Component<Place> PLACE = Component.of(Place.class);
  static final RealField X = PLACE.realField("x");
  static final RealField Y = PLACE.realField("y");
  static final RealField Z = PLACE.realField("z");
  static final Component<Mind> MIND = Component.of(Mind.class);
  static final IntField VALUE = MIND.intField("value");
  static final IntField SMALL = MIND.intField("small");
  static final IntField MEDIUM = MIND.intField("medium");
  static final BooleanField FLAG = MIND.booleanField("flag");
  static final LongField WIDE = MIND.longField("wide");
  static final FloatField LIGHT = MIND.floatField("light");
  static final DoubleField HEAVY = MIND.doubleField("heavy");
  static final RealField REAL = MIND.realField("real");
  static final RelationField FRIEND = MIND.relationField("friend");
  static final Component<Age> AGE = Component.of(Age.class);
  static final IntField TICKS = AGE.intField("ticks");
  static final Component<Mood> MOOD = Component.of(Mood.class);
  static final IntField LEVEL = MOOD.intField("level");
  static final Component<Bag> BAG = Component.of(Bag.class);
  static final ListField ITEMS = BAG.listField("items");
  static final Field ITEM = ITEMS.itemFields().getFirst();
  static final Component<Frost> FROST = Component.of(Frost.class, Tier.COLD);
  static final IntField DEPTH = FROST.intField("depth");
  static final Component<Red> RED = Component.of(Red.class);

  /** The famous are always predicted. They all live in {@link #HOME}. */
  static final Component<Famous> FAMOUS = Component.of(Famous.class);

  static final Component<Census> CENSUS = Component.singleton(Census.class);
  static final IntField PEOPLE = CENSUS.intField("people");
  static final LongField AGES = CENSUS.longField("ages");
  static final MessageType<Note> NOTE = MessageType.of(Note.class);
  static final IntField NUMBER = NOTE.intField("number");
  static final EventType<Flash> FLASH = EventType.of(Flash.class);
  static final LongField FLASH_NUMBER = FLASH.longField("number");
  static final IntField FLASH_VILLAGE = FLASH.intField("village");
  static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  static final IntField STICK = KEYS.intField("stick");

  static final Query EVERYONE = Query.all(IDENTITY, PLACE);
  static final SpatialGrid GRID = new SpatialGrid(Query.all(PLACE, MIND), X, Y, 4).carrying(VALUE);
  static final SpatialGrid FROZEN =
      new SpatialGrid(Query.all(PLACE, MIND, FROST), X, Y, 8).carrying(VALUE);
  static final Archetype PERSON = Archetype.of(IDENTITY, PLACE, MIND, AGE, MOOD, BAG);

  static final int COUNT = 8;
  static final int HOME = 0;
  static final int PLAYERS = 2;
  static final int MARGIN = 3;

  /** A village is a square of this side, which begins on the x axis. */
  static final int SIDE = 20;

  static final int SPACING = 100;

  @Override
  public void define(Rules rules) {
    SplittableRandom random = new SplittableRandom(rules.seed());
    List<Prefab> families =
        IntStream.range(0, COUNT).mapToObj(village -> family(village, rules.numbers())).toList();
    List<SystemSpec> systems = new ArrayList<>();
    for (Habit habit : Habit.values()) {
      if (random.nextInt(3) > 0) {
        systems.add(habit.system(this, families, random));
      }
    }
    systems.add(
        SystemSpec.named("age").writes(AGE).perChunk((chunk, _) -> increment(chunk.write(TICKS))));
    systems.add(SystemSpec.named("summon").exclusive(Villages::summon));
    systems.add(SystemSpec.named("read early").writes(MIND).receives(NOTE).perChunk(this::read));
    for (int barriers = random.nextInt(-1, 3); barriers > 0; barriers--) {
      systems.add(SystemSpec.named("barrier " + barriers).barrier());
    }
    Collections.shuffle(systems, random);
    // However they were shuffled, no receiver may come before all senders.
    systems.addFirst(SystemSpec.named("silent").sends(NOTE).exclusive((_, _) -> {}));
    systems.add(
        SystemSpec.named("read late")
            .writes(MIND)
            .without(RED)
            .receives(NOTE)
            .perChunk(this::read));
    systems.add(
        SystemSpec.named("census")
            .reads(AGE)
            .reduces(Reduction.COUNT, PEOPLE)
            .reduces(Reduction.SUM, AGES)
            .perChunk(Villages::count));
    if (random.nextBoolean()) {
      rules.predictNearby(EVERYONE.none(FAMOUS), X, Y);
    } else {
      rules
          .predictNearby(Query.all(PLACE, RED).none(FAMOUS), X, Y, Z)
          .predictNearby(Query.all(PLACE).none(RED, FAMOUS), X, Y, Z);
    }
    int people = rules.entities(300);
    rules
        .predictionMargin(MARGIN)
        .commands(KEYS)
        .components(IDENTITY, PLACE, MIND, AGE, MOOD, BAG, FROST, RED, FAMOUS)
        .prefabs(families.toArray(Prefab[]::new))
        .systems(systems.toArray(SystemSpec[]::new))
        .setUp(world -> setUp(world, people, random));
  }

  boolean dependsOnOrder() {
    return awake < COUNT;
  }

  /** Joins several values into one, by their order if the game may depend on that. */
  long join(long sum, long value) {
    return dependsOnOrder() ? SplitMix.key(sum, value) : sum + SplitMix.mix(value);
  }

  long join(ListView list) {
    long sum = 0;
    for (int i = 0; i < list.size(); i++) {
      sum = join(sum, list.bits(i, ITEM));
    }
    return sum;
  }

  static long name(WorldView world, long entity) {
    long own = world.get(entity, NAME);
    return world.has(entity, Parent.TYPE)
        ? SplitMix.key(name(world, Parent.of(world, entity)), own)
        : own;
  }

  private static void increment(IntColumn.Writable column) {
    for (int row = 0; row < column.size(); row++) {
      column.set(row, column.get(row) + 1);
    }
  }

  private void read(SystemChunk chunk, Tick tick) {
    Inbox.OfChunk notes = chunk.inbox(NOTE);
    for (int i = 0; i < notes.size(); i++) {
      int row = notes.row(i);
      int toRightRow = notes.target(i) == chunk.entity(row) ? 1 : 0;
      chunk.set(row, WIDE, join(chunk.get(row, WIDE), notes.get(i, NUMBER) + toRightRow));
    }
  }

  private static void count(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      tick.reducer().include(AGES, chunk.get(row, TICKS));
    }
  }

  private static void summon(LiveWorld world, Tick tick) {
    for (int player = Tick.HOST; player < PLAYERS; player++) {
      for (int i = tick.command(player).get(STICK); i > 1; i--) {
        long person = tick.outbox().spawnFor(player, PERSON);
        tick.outbox().set(person, NAME, SplitMix.key(tick.number(), 10L * player + i));
        tick.outbox().set(person, Y, tick.numbers().of(i));
      }
    }
  }

  /** A person with two pets. A pet's name is its number. */
  private static Prefab family(int village, Numbers numbers) {
    return Prefab.of(
        "family " + village,
        PERSON,
        person -> {
          for (int number = 1; number <= 2; number++) {
            long name = number;
            person.addChild(
                Prefab.of(
                    "pet " + number + " of " + village,
                    Archetype.of(IDENTITY, PLACE, AGE),
                    pet ->
                        pet.set(NAME, name)
                            .set(VILLAGE, village)
                            .set(X, numbers.of(SPACING * village))));
          }
        });
  }

  private static void setUp(WorldEditor world, int people, SplittableRandom random) {
    long[] latest = new long[COUNT];
    // In a large world the first rows are of one village, so that an area can hold a whole run.
    int adjacent = people / 4;
    for (int i = 0; i < people; i++) {
      int village = i < adjacent ? 1 : random.nextInt(COUNT);
      long person = world.spawn(PERSON);
      world.set(person, NAME, random.nextLong());
      world.set(person, VILLAGE, village);
      world.set(person, X, world.numbers().of(SPACING * village + random.nextInt(SIDE)));
      world.set(person, Y, world.numbers().of(random.nextInt(SIDE)));
      world.set(person, FRIEND, latest[village]);
      latest[village] = random.nextInt(3) == 0 ? person : latest[village];
      if (random.nextBoolean()) {
        world.add(person, FROST);
      }
      if (i >= adjacent && random.nextInt(8) == 0) {
        world.add(person, village == HOME && random.nextBoolean() ? FAMOUS : RED);
      }
    }
  }
}
