package dev.gatun.rollback.resimulation;

import static dev.gatun.rollback.resimulation.Parts.ABOUT;
import static dev.gatun.rollback.resimulation.Parts.ARCHETYPES;
import static dev.gatun.rollback.resimulation.Parts.BAG;
import static dev.gatun.rollback.resimulation.Parts.BALLAST;
import static dev.gatun.rollback.resimulation.Parts.CLOCK;
import static dev.gatun.rollback.resimulation.Parts.COLOURS;
import static dev.gatun.rollback.resimulation.Parts.COUNTERS;
import static dev.gatun.rollback.resimulation.Parts.DEPTH;
import static dev.gatun.rollback.resimulation.Parts.FAMILIES;
import static dev.gatun.rollback.resimulation.Parts.FRIEND;
import static dev.gatun.rollback.resimulation.Parts.FROST;
import static dev.gatun.rollback.resimulation.Parts.GLOBALS;
import static dev.gatun.rollback.resimulation.Parts.HEIGHT;
import static dev.gatun.rollback.resimulation.Parts.ITEMS;
import static dev.gatun.rollback.resimulation.Parts.KEYS;
import static dev.gatun.rollback.resimulation.Parts.LEVEL;
import static dev.gatun.rollback.resimulation.Parts.MOOD;
import static dev.gatun.rollback.resimulation.Parts.NOTE;
import static dev.gatun.rollback.resimulation.Parts.NUMBER;
import static dev.gatun.rollback.resimulation.Parts.PLACE;
import static dev.gatun.rollback.resimulation.Parts.ROSTER;
import static dev.gatun.rollback.resimulation.Parts.SIDE;
import static dev.gatun.rollback.resimulation.Parts.SLOW;
import static dev.gatun.rollback.resimulation.Parts.STICK;
import static dev.gatun.rollback.resimulation.Parts.TERRAIN;
import static dev.gatun.rollback.resimulation.Parts.TERRAIN_ROWS;
import static dev.gatun.rollback.resimulation.Parts.TERRAIN_WIDTH;
import static dev.gatun.rollback.resimulation.Parts.TICKS;
import static dev.gatun.rollback.resimulation.Parts.UNIT;
import static dev.gatun.rollback.resimulation.Parts.VALUE;
import static dev.gatun.rollback.resimulation.Parts.WEIGHT;
import static dev.gatun.rollback.resimulation.Parts.X;
import static dev.gatun.rollback.resimulation.Parts.Y;
import static dev.gatun.rollback.resimulation.Parts.colours;
import static dev.gatun.rollback.resimulation.Parts.mix;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A game drawn from the match's seed. Each system works on one or two families of a few units, so
 * that a difference mostly has just one way to reach a run, and a missing rule shows.
 */
final class RandomGame implements Game {
  static final List<Query> FAMILY_QUERIES =
      IntStream.range(0, FAMILIES).mapToObj(Parts::family).toList();

  private static final List<ChunkHabit> HABITS = List.of(ChunkHabit.values());

  /** Its last run is long enough for pages to be written whole, and so to lag. */
  private static final int LARGE_FAMILY = 1600;

  private static final int SMALL_FAMILY = 5;

  /** Keeps the marks below half of all rows, in most games. */
  private static final int BALLAST_ROWS = 2000;

