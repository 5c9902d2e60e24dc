package dev.gatun.rollback.resimulation;

import static dev.gatun.rollback.resimulation.Parts.ALL;
import static dev.gatun.rollback.resimulation.Parts.ARCHETYPES;
import static dev.gatun.rollback.resimulation.Parts.BAG;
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
import static dev.gatun.rollback.resimulation.Parts.LOG;
import static dev.gatun.rollback.resimulation.Parts.MOOD;
import static dev.gatun.rollback.resimulation.Parts.NOTE;
import static dev.gatun.rollback.resimulation.Parts.NUMBER;
import static dev.gatun.rollback.resimulation.Parts.PLACE;
import static dev.gatun.rollback.resimulation.Parts.ROSTER;
import static dev.gatun.rollback.resimulation.Parts.SIDE;
import static dev.gatun.rollback.resimulation.Parts.TERRAIN;
import static dev.gatun.rollback.resimulation.Parts.TERRAIN_ROWS;
import static dev.gatun.rollback.resimulation.Parts.TICKS;
import static dev.gatun.rollback.resimulation.Parts.UNIT;
import static dev.gatun.rollback.resimulation.Parts.VALUE;
import static dev.gatun.rollback.resimulation.Parts.X;
import static dev.gatun.rollback.resimulation.Parts.mix;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.ListView;
import java.util.function.UnaryOperator;

/** What an exclusive system of a random game does, to a unit that it picks by a command. */
enum ExclusiveHabit {
  POKE(spec -> spec.writes(UNIT), (world, unit, _, dice, _) -> world.set(unit, VALUE, dice)),
  SHOVE(spec -> spec.writes(PLACE), (world, unit, _, dice, _) -> world.set(unit, X, dice % SIDE)),
  CHILL(
      spec -> spec.writes(FROST),
      (world, unit, _, dice, _) -> {
        if (world.has(unit, FROST)) {
          world.set(unit, DEPTH, dice);
        }
      }),
  PACK(
      spec -> spec.writes(BAG),
      (world, unit, _, dice, _) -> {
        ListView.Writable items = world.write(unit, ITEMS);
        items.clear();
        items.add().setBits(ITEMS.itemFields().getFirst(), dice);
      }),
  TALLY(
      spec -> spec.reads(UNIT, CLOCK).writes(GLOBALS),
      (world, unit, _, dice, _) ->
          world.set(COUNTERS.get(dice & 1), mix(world.get(unit, VALUE), world.get(unit, TICKS)))),
  RESET(
      spec -> spec.writes(GLOBALS),
      (world, _, tick, _, _) -> world.set(COUNTERS.get((int) tick.number() & 1), 0)),
  JOT(
      spec -> spec.writes(GLOBALS),
      (world, _, _, dice, _) -> {
        ListView.Writable log = world.write(LOG);
        log.truncate(Math.min(log.size(), dice % 4));
        log.add();
      }),
  DIG(
      spec -> spec.writes(TERRAIN),
      (world, _, _, dice, _) -> world.write(TERRAIN).set(0, dice % TERRAIN_ROWS, HEIGHT, dice)),
  SURVEY(
      spec -> spec.reads(CLOCK),
      (world, _, _, dice, jar) ->
          world.readChunks(
              RandomGame.FAMILY_QUERIES.get(dice % FAMILIES),
              chunk -> jar.content = mix(jar.content, chunk.read(TICKS).get(0)))),
  SWEEP(
      spec -> spec.writes(CLOCK),
      (world, _, _, dice, _) ->
          world.writeChunks(
              RandomGame.FAMILY_QUERIES.get(dice % FAMILIES),
              chunk -> Parts.triple(chunk.write(TICKS)))),
  DESCRIBE(
      spec -> spec.reads(UNIT, PLACE, CLOCK, MOOD, BAG, FROST),
      (world, unit, _, dice, jar) ->
          jar.content += dice % 8 == 0 ? world.dump(unit).hashCode() : 0),
  STIR(
      spec -> spec.writes(UNIT),
      (world, unit, _, _, jar) -> {
        jar.content = mix(jar.content, world.get(unit, VALUE));
        world.set(unit, VALUE, jar.content);
      }),
  SCOUT(
      spec -> spec.searches(ALL),
      (_, _, tick, dice, jar) ->
          jar.content += tick.neighbours(ALL).within(dice % SIDE, 30, 20).size()),
  WRITE(
      spec -> spec.sends(NOTE),
      (_, unit, tick, dice, _) -> tick.outbox().send(NOTE, unit).set(NUMBER, dice)),
  /** Only the new entity's network id depends on the command. */
  ADOPT(
      spec -> spec,
      (world, _, tick, dice, _) -> {
        long child = tick.outbox().spawnFor(dice & 1, ARCHETYPES.getLast());
        long parent = world.get(ROSTER.get((int) tick.number() % ROSTER.size()));
        if (world.isAlive(parent)) {
          tick.outbox().set(parent, FRIEND, child);
        }
      }),
  DYE(
      spec -> spec,
      (_, unit, tick, dice, _) ->
          ChunkHabit.toggle(tick.outbox(), unit, COLOURS.get(dice / 2 % 3), dice)),
  SUMMON(
      spec -> spec,
      (_, unit, tick, dice, _) -> {
        if (dice % 3 == 0) {
          tick.outbox().set(tick.outbox().spawn(ARCHETYPES.get(dice / 3 % FAMILIES)), FRIEND, unit);
        } else if (dice % 7 == 0) {
          tick.outbox().destroy(unit);
        }
      });

  interface Act {
    void on(LiveWorld world, long unit, Tick tick, int dice, Parts.Jar jar);
  }

  @SuppressWarnings("ImmutableEnumChecker")
  final UnaryOperator<SystemSpec.Builder> declare;

  @SuppressWarnings("ImmutableEnumChecker")
  final Act act;

  ExclusiveHabit(UnaryOperator<SystemSpec.Builder> declare, Act act) {
    this.declare = declare;
    this.act = act;
  }
}
