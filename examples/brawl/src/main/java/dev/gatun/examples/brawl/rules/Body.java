package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.view.ComponentRecord;

/**
 * A box that moves through the tile map. Fighters and bombs set its speed.
 *
 * @param bouncy whether it rebounds from what it hits hard
 * @param dropping whether it falls through platforms
 * @param freeze ticks for which it hangs still, as both sides of a hit do
 */
@ComponentRecord
public record Body(
    @Fixed int vx,
    @Fixed int vy,
    @Fixed int radius,
    @Fixed int height,
    boolean grounded,
    boolean bouncy,
    boolean dropping,
    int freeze) {

  static final SystemSpec MOVE =
      SystemSpec.named("move")
          .writes(Places.TYPE, Bodies.TYPE)
          .without(Parent.TYPE)
          .perChunk(Body::move);

  /** Less than a tile in a tick, so that nothing passes through a wall. */
  static final int MAX_SPEED = Stage.TILE - Q16.ONE;

  private static final int MIN_BOUNCE_SPEED = Q16.of(3);

  /** A jump that falls this much short of a ledge still makes it. */
  private static final int LEDGE_HELP = Q16.of(7);

  /** Moves a speed toward a goal, by no more than a step. */
  static int approach(int speed, int goal, int step) {
    return speed + Math.clamp(goal - speed, -step, step);
  }

  /** Whether a circle overlaps the body. */
  static boolean overlaps(Places place, Bodies body, int x, int y, int radius) {
    int dx = Math.max(0, Math.abs(x - place.positionX()) - body.radius());
    int dy = y - Math.clamp(y, place.positionY(), place.positionY() + body.height());
    return Q16.lengthSquared(dx, dy) <= Q16.lengthSquared(radius, 0);
  }

  private static void move(SystemChunk chunk, Tick tick) {
    Stage stage = Stage.of(tick.assets());
    for (int row = 0; row < chunk.size(); row++) {
      var body = Bodies.of(chunk, row);
      if (body.freeze() > 0) {
        body.freeze(body.freeze() - 1);
      } else {
        moveAcross(stage, Places.of(chunk, row), body);
        moveUpOrDown(stage, Places.of(chunk, row), body);
      }
    }
  }

  private static void moveAcross(Stage stage, Places place, Bodies body) {
    int x = place.positionX() + Math.clamp(body.vx(), -MAX_SPEED, MAX_SPEED);
    int y = place.positionY();
    int ledge = (Stage.cell(y) + 1) * Stage.TILE;
    if (fits(stage, body, x, y)) {
      place.positionX(x);
    } else if (!body.bouncy() && ledge - y <= LEDGE_HELP && fits(stage, body, x, ledge)) {
      place.position(x, ledge);
    } else {
      place.positionX(
          body.vx() > 0
              ? Stage.cell(x + body.radius()) * Stage.TILE - body.radius()
              : (Stage.cell(x - body.radius()) + 1) * Stage.TILE + body.radius());
      body.vx(rebound(body, body.vx()));
    }
  }

  private static void moveUpOrDown(Stage stage, Places place, Bodies body) {
    int x = place.positionX();
    int y = place.positionY() + Math.clamp(body.vy(), -MAX_SPEED, MAX_SPEED);
    int floor = (Stage.cell(y) + 1) * Stage.TILE;
    boolean onPlatform =
        !body.dropping()
            && place.positionY() >= floor
            && stage.touches(Stage.PLATFORM, x - body.radius(), y, x + body.radius(), floor);
    body.grounded(false);
    if (!onPlatform && fits(stage, body, x, y)) {
      place.positionY(y);
    } else if (body.vy() > 0) {
      place.positionY(Stage.cell(y + body.height()) * Stage.TILE - body.height());
      body.vy(rebound(body, body.vy()));
    } else {
      place.positionY(floor);
      body.vy(rebound(body, body.vy())).grounded(body.vy() == 0);
    }
  }

  private static boolean fits(Stage stage, Bodies body, int x, int y) {
    return !stage.touches(Stage.SOLID, x - body.radius(), y, x + body.radius(), y + body.height());
  }

  private static int rebound(Bodies body, int speed) {
    return body.bouncy() && Math.abs(speed) >= MIN_BOUNCE_SPEED ? -speed / 2 : 0;
  }
}
