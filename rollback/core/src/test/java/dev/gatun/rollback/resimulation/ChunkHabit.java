package dev.gatun.rollback.resimulation;

import static dev.gatun.rollback.resimulation.Parts.ABOUT;
import static dev.gatun.rollback.resimulation.Parts.ALL;
import static dev.gatun.rollback.resimulation.Parts.ARCHETYPES;
import static dev.gatun.rollback.resimulation.Parts.BAG;
import static dev.gatun.rollback.resimulation.Parts.CENSUS;
import static dev.gatun.rollback.resimulation.Parts.CLOCK;
import static dev.gatun.rollback.resimulation.Parts.COLOURS;
import static dev.gatun.rollback.resimulation.Parts.COUNTERS;
import static dev.gatun.rollback.resimulation.Parts.DEPTH;
import static dev.gatun.rollback.resimulation.Parts.FAMILIES;
import static dev.gatun.rollback.resimulation.Parts.FLASH;
import static dev.gatun.rollback.resimulation.Parts.FLASH_ABOUT;
import static dev.gatun.rollback.resimulation.Parts.FLASH_NUMBER;
import static dev.gatun.rollback.resimulation.Parts.FRIEND;
import static dev.gatun.rollback.resimulation.Parts.FROST;
import static dev.gatun.rollback.resimulation.Parts.FROZEN;
import static dev.gatun.rollback.resimulation.Parts.GLOBALS;
import static dev.gatun.rollback.resimulation.Parts.HEIGHT;
import static dev.gatun.rollback.resimulation.Parts.ITEMS;
import static dev.gatun.rollback.resimulation.Parts.LEVEL;
import static dev.gatun.rollback.resimulation.Parts.LOG;
import static dev.gatun.rollback.resimulation.Parts.MOOD;
import static dev.gatun.rollback.resimulation.Parts.NOTE;
import static dev.gatun.rollback.resimulation.Parts.NUMBER;
import static dev.gatun.rollback.resimulation.Parts.PLACE;
import static dev.gatun.rollback.resimulation.Parts.PLAYERS;
import static dev.gatun.rollback.resimulation.Parts.SIDE;
import static dev.gatun.rollback.resimulation.Parts.SMALL;
import static dev.gatun.rollback.resimulation.Parts.STICK;
import static dev.gatun.rollback.resimulation.Parts.TERRAIN;
import static dev.gatun.rollback.resimulation.Parts.TERRAIN_ROWS;
import static dev.gatun.rollback.resimulation.Parts.TICKS;
import static dev.gatun.rollback.resimulation.Parts.UNIT;
import static dev.gatun.rollback.resimulation.Parts.VALUE;
import static dev.gatun.rollback.resimulation.Parts.X;
import static dev.gatun.rollback.resimulation.Parts.Y;
import static dev.gatun.rollback.resimulation.Parts.fold;
import static dev.gatun.rollback.resimulation.Parts.mix;

import dev.gatun.ecs.Changes;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.ListView;
import java.util.function.UnaryOperator;

