package dev.gatun.rollback.area;

import static dev.gatun.rollback.area.Villages.BAG;
import static dev.gatun.rollback.area.Villages.DEPTH;
import static dev.gatun.rollback.area.Villages.FAMOUS;
import static dev.gatun.rollback.area.Villages.FLAG;
import static dev.gatun.rollback.area.Villages.FLASH;
import static dev.gatun.rollback.area.Villages.FLASH_NUMBER;
import static dev.gatun.rollback.area.Villages.FLASH_VILLAGE;
import static dev.gatun.rollback.area.Villages.FRIEND;
import static dev.gatun.rollback.area.Villages.FROST;
import static dev.gatun.rollback.area.Villages.FROZEN;
import static dev.gatun.rollback.area.Villages.GRID;
import static dev.gatun.rollback.area.Villages.HEAVY;
import static dev.gatun.rollback.area.Villages.HOME;
import static dev.gatun.rollback.area.Villages.IDENTITY;
import static dev.gatun.rollback.area.Villages.ITEM;
import static dev.gatun.rollback.area.Villages.ITEMS;
import static dev.gatun.rollback.area.Villages.LEVEL;
import static dev.gatun.rollback.area.Villages.LIGHT;
import static dev.gatun.rollback.area.Villages.MEDIUM;
import static dev.gatun.rollback.area.Villages.MIND;
import static dev.gatun.rollback.area.Villages.MOOD;
import static dev.gatun.rollback.area.Villages.NAME;
import static dev.gatun.rollback.area.Villages.NOTE;
import static dev.gatun.rollback.area.Villages.NUMBER;
import static dev.gatun.rollback.area.Villages.PERSON;
import static dev.gatun.rollback.area.Villages.PLACE;
import static dev.gatun.rollback.area.Villages.PLAYERS;
import static dev.gatun.rollback.area.Villages.REAL;
import static dev.gatun.rollback.area.Villages.RED;
import static dev.gatun.rollback.area.Villages.SIDE;
import static dev.gatun.rollback.area.Villages.SMALL;
import static dev.gatun.rollback.area.Villages.SPACING;
import static dev.gatun.rollback.area.Villages.STICK;
import static dev.gatun.rollback.area.Villages.VALUE;
import static dev.gatun.rollback.area.Villages.VILLAGE;
import static dev.gatun.rollback.area.Villages.WIDE;
import static dev.gatun.rollback.area.Villages.X;
import static dev.gatun.rollback.area.Villages.Y;
import static dev.gatun.rollback.area.Villages.name;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.memory.kernel.SplitMix;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one system of {@link Villages} has each person do, now and then. */
enum Habit {
  OBEY(spec -> spec, it -> it.absorb(it.tick.command(it.roll(PLAYERS)).get(STICK))),
  WANDER(
      spec -> spec.writes(PLACE),
      it -> {
        it.chunk.write(X).set(it.row, it.somewhereInVillage());
        it.chunk.set(it.row, Y, it.tick.numbers().of(it.roll(SIDE)));
      }),
  /** Takes a column for reading only, and writes past it. */
  SET_UNDER_A_COLUMN(
      spec -> spec,
      it -> {
        for (IntField field : List.of(SMALL, MEDIUM, VALUE)) {
          it.chunk.set(it.row, field, it.roll(100));
          IntColumn column = it.chunk.read(field);
          it.chunk.set(it.row, field, -column.get(it.row) - 1);
          it.absorb(column.get(it.row));
        }
      }),
  WRITE_COLUMNS(
      spec -> spec,
      it -> {
        IntColumn before = it.chunk.read(MEDIUM);
        it.chunk.write(MEDIUM).set(it.row, it.roll(60_000) - 30_000);
        it.chunk.write(SMALL).set(it.row, it.roll(200) - 100);
        it.chunk.write(FLAG).set(it.row, !it.chunk.get(it.row, FLAG));
        it.chunk.write(WIDE).set(it.row, it.chunk.read(WIDE).get(it.row) - it.dice);
        it.absorb(before.get(it.row) + it.chunk.get(it.row, SMALL) + it.chunk.get(it.row, WIDE));
      }),
  /** Unlike the others, it acts on every row of the chunk, in each tick. */
  RUN_KERNELS(spec -> spec.reads(PLACE), _ -> {}),
  /** Its system is a {@code perMember} one. */
  MINGLE(
      spec -> spec.searchesLive(GRID),
      it -> {
        it.meet(Objects.requireNonNull(it.around).withinReals(it.tick.numbers().of(2)));
        it.talk();
      }),
  SEARCH(spec -> spec.reads(PLACE).searches(GRID), it -> it.search(GRID)),
  SEARCH_LIVE(spec -> spec.reads(PLACE).searchesLive(GRID), it -> it.search(GRID)),
  SEARCH_FROZEN(spec -> spec.reads(PLACE).searches(FROZEN), it -> it.search(FROZEN)),
  LOOK_UP(
      spec -> spec.looksUp(MIND),
      it -> {
        WorldView start = it.tick.start();
        if (start.isAlive(it.friend())) {
          it.absorb(start.get(it.friend(), WIDE) + start.sourceCount(it.friend(), FRIEND));
        }
      }),
  BROOD(spec -> spec.writes(MOOD), it -> it.chunk.write(LEVEL).set(it.row, it.roll(3))),
  WATCH(
      spec -> spec.watches(MOOD),
      it -> {
        if (it.roll(4) == 0) {
          it.absorb(it.tick.changes(MOOD).changed().rowOf(it.self()) < 0 ? 0 : 1);
        }
      }),
  READ_COLD(
      spec -> spec.optional(FROST),
      it -> it.absorb(it.chunk.has(it.row, FROST) ? it.chunk.get(it.row, DEPTH) : -1)),
  WRITE_COLD(spec -> spec.writes(FROST), it -> it.chunk.set(it.row, DEPTH, it.roll(1000))),
  STAY_WARM(spec -> spec.without(FROST), it -> it.chunk.write(WIDE).set(it.row, it.dice)),
  PACK(
      spec -> spec.writes(BAG),
      it -> {
        it.absorb(it.game.join(it.chunk.read(it.row, ITEMS)));
        ListView.Writable items = it.chunk.write(it.row, ITEMS);
        items.truncate(it.roll(3) == 0 ? 0 : items.size());
        items.add().setBits(ITEM, it.roll(1000));
      }),
  GIVE(spec -> spec, it -> it.outbox().add(it.friend(), ITEMS).setBits(ITEM, it.roll(1000))),
  TALK(spec -> spec, Turn::talk),
  DYE(spec -> spec, it -> it.toggleOnFriend(RED)),
  FREEZE(spec -> spec, it -> it.toggleOnFriend(FROST)),
  PRAISE(
      spec -> spec,
      it -> {
        if (it.village() == HOME) {
          it.toggleOnFriend(FAMOUS);
        }
      }),
  KILL(
      spec -> spec,
      it -> {
        if (it.roll(5) == 0) {
          it.outbox().destroy(it.roll(2) == 0 ? it.friend() : it.self());
        }
      }),
  SPAWN(
      spec -> spec,
      it -> {
        for (int i = it.roll(24); i < 2; i++) {
          it.bear(it.outbox().spawnFor(it.roll(PLAYERS + 1) + Tick.HOST, PERSON), i);
        }
      }),
  SPAWN_FAMILY(
      spec -> spec,
      it -> {
        if (it.roll(40) == 0) {
          it.bear(it.outbox().spawn(it.families.get(it.village())), 0);
        }
      }),
  SPAWN_MANY(
      spec -> spec,
      it -> {
        long name = it.nameOfNew(0);
        int village = it.village();
        int x = it.somewhereInVillage();
        if (it.roll(40) == 0) {
          it.outbox()
              .spawn(
                  PERSON,
                  3,
                  (born, before) -> {
                    born.write(VILLAGE).fill(village);
                    born.write(X).fill(x);
                    for (int row = 0; row < born.size(); row++) {
                      born.set(row, NAME, name + before + row);
                    }
                  });
        }
      });

