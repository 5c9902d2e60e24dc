package dev.gatun.replication;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.time.Duration;

/** A game for tests of prediction: runners on a line, their bolts, and a drone that nobody owns. */
final class Track implements Game {
  record Runner(@PlayerNumber int player, float x, int presses, int marks, @Handle long mark) {}

  record Breath(int ticks) {}

  record Standing(int laps, double saw, @Handle long friend, String motto) {}

  record Bolt(@PlayerNumber int player, float x, int life) {}

  record Drone(float x, float angle) {}

  record Weather(int gusts) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Marks(@Handle long[] entities) {}

  record Keys(
      byte speed, @Press int presses, @Press int boltLife, @Press boolean probe, double saw) {}

  record Clap(float x) {}

  record Gasp() {}

  record Buzz() {}

  static final int RATE = 60;
  static final Component<Runner> RUNNER = Component.of(Runner.class);
  static final IntField PLAYER = RUNNER.intField("player");
  static final FloatField X = RUNNER.floatField("x");
  static final IntField PRESSED = RUNNER.intField("presses");
  static final IntField MARKED = RUNNER.intField("marks");
  static final EntityField MARK = RUNNER.entityField("mark");
  static final Component<Breath> BREATH = Component.of(Breath.class);
  static final IntField BREATH_TICKS = BREATH.intField("ticks");
  static final Component<Standing> STANDING = Component.of(Standing.class);
  static final IntField LAPS = STANDING.intField("laps");
  static final DoubleField SAW = STANDING.doubleField("saw");
  static final EntityField FRIEND = STANDING.entityField("friend");
  static final TextField MOTTO = STANDING.textField("motto");
  static final Component<Bolt> BOLT = Component.of(Bolt.class);
  static final IntField BOLT_PLAYER = BOLT.intField("player");
  static final FloatField BOLT_X = BOLT.floatField("x");
  static final IntField LIFE = BOLT.intField("life");
  static final Component<Drone> DRONE = Component.of(Drone.class);
  static final FloatField DRONE_X = DRONE.floatField("x");
  static final FloatField ANGLE = DRONE.floatField("angle");
  static final Component<Weather> WEATHER = Component.singleton(Weather.class);
  static final IntField GUSTS = WEATHER.intField("gusts");
  static final OrderType<Marks> MARKS = OrderType.of(Marks.class);
  static final EntityField MARKED_ENTITY = MARKS.entityField("entities");
  static final CommandType<Keys> KEYS = CommandType.of(Keys.class, 4, 400, MARKS);
  static final IntField SPEED = KEYS.intField("speed");
  static final IntField PRESSES = KEYS.intField("presses");
  static final IntField BOLT_LIFE = KEYS.intField("boltLife");
  static final BooleanField PROBE = KEYS.booleanField("probe");
  static final DoubleField VERDICT = KEYS.doubleField("saw");
  static final EventType<Clap> CLAP = EventType.of(Clap.class);
  static final FloatField CLAP_X = CLAP.floatField("x");
  static final EventType<Gasp> GASP = EventType.of(Gasp.class);
  static final EventType<Buzz> BUZZ = EventType.of(Buzz.class);
  static final Query RUNNERS = Query.all(RUNNER, STANDING);
  static final Query BOLTS = Query.all(BOLT);
  static final Query DRONES = Query.all(DRONE);
  static final Archetype A_BOLT = Archetype.of(BOLT);