/** What a chunk system of a random game does: one kind of dependency each. */
enum ChunkHabit {
  FORGET(spec -> spec, (chunk, row, _, dice) -> chunk.set(row, VALUE, dice & 1)),
  TAKE_CLOCK(
      spec -> spec.reads(CLOCK), (chunk, row, _, _) -> absorb(chunk, row, chunk.get(row, TICKS))),
  WANDER(
      spec -> spec.writes(PLACE),
      (chunk, row, _, dice) -> chunk.set(row, (dice & 1) == 0 ? X : Y, dice / 2 % SIDE)),
  BROOD(spec -> spec.writes(MOOD), (chunk, row, _, dice) -> chunk.set(row, LEVEL, dice % 3)),
  OBEY(
      spec -> spec,
      (chunk, row, tick, dice) ->
          absorb(chunk, row, tick.command(dice % (PLAYERS + 1) + Tick.HOST).get(STICK))),
  LOOK_UP(
      spec -> spec.looksUp(UNIT),
      (chunk, row, tick, _) -> {
        try {
          absorb(chunk, row, tick.start().get(chunk.get(row, FRIEND), VALUE));
        } catch (StaleHandleException gone) {
          absorb(chunk, row, 1);
        }
      }),
  LOOK_UP_CROWD(
      spec -> spec.looksUp(UNIT),
      (chunk, row, tick, _) -> {
        for (int i = 0; i < 1100; i++) {
          absorb(chunk, row, tick.start().isAlive(9_000 + i) ? 1 : 0);
        }
        LOOK_UP.act.on(chunk, row, tick, 0);
      }),
  LOOK_UP_COLD(
      spec -> spec.looksUp(FROST),
      onFriend((world, friend) -> world.has(friend, FROST) ? world.get(friend, DEPTH) : -1)),
  LOOK_UP_LIST(
      spec -> spec.looksUp(BAG), onFriend((world, friend) -> fold(world.read(friend, ITEMS)))),
  RECOGNISE(spec -> spec, onFriend((world, friend) -> world.networkId(friend))),
  INSPECT(
      spec -> spec,
      onFriend(
          (world, friend) -> COLOURS.stream().filter(colour -> world.has(friend, colour)).count())),
  SEARCH(
      spec -> spec.searches(ALL),
      (chunk, row, tick, dice) -> search(chunk, row, tick.neighbours(ALL), dice % 12)),
  SEARCH_FROZEN(
      spec -> spec.searches(FROZEN),
      (chunk, row, tick, _) -> search(chunk, row, tick.neighbours(FROZEN), SIDE / 2)),
  SEARCH_CROWD(
      spec -> spec.searches(ALL),
      (chunk, row, tick, _) -> {
        for (int i = 0; i < 350; i++) {
          tick.neighbours(ALL).within(-100, -100, 0);
        }
        search(chunk, row, tick.neighbours(ALL), 10);
      }),
  COUNT(
      spec -> spec,
      (chunk, row, tick, dice) -> absorb(chunk, row, (dice & 1) == 0 ? tick.start().count() : 0)),
  COUNT_FAMILY(
      spec -> spec,
      (chunk, row, tick, dice) ->
          absorb(chunk, row, tick.start().count(RandomGame.FAMILY_QUERIES.get(dice % FAMILIES)))),
  CONSULT(
      spec -> spec.consults(CENSUS),
      (chunk, row, tick, _) -> absorb(chunk, row, tick.derived(CENSUS).sum)),
  READ_SINGLETON(
      spec -> spec.reads(GLOBALS),
      (chunk, row, tick, dice) ->
          absorb(chunk, row, tick.singletons().get(COUNTERS.get(dice & 1)))),
  READ_SINGLETON_LIST(
      spec -> spec.reads(GLOBALS),
      (chunk, row, tick, _) -> absorb(chunk, row, tick.singletons().read(LOG).size())),
  LOOK_UP_SINGLETON(
      spec -> spec.looksUp(GLOBALS),
      (chunk, row, tick, dice) -> absorb(chunk, row, tick.start().get(COUNTERS.get(dice & 1)))),
  READ_CELL(
      spec -> spec.reads(TERRAIN),
      (chunk, row, tick, dice) ->
          absorb(chunk, row, tick.singletons().read(TERRAIN).get(0, dice % TERRAIN_ROWS, HEIGHT))),
  WATCH(
      spec -> spec.watches(MOOD),
      (chunk, row, tick, _) -> {
        Changes changes = tick.changes(MOOD);
        absorb(
            chunk,
            row,
            mix(changes.changed().size(), mix(changes.added().size(), changes.removed().size())));
      }),
  READ_COLD(
      spec -> spec.optional(FROST),
      (chunk, row, _, _) -> absorb(chunk, row, chunk.has(row, FROST) ? chunk.get(row, DEPTH) : -1)),
  WRITE_COLD(spec -> spec.writes(FROST), (chunk, row, _, dice) -> chunk.set(row, DEPTH, dice)),
  READ_LIST(
      spec -> spec.reads(BAG),
      (chunk, row, _, _) -> absorb(chunk, row, fold(chunk.read(row, ITEMS)))),
  WRITE_LIST(
      spec -> spec.writes(BAG),
      (chunk, row, _, dice) -> {
        ListView.Writable items = chunk.write(row, ITEMS);
        items.truncate(Math.min(items.size(), dice % 5));
        items.add().setBits(ITEMS.itemFields().getFirst(), dice);
      }),
  SEND(
      spec -> spec.sends(NOTE),
      toFriend((outbox, friend, dice) -> outbox.send(NOTE, friend).set(NUMBER, dice))),
  EMIT(
      spec -> spec,
      toFriend(
          (outbox, friend, dice) ->
              outbox.emit(FLASH, Entity.NONE, friend).set(FLASH_NUMBER, dice))),
  SET(
      spec -> spec,
      toFriend(
          (outbox, friend, dice) -> outbox.set(friend, (dice & 1) == 0 ? VALUE : TICKS, dice))),
  SET_SINGLETON(
      spec -> spec, (chunk, row, _, dice) -> chunk.outbox(row).set(COUNTERS.get(dice & 1), dice)),
  REPLACE(
      spec -> spec,
      toFriend(
          (outbox, friend, dice) -> {
            outbox.replace(friend, ITEMS); // Empty, since several rows may have one friend.
            outbox.add(friend, ITEMS).setBits(ITEMS.itemFields().getFirst(), dice);
          })),
  ADD_OR_REMOVE_ITEM(
      spec -> spec,
      toFriend(
          (outbox, friend, dice) ->
              ((dice & 1) == 0 ? outbox.add(friend, ITEMS) : outbox.remove(friend, ITEMS))
                  .setBits(ITEMS.itemFields().getFirst(), dice / 2 % 3))),
  DESTROY(
      spec -> spec,
      toFriend(
          (outbox, friend, dice) -> {
            if (dice % 3 == 0) {
              outbox.destroy(friend);
            }
          })),
  RECOLOUR(
      spec -> spec,
      toFriend((outbox, friend, dice) -> toggle(outbox, friend, COLOURS.get(dice / 2 % 3), dice))),
  FREEZE(spec -> spec, toFriend((outbox, friend, dice) -> toggle(outbox, friend, FROST, dice))),
  FREEZE_FAMILY(
      spec -> spec,
      (chunk, row, _, dice) ->
          chunk
              .outbox(row)
              .addAll(RandomGame.FAMILY_QUERIES.get(1 + dice % (FAMILIES - 1)), FROST)),
  SPAWN(
      spec -> spec.sends(NOTE),
      (chunk, row, _, dice) -> {
        Outbox outbox = chunk.outbox(row);
        long child = outbox.spawnFor(dice % PLAYERS, ARCHETYPES.get(dice / 2 % FAMILIES));
        outbox.set(child, VALUE, dice);
        outbox.set(child, FRIEND, chunk.entity(row));
        outbox.set(chunk.entity(row), FRIEND, child);
        outbox.emit(FLASH, child, child).set(FLASH_ABOUT, child);
        outbox.send(NOTE, (dice & 16) == 0 ? child : chunk.entity(row)).set(ABOUT, child);
      }),
  SPAWN_MANY(
      spec -> spec,
      (chunk, row, _, dice) ->
          chunk
              .outbox(row)
              .spawn(
                  ARCHETYPES.get(dice % 2),
                  3,
                  (born, _) -> born.set(0, VALUE, dice + born.read(TICKS).get(0)))),
  SEND_BLINDLY(
      spec -> spec.sends(NOTE),
      (chunk, row, _, dice) ->
          chunk.outbox(row).send(NOTE, chunk.get(row, FRIEND)).set(NUMBER, dice)),
  READ_ALL_NOTES(
      spec -> spec.receives(NOTE),
      (chunk, row, tick, _) -> {
        Inbox notes = tick.inbox(NOTE);
        for (int i = 0; i < notes.size(); i++) {
          absorb(chunk, row, notes.get(i, NUMBER));
        }
      });