  @SuppressWarnings("ImmutableEnumChecker")
  private final UnaryOperator<SystemSpec.Builder> declare;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Consumer<Turn> act;

  Habit(UnaryOperator<SystemSpec.Builder> declare, Consumer<Turn> act) {
    this.declare = declare;
    this.act = act;
  }

  SystemSpec system(Villages game, List<Prefab> families, SplittableRandom random) {
    SystemSpec.Builder spec =
        declare.apply(SystemSpec.named(name()).reads(IDENTITY).writes(MIND).sends(NOTE));
    if (random.nextInt(4) == 0) {
      spec.without(RED);
    }
    int rarity = random.nextInt(2, 10);
    long salt = random.nextLong();
    SystemSpec.PerMember perRow =
        (chunk, row, around, tick) -> {
          long key = SplitMix.key(SplitMix.key(salt, tick.number()), chunk.get(row, NAME));
          long dice = SplitMix.key(key, chunk.get(row, VALUE));
          if (Math.floorMod(dice, rarity) == 0 && chunk.get(row, VILLAGE) < game.awake()) {
            act.accept(new Turn(game, families, chunk, row, around, tick, salt, dice));
          }
        };
    return switch (this) {
      case RUN_KERNELS -> spec.perChunk(Habit::runKernels);
      case MINGLE -> spec.perMember(GRID, perRow);
      default ->
          spec.perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  perRow.run(chunk, row, null, tick);
                }
              });
    };
  }

  private static void runKernels(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      chunk.set(row, LIGHT, chunk.get(row, LIGHT) + chunk.get(row, SMALL));
      chunk.set(row, HEAVY, chunk.get(row, HEAVY) + chunk.get(row, MEDIUM));
    }
    chunk.write(LIGHT).scale(0.75f);
    chunk.write(HEAVY).addScaled(chunk.read(HEAVY), -0.25);
    chunk.write(REAL).addScaled(chunk.read(Y), tick.numbers().ratio(1, 3));
  }

  /** One person's act in one tick. */
  private static final class Turn {
    final Villages game;
    final List<Prefab> families;
    final SystemChunk chunk;
    final int row;
    final @Nullable Search around;
    final Tick tick;
    final long salt;
    long dice;

    Turn(
        Villages game,
        List<Prefab> families,
        SystemChunk chunk,
        int row,
        @Nullable Search around,
        Tick tick,
        long salt,
        long dice) {
      this.game = game;
      this.families = families;
      this.chunk = chunk;
      this.row = row;
      this.around = around;
      this.tick = tick;
      this.salt = salt;
      this.dice = dice;
    }

    int roll(int bound) {
      dice = SplitMix.key(dice, 1);
      return Math.floorMod(dice, bound);
    }

    long self() {
      return chunk.entity(row);
    }

    long friend() {
      return chunk.get(row, FRIEND) == Entity.NONE ? self() : chunk.get(row, FRIEND);
    }

    int village() {
      return chunk.get(row, VILLAGE);
    }

    Outbox outbox() {
      return chunk.outbox(row);
    }

    int somewhereInVillage() {
      return tick.numbers().of(SPACING * village() + roll(SIDE));
    }

    void absorb(long news) {
      chunk.set(row, VALUE, (int) SplitMix.key(chunk.get(row, VALUE), news));
    }

    void search(SpatialGrid grid) {
      meet(
          tick.search(grid)
              .fromReals(chunk.get(row, X), chunk.get(row, Y))
              .withinReals(tick.numbers().of(roll(4))));
    }

    void meet(Neighbours near) {
      long sum = 0;
      for (int i = 0; i < near.size(); i++) {
        sum = game.join(sum, near.get(i, VALUE) + (game.dependsOnOrder() ? near.entity(i) : 0));
      }
      absorb(sum);
    }

    /** All who do this in one tick agree, unless their order may count. */
    void toggleOnFriend(Component<?> component) {
      if ((game.dependsOnOrder() ? roll(2) : tick.number() % 2) == 0) {
        outbox().add(friend(), component);
      } else {
        outbox().remove(friend(), component);
      }
    }

    long nameOfNew(int number) {
      return SplitMix.key(SplitMix.key(chunk.get(row, NAME), salt), 4 * tick.number() + number);
    }

    void bear(long child, int number) {
      outbox().set(child, NAME, nameOfNew(number));
      outbox().set(child, VILLAGE, village());
      outbox().set(child, X, somewhereInVillage());
      outbox().set(child, FRIEND, self());
      outbox().set(self(), FRIEND, child);
      outbox().send(NOTE, child).set(NUMBER, roll(1000));
      emit(child, self(), number);
    }

    void talk() {
      outbox().send(NOTE, friend()).set(NUMBER, roll(1000));
      emit(roll(2) == 0 ? self() : Entity.NONE, roll(2) == 0 ? friend() : Entity.NONE, 0);
    }

    /** The tag keeps the events of different ticks and systems apart, but not those of people. */
    private void emit(long source, long target, int number) {
      outbox()
          .emit(FLASH, source, target)
          .set(FLASH_NUMBER, nameOfNew(number))
          .set(FLASH_VILLAGE, village())
          .set(EventType.TAG, (int) SplitMix.key(salt, tick.number()));
    }
  }
}
