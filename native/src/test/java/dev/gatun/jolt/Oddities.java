package dev.gatun.jolt;

import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/**
 * One of each case in which state versions 2 and 3 give different results. The fixtures were
 * recorded from it, so it must stay as it is.
 */
final class Oddities implements Game {
  record Heard(int beginnings) {}

  record Turning(int unused) {}

  static final Component<Heard> HEARD = Component.singleton(Heard.class);
  static final IntField BEGINNINGS = HEARD.intField("beginnings");
  private static final Component<Turning> TURNING = Component.of(Turning.class);

  /** The same in every world, and known once one has been set up. */
  long marble;

  @Override
  public void define(Rules rules) {
    Physics physics = Physics.builder().maxBodies(16).maxContacts(64).addTo(rules);
    rules
        .ticksPerSecond(64)
        .systems(
            physics.system(),
            SystemSpec.named("watch")
                .receives(Contact.TYPE)
                .reads(TURNING)
                .writes(HEARD, BodyPose.TYPE)
                .exclusive(Oddities::watch))
        .setUp(this::arrange);
  }

  private static void watch(LiveWorld world, Tick tick) {
    Inbox contacts = tick.inbox(Contact.TYPE);
    for (int i = 0; i < contacts.size(); i++) {
      world.set(BEGINNINGS, world.get(BEGINNINGS) + (contacts.get(i, Contact.ENDED) ? 0 : 1));
    }
    world.forEach(
        Query.all(TURNING),
        table -> {
          world.set(table, BodyPose.ROTATION.y(), tick.number() * 1e-4f);
          world.set(table, BodyPose.ROTATION.w(), 1f);
        });
  }

  private void arrange(WorldEditor world) {
    long floor = add(world, Motion.STATIC, Shape.BOX, 0, -1, 0);
    Stage.set(world, floor, Body.HALF_SIZE, 50, 1, 50);
    marble = add(world, Motion.DYNAMIC, Shape.SPHERE, 0, 0.3f, 0);
    world.set(marble, Body.RADIUS, 0.01f);
    world.set(marble, Body.MASS, 0f);
    world.set(marble, BodyVelocity.LINEAR.x(), 0.7f);
    long bullet = add(world, Motion.DYNAMIC, Shape.SPHERE, -200, 3, 5);
    world.set(bullet, BodyVelocity.LINEAR.x(), 900f);
    world.set(bullet, BodyVelocity.ANGULAR.x(), 100f);
    world.set(add(world, Motion.STATIC, Shape.BOX, 0, 2, 5), Body.SENSOR, true);
    world.set(add(world, Motion.STATIC, Shape.BOX, 0, 0, 10), Body.SENSOR, true);
    world.set(add(world, Motion.KINEMATIC, Shape.BOX, 0, 0, 15), Body.SENSOR, true);
    world.set(add(world, Motion.KINEMATIC, Shape.BOX, 0, 2, 20), BodyVelocity.LINEAR.x(), 0.01f);
    add(world, Motion.DYNAMIC, Shape.BOX, 0, 3, 20);
    world.add(add(world, Motion.KINEMATIC, Shape.BOX, 0, 2, 25), TURNING);
    long puck = add(world, Motion.DYNAMIC, Shape.BOX, 0, 0.5f, 30);
    world.set(puck, Body.FRICTION, 0f);
    world.set(puck, BodyVelocity.LINEAR.x(), 0.01f);
    world.set(add(world, Motion.DYNAMIC, Shape.SPHERE, 0, 0.53f, 35), Body.RESTITUTION, 0.9f);
  }

  private static long add(
      WorldEditor world, Motion motion, Shape shape, float x, float y, float z) {
    return Stage.describe(world, world.spawn(Stage.BODY), motion, shape, x, y, z);
  }
}
