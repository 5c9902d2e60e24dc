package dev.gatun.examples.pyramid;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.jolt.Body;
import dev.gatun.jolt.BodyPose;
import dev.gatun.jolt.BodyVelocity;
import dev.gatun.jolt.Contact;

/** What the players throw. A ball scores once, by touching a box, and pops soon after. */
@ComponentRecord
record Ball(int player, long popTick, boolean scored) {
  static final float RADIUS = 0.45f;
  static final float HAND_HEIGHT = 2.5f;

  private static final float STAND_DISTANCE = 10;
  private static final float MAX_REACH = 15;
  private static final float FLIGHT_SECONDS = 0.35f;
  private static final float GRAVITY = 9.81f;
  private static final int RELOAD_TICKS = Pyramid.TICKS_PER_SECOND / 4;
  private static final int LIFE_TICKS = 3 * Pyramid.TICKS_PER_SECOND;
  private static final int FUSE_TICKS = Pyramid.TICKS_PER_SECOND * 3 / 4;

  static final Prefab BALL =
      Prefab.of(
          "ball",
          Archetype.of(Balls.TYPE, Body.TYPE, BodyPose.TYPE, BodyVelocity.TYPE),
          ball -> {
            ball.set(Body.MOTION, Body.Motion.DYNAMIC);
            ball.set(Body.SHAPE, Body.Shape.SPHERE);
            ball.set(Body.RADIUS, RADIUS);
            ball.set(Body.MASS, 12f);
            ball.set(Body.FRICTION, 0.4f);
            ball.set(Body.RESTITUTION, 0.3f);
            ball.set(Body.CONTINUOUS, true);
            ball.set(Body.REPORTS_CONTACTS, true);
          });

  static final SystemSpec THROW =
      SystemSpec.named("throw").writes(MatchView.TYPE).exclusive(Ball::obey);

  static final SystemSpec SCORE =
      SystemSpec.named("score")
          .reads(Boxes.TYPE)
          .writes(MatchView.TYPE, Balls.TYPE)
          .receives(Contact.TYPE)
          .exclusive(Ball::score);

  static final SystemSpec POP =
      SystemSpec.named("pop")
          .reads(Balls.TYPE)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  if (chunk.get(row, Balls.POP_TICK) <= tick.number()) {
                    chunk.outbox(row).destroy(chunk.entity(row));
                  }
                }
              });

  /** Players stand at the corners of the floor, and then at the middles of its sides. */
  static float standX(int player) {
    return STAND_DISTANCE
        * switch (player) {
          case 0, 2, 6 -> 1;
          case 1, 3, 7 -> -1;
          default -> 0;
        };
  }

  static float standZ(int player) {
    return STAND_DISTANCE
        * switch (player) {
          case 0, 3, 4 -> 1;
          case 1, 2, 5 -> -1;
          default -> 0;
        };
  }

  private static void obey(LiveWorld world, Tick tick) {
    for (int player = 0; player < tick.players(); player++) {
      CommandView command = tick.command(player);
      if (command.get(ThrowView.RELEASE)
          && tick.number() >= world.get(MatchView.READY_TICK.get(player))) {
        world.set(MatchView.READY_TICK.get(player), tick.number() + RELOAD_TICKS);
        Outbox outbox = tick.outbox();
        long ball = outbox.spawnFor(player, BALL);
        Balls.of(outbox, ball).player(player).popTick(tick.number() + LIFE_TICKS);
        outbox.set(ball, BodyPose.POSITION.x(), standX(player));
        outbox.set(ball, BodyPose.POSITION.y(), HAND_HEIGHT);
        outbox.set(ball, BodyPose.POSITION.z(), standZ(player));
        outbox.set(
            ball, BodyVelocity.LINEAR.x(), speed(command, ThrowView.TARGET.x(), standX(player)));
        outbox.set(
            ball,
            BodyVelocity.LINEAR.y(),
            speed(command, ThrowView.TARGET.y(), HAND_HEIGHT) + GRAVITY * FLIGHT_SECONDS / 2);
        outbox.set(
            ball, BodyVelocity.LINEAR.z(), speed(command, ThrowView.TARGET.z(), standZ(player)));
      }
    }
  }

  /**
   * A command may hold any size of number, and physics fails the tick on one that it cannot use.
   */
  private static float speed(CommandView command, FloatField axis, float from) {
    return (Math.clamp(command.get(axis), -MAX_REACH, MAX_REACH) - from) / FLIGHT_SECONDS;
  }

  private static void score(LiveWorld world, Tick tick) {
    Inbox contacts = tick.inbox(Contact.TYPE);
    for (int i = 0; i < contacts.size(); i++) {
      var ball = Balls.of(world, contacts.target(i));
      if (!contacts.get(i, Contact.ENDED)
          && world.has(contacts.get(i, Contact.OTHER), Boxes.TYPE)
          && !ball.scored()) {
        var match = MatchView.of(world);
        match.hits(ball.player(), match.hits(ball.player()) + 1);
        ball.scored(true).popTick(Math.min(ball.popTick(), tick.number() + FUSE_TICKS));
      }
    }
  }
}