  /** The stride depends on a timer that only the owner is sent. */
  static final SystemSpec RUN =
      SystemSpec.named("run")
          .writes(RUNNER, BREATH)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  run(chunk, row, tick.command(chunk.get(row, PLAYER)));
                }
              });

  static final SystemSpec FLY =
      SystemSpec.named("fly")
          .writes(BOLT)
          .perChunk(
              (chunk, _) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  chunk.set(row, BOLT_X, chunk.get(row, BOLT_X) + 1);
                  chunk.set(row, LIFE, chunk.get(row, LIFE) - 1);
                  if (chunk.get(row, LIFE) == 0) {
                    chunk.outbox(row).destroy(chunk.entity(row));
                  }
                }
              });

  static final SystemSpec HOVER =
      SystemSpec.named("hover")
          .writes(DRONE)
          .perChunk(
              (chunk, tick) -> {
                chunk.set(0, DRONE_X, droneAt(tick.number() + 1));
                chunk.set(0, ANGLE, (float) Math.IEEEremainder(tick.number() + 1.0, Math.TAU));
                if (tick.number() % 50 == 0) {
                  chunk
                      .outbox(0)
                      .emit(BUZZ, chunk.entity(0), Entity.NONE)
                      .set(EventType.TAG, (int) tick.number());
                }
              });

  /** What the server alone does on the next tick. */
  SystemSpec.Exclusive fate = (_, _) -> {};

  /** Whether the server's corrector takes presses and bolts out of commands. */
  boolean vetoes;

  private final SystemSpec[] firstSystems;

  Track() {
    this(RUN, FLY);
  }

  Track(SystemSpec... firstSystems) {
    this.firstSystems = firstSystems;
  }

  /** A curve, so that a wrong moment or a wrong pair of states gives a wrong place. */
  static float droneAt(long state) {
    return (float) (8 * StrictMath.sin((double) state / 9));
  }

  private static void run(SystemChunk chunk, int row, CommandView keys) {
    int breath = chunk.get(row, BREATH_TICKS);
    chunk.set(row, BREATH_TICKS, keys.get(SPEED) == 0 ? 0 : (breath + 1) % 7);
    chunk.set(row, X, chunk.get(row, X) + keys.get(SPEED) * (0.013f + 0.001f * breath));
    chunk.set(row, PRESSED, chunk.get(row, PRESSED) + keys.get(PRESSES));
    Outbox outbox = chunk.outbox(row);
    if (keys.get(PRESSES) > 0) {
      outbox.emit(CLAP, chunk.entity(row), Entity.NONE).set(CLAP_X, chunk.get(row, X));
      outbox.emit(GASP, chunk.entity(row), Entity.NONE);
    }
    if (keys.get(BOLT_LIFE) > 0) {
      long bolt = outbox.spawnFor(chunk.get(row, PLAYER), A_BOLT);
      outbox.set(bolt, BOLT_PLAYER, chunk.get(row, PLAYER));
      outbox.set(bolt, LIFE, keys.get(BOLT_LIFE));
    }
    for (int order = 0; order < keys.orderCount(); order++) {
      Rows marked = keys.order(order).items();
      chunk.set(row, MARKED, chunk.get(row, MARKED) + marked.size());
      chunk.set(row, MARK, marked.get(marked.size() - 1, MARKED_ENTITY));
    }
  }

  @Override
  public void define(Rules rules) {
    SystemSpec referee =
        SystemSpec.named("referee")
            .writes(RUNNER, STANDING, WEATHER, BOLT)
            .exclusive(
                (world, tick) -> {
                  for (int player = 0; player < tick.players(); player++) {
                    if (tick.command(player).get(PROBE)) {
                      world.set(runner(world, player), SAW, tick.command(player).get(VERDICT));
                    }
                  }
                  SystemSpec.Exclusive once = fate;
                  fate = (_, _) -> {};
                  once.run(world, tick);
                });
    rules
        .ticksPerSecond(RATE)
        .commands(KEYS)
        .systems(firstSystems)
        .systems(HOVER, referee)
        .corrector(
            (_, keys, _) -> {
              if (keys.get(PRESSES) < 0) {
                throw new IllegalArgumentException("negative presses");
              }
              if (vetoes) {
                keys.set(PRESSES, 0).set(BOLT_LIFE, 0);
              }
              return keys;
            })
        .setUp(
            world -> {
              // So that the server's handles are not a client's.
              world.spawn(Archetype.of(BREATH), 5, (_, _) -> {});
              world.spawn(Archetype.of(DRONE));
              for (int player = 0; player < rules.players(); player++) {
                world.set(world.spawn(Archetype.of(RUNNER, BREATH, STANDING)), PLAYER, player);
              }
            });
  }

  static long runner(WorldView world, int player) {
    Entities runners = world.select(RUNNERS);
    for (int i = 0; i < runners.size(); i++) {
      if (world.get(runners.entity(i), PLAYER) == player) {
        return runners.entity(i);
      }
    }
    return Entity.NONE;
  }

  static long drone(WorldView world) {
    return world.select(DRONES).entity(0);
  }

  static Prediction.Builder prediction() {
    return Prediction.builder()
        .systems(RUN, FLY)
        .interpolates(X, BOLT_X, DRONE_X)
        .interpolatesAngles(ANGLE)
        .teleportsWhen(LAPS)
        .compensatesLag(
            Duration.ofMillis(400),
            (_, keys, _, seen) -> {
              if (keys.get(PROBE)) {
                keys.set(VERDICT, seen.get(drone(seen.view()), DRONE_X));
              }
            },
            VERDICT);
  }

  static EntityKind runners() {
    return EntityKind.named("runner", RUNNERS)
        .everywhere()
        .ownedBy(PLAYER)
        .sends(FieldGroup.of(RUNNER).quantised(X, -1000, 1000, 0.125), FieldGroup.of(STANDING));
  }

  static Replication replication(Prediction.Builder prediction) {
    return replication(prediction, runners().sends(FieldGroup.of(BREATH).to(Audience.OWNER)));
  }

  static Replication replication(Prediction.Builder prediction, EntityKind... runners) {
    return Replication.builder()
        .kinds(runners)
        .kinds(
            EntityKind.named("bolt", BOLTS)
                .everywhere()
                .ownedBy(BOLT_PLAYER)
                .sends(FieldGroup.of(BOLT)),
            EntityKind.named("drone", DRONES).everywhere().sends(FieldGroup.of(DRONE)))
        .singletons(FieldGroup.of(WEATHER))
        .event(CLAP, Audience.EVERYONE)
        .event(BUZZ, Audience.EVERYONE)
        .prediction(prediction.build())
        .build();
  }
}