  /** The threads that have run its chunk systems. */
  final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  @Override
  public void define(Rules rules) {
    SplittableRandom random = new SplittableRandom(rules.seed());
    Parts.Jar jar = new Parts.Jar();
    List<SystemSpec> systems = new ArrayList<>();
    // Every habit takes its turn at being the busy one, on all the small families of some colour.
    ChunkHabit busy = HABITS.get((int) (rules.seed() % HABITS.size()));
    systems.add(
        chunkSystem(
            SystemSpec.named("busy " + busy).writes(UNIT).with(COLOURS.get(random.nextInt(3))),
            busy,
            2,
            random.nextInt()));
    for (int i = random.nextInt(2, 8); i > 0; i--) {
      systems.add(chunkSystem("chunk " + i, pick(random, ChunkHabit.values()), random));
    }

    for (int i = random.nextInt(4); i > 0; i--) {
      systems.add(
          exclusiveSystem(
              "exclusive " + i, pick(random, ExclusiveHabit.values()), random.nextInt(), jar));
    }
    systems.add(age());
    systems.add(receive("early reader", random));
    systems.add(chunkSystem("sender", ChunkHabit.SEND, random));
    systems.add(
        SystemSpec.named("sink")
            .writes(BALLAST)
            .perChunk((chunk, _) -> Parts.triple(chunk.write(WEIGHT))));
    Collections.shuffle(systems, random);
    ExclusiveHabit partner = partner(busy);
    if (partner != null) {
      systems.add(
          partner == ExclusiveHabit.CHILL ? systems.size() : 0,
          exclusiveSystem("partner", partner, random.nextInt(), jar));
    }
    // However they were shuffled, no receiver may come before all senders.
    systems.addFirst(SystemSpec.named("silent").sends(NOTE).exclusive((_, _) -> {}));
    systems.add(receive("last reader", random));
    rules
        .commands(KEYS)
        .components(UNIT, PLACE, CLOCK, MOOD, BAG, FROST, GLOBALS)
        .components(colours(-1))
        .grid(TERRAIN, TERRAIN_WIDTH, TERRAIN_ROWS)
        .outsideState(jar)
        .systems(systems.toArray(SystemSpec[]::new))
        .setUp(world -> setUp(world, random));
  }

  /** What makes the differences that a habit is sensitive to, where chance seldom would. */
  private static ExclusiveHabit partner(ChunkHabit habit) {
    return switch (habit) {
      case INSPECT -> ExclusiveHabit.DYE;
      case RECOGNISE -> ExclusiveHabit.ADOPT;
      case READ_COLD, LOOK_UP_COLD -> ExclusiveHabit.CHILL;
      case READ_SINGLETON -> ExclusiveHabit.TALLY;
      case READ_SINGLETON_LIST -> ExclusiveHabit.JOT;
      case READ_CELL -> ExclusiveHabit.DIG;
      default -> null;
    };
  }