  /** What a row does on the ticks on which it acts. */
  interface Act {
    void on(SystemChunk chunk, int row, Tick tick, int dice);
  }

  private interface Question {
    long ask(WorldView world, long friend);
  }

  private interface Deed {
    void to(Outbox outbox, long friend, int dice);
  }

  @SuppressWarnings("ImmutableEnumChecker")
  final UnaryOperator<SystemSpec.Builder> declare;

  @SuppressWarnings("ImmutableEnumChecker")
  final Act act;

  ChunkHabit(UnaryOperator<SystemSpec.Builder> declare, Act act) {
    this.declare = declare;
    this.act = act;
  }

  static void absorb(Chunk chunk, int row, long news) {
    int value = mix(chunk.get(row, VALUE), news);
    chunk.set(row, VALUE, value);
    chunk.set(row, SMALL, value & 63);
  }

  private static Act onFriend(Question question) {
    return (chunk, row, tick, _) -> {
      long friend = chunk.get(row, FRIEND);
      absorb(chunk, row, tick.start().isAlive(friend) ? question.ask(tick.start(), friend) : -2);
    };
  }

  private static Act toFriend(Deed deed) {
    return (chunk, row, tick, dice) -> {
      if (tick.start().isAlive(chunk.get(row, FRIEND))) {
        deed.to(chunk.outbox(row), chunk.get(row, FRIEND), dice);
      }
    };
  }

  static void toggle(Outbox outbox, long entity, Component<?> component, int dice) {
    if ((dice & 1) == 0) {
      outbox.add(entity, component);
    } else {
      outbox.remove(entity, component);
    }
  }

  private static void search(Chunk chunk, int row, Neighbours grid, int radius) {
    Neighbours near =
        grid.within(chunk.get(row, VALUE) % SIDE, chunk.get(row, VALUE) / SIDE % SIDE, radius);
    for (int i = 0; i < near.size(); i++) {
      absorb(chunk, row, near.entity(i));
    }
  }
}