  private static <T> T pick(SplittableRandom random, T[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static SystemSpec.Builder forSomeFamilies(String name, SplittableRandom random) {
    int family = random.nextInt(FAMILIES);
    int either = random.nextBoolean() ? 0 : 1 << random.nextInt(COLOURS.size());
    return SystemSpec.named(name)
        .writes(UNIT)
        .with(colours(family & ~either))
        .without(colours(~family & ~either));
  }

  private SystemSpec chunkSystem(String name, ChunkHabit habit, SplittableRandom random) {
    return chunkSystem(
        forSomeFamilies(name + " " + habit, random),
        habit,
        random.nextInt(2, 12),
        random.nextInt());
  }

  private SystemSpec chunkSystem(SystemSpec.Builder spec, ChunkHabit habit, int rarity, int salt) {
    return habit
        .declare
        .apply(spec)
        .perChunk(
            (chunk, tick) -> {
              threads.add(Thread.currentThread());
              // By the size of the run, which no honest game may do, so that a different cut would
              // show.
              int stride = 1 + chunk.size() / 8;
              for (int row = (int) (tick.number() % stride); row < chunk.size(); row += stride) {
                int dice = mix(chunk.get(row, VALUE), tick.number() + salt);
                if (dice % rarity == 0) {
                  habit.act.on(chunk, row, tick, dice / rarity);
                }
              }
            });
  }

  private static SystemSpec exclusiveSystem(
      String name, ExclusiveHabit habit, int salt, Parts.Jar jar) {
    return habit
        .declare
        .apply(SystemSpec.named(name + " " + habit).reads(GLOBALS).uses(jar))
        .exclusive(
            (world, tick) -> {
              int dice = mix(tick.command(salt & 1).get(STICK), tick.number() + salt);
              long unit = world.get(ROSTER.get(dice % ROSTER.size()));
              if (habit == ExclusiveHabit.ADOPT || (dice / 16 % 3 != 0 && world.isAlive(unit))) {
                habit.act.on(world, unit, tick, dice / 64, jar);
              }
            });
  }

  /** Writes whole columns, so that pages lag. Now and then it writes single rows instead. */
  private static SystemSpec age() {
    return SystemSpec.named("age")
        .writes(CLOCK)
        .perChunk(
            (chunk, tick) -> {
              if (tick.number() % 7 == 3) {
                chunk.set(chunk.size() / 2, TICKS, (int) tick.number());
                return;
              }
              IntColumn.Writable ticks = chunk.write(TICKS);
              IntColumn.Writable slow = chunk.write(SLOW);
              for (int row = 0; row < chunk.size(); row += 1 + row / 4) {
                ticks.set(row, ticks.get(row) + 1);
                slow.set(row, (slow.get(row) + 1) & 1023);
              }
            });
  }

  private static SystemSpec receive(String name, SplittableRandom random) {
    SystemSpec.Builder spec =
        random.nextBoolean() ? forSomeFamilies(name, random) : SystemSpec.named(name).writes(UNIT);
    return spec.receives(NOTE)
        .perChunk(
            (chunk, _) -> {
              Inbox.OfChunk notes = chunk.inbox(NOTE);
              for (int i = 0; i < notes.size(); i++) {
                ChunkHabit.absorb(chunk, notes.row(i), notes.get(i, NUMBER));
                if (notes.get(i, ABOUT) != Entity.NONE) {
                  chunk.outbox(notes.row(i)).set(notes.get(i, ABOUT), LEVEL, 7);
                }
              }
            });
  }

  private static void setUp(WorldEditor world, SplittableRandom random) {
    List<Long> known = new ArrayList<>();
    for (int family = 0; family < FAMILIES; family++) {
      int count = family == 0 ? LARGE_FAMILY : SMALL_FAMILY;
      world.spawn(
          ARCHETYPES.get(family),
          count,
          (chunk, _) -> {
            for (int row = 0; row < chunk.size(); row++) {
              boolean isKnown = count == SMALL_FAMILY || row % 300 == 299;
              chunk.set(row, VALUE, random.nextInt(1 << 20));
              chunk.set(row, X, isKnown ? random.nextInt(SIDE) : 1000 + row);
              chunk.set(row, Y, random.nextInt(SIDE));
              if (isKnown) {
                known.add(chunk.entity(row));
              }
            }
          });
    }
    world.forEach(
        Query.all(UNIT), unit -> world.set(unit, FRIEND, known.get(random.nextInt(known.size()))));
    known.stream().filter(_ -> random.nextBoolean()).forEach(unit -> world.add(unit, FROST));
    ROSTER.forEach(place -> world.set(place, known.get(random.nextInt(known.size()))));
    world.spawn(Archetype.of(BALLAST), BALLAST_ROWS, (chunk, _) -> chunk.write(WEIGHT).fill(1));
  }

  /** A small change of any kind, the same in every world that is in the same state. */
  static void amend(WorldEditor world, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long unit = world.get(ROSTER.get(random.nextInt(ROSTER.size())));
    unit = world.isAlive(unit) && random.nextBoolean() ? world.get(unit, FRIEND) : unit;
    int number = random.nextInt(1 << 20);
    switch (world.isAlive(unit) ? random.nextInt(13) : random.nextInt(4)) {
      case 0 -> world.set(COUNTERS.get(number & 1), number);
      case 1 -> world.write(TERRAIN).set(0, number % TERRAIN_ROWS, HEIGHT, number);
      case 2 -> world.spawn(ARCHETYPES.get(number % FAMILIES));
      case 3 ->
          world.writeChunks(
              FAMILY_QUERIES.get(number % FAMILIES),
              chunk -> chunk.set(0, TICKS, chunk.get(0, TICKS) + 1));
      case 4 -> world.set(unit, VALUE, world.get(unit, TICKS) + number);
      case 5 -> world.set(unit, X, number % SIDE);
      case 6 -> world.set(unit, LEVEL, number);
      case 7 -> world.destroy(unit);
      case 8 -> world.add(unit, COLOURS.get(number % COLOURS.size()));
      case 9 -> world.remove(unit, FROST);
      case 10 -> {
        world.add(unit, FROST);
        world.set(unit, DEPTH, number);
      }
      case 11 -> world.write(unit, ITEMS).add();
      default -> world.set(unit, TICKS, number);
    }
  }
}
