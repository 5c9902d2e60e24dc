package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.examples.brawl.rules.Fighter.Stance;

/**
 * The item. Picking it up lights it, and makes it a child of the fighter. It goes off when its fuse
 * ends or a throw hits somebody, and it spares nobody.
 *
 * @param fuse the ticks until it goes off, or 0 while it is not lit
 * @param thrower who threw it, until it lands
 */
@ComponentRecord
public record Bomb(int fuse, @Handle long thrower) {
  public static final int BLAST_RADIUS = Q16.of(36);

  static final int FUSE_TICKS = 300;
  static final int SUPPLY_TICKS = 480;
  static final int MAX_BOMBS = 2;

  static final SystemSpec HANDLE =
      SystemSpec.named("handle bombs")
          .reads(Fighters.TYPE, Parent.TYPE)
          .writes(Bombs.TYPE, Places.TYPE, Bodies.TYPE, Grips.TYPE, PressesView.TYPE)
          .exclusive(Bomb::handle);

  static final SystemSpec BURN =
      SystemSpec.named("burn fuses")
          .reads(Fighters.TYPE, Places.TYPE, Bodies.TYPE, Parent.TYPE)
          .writes(Bombs.TYPE)
          .sends(Blows.TYPE)
          .exclusive(Bomb::burn);

  static final SystemSpec SUPPLY =
      SystemSpec.named("supply bombs")
          .reads(Bombs.TYPE)
          .writes(RoundView.TYPE)
          .every(SUPPLY_TICKS, Round.COUNTDOWN_TICKS + 120)
          .exclusive(Bomb::supply);

  static final Prefab PREFAB =
      Prefab.of(
          "bomb",
          Archetype.of(Bombs.TYPE, Places.TYPE, Bodies.TYPE),
          values -> Bodies.of(values).radius(Q16.of(5)).height(Q16.of(10)).bouncy(true));

  private static final Move.Power BLAST = new Move.Power(20, 55, 50, 48);
  private static final int REACH = Q16.of(12);
  private static final int GRAVITY = Q16.parse("0.18");
  private static final int FALL_SPEED = Q16.of(5);
  private static final int FRICTION = Q16.parse("0.15");
  private static final int THROW_SPEED = Q16.of(6);
  private static final int THROW_LIFT = Q16.parse("1.5");
  private static final int HAND_X = Q16.of(11);
  private static final int HAND_Y = Q16.of(11);

  private static void supply(LiveWorld world, Tick tick) {
    if (world.count(Bombs.ALL) < MAX_BOMBS) {
      Stage stage = Stage.of(tick.assets());
      int x = stage.centre() + Q16.of(RoundView.of(world).dice().between(-120, 120));
      Places.of(tick.outbox(), tick.outbox().spawn(PREFAB))
          .position(x, (stage.height() - 1) * Stage.TILE);
    }
  }

  private static void handle(LiveWorld world, Tick tick) {
    Entities bombs = world.select(Bombs.ALL);
    for (int i = 0; i < bombs.size(); i++) {
      var bomb = Bombs.of(world, bombs.entity(i));
      long holder = Parent.of(world, bomb.entity());
      if (holder == Entity.NONE) {
        fall(world, bomb);
        offer(world, tick, bomb);
      } else if (wantsToAct(world, holder)) {
        hurl(world, tick, bomb, Fighters.of(world, holder));
      } else {
        Grips.of(world, bomb.entity()).positionX(Fighters.of(world, holder).facing() * HAND_X);
      }
    }
  }

  private static boolean wantsToAct(LiveWorld world, long fighter) {
    return PressesView.of(world, fighter).attack() > 0
        && Fighters.of(world, fighter).stance() == Stance.FREE;
  }

  private static void fall(LiveWorld world, Bombs bomb) {
    var body = Bodies.of(world, bomb.entity());
    var place = Places.of(world, bomb.entity());
    place.angle((place.angle() - body.vx() / 16) % Q16.TWO_PI);
    body.vy(Body.approach(body.vy(), -FALL_SPEED, GRAVITY));
    if (body.grounded()) {
      body.vx(Body.approach(body.vx(), 0, FRICTION));
      bomb.thrower(Entity.NONE);
    }
  }

  /** Gives the bomb to the nearest fighter who reaches for it, even out of the air. */
  private static void offer(LiveWorld world, Tick tick, Bombs bomb) {
    var place = Places.of(world, bomb.entity());
    long taker = Entity.NONE;
    int nearest = Integer.MAX_VALUE;
    for (int player = 0; player < tick.players(); player++) {
      long fighter = Fighter.of(world, player);
      int distance = Math.abs(Places.of(world, fighter).positionX() - place.positionX());
      if (distance < nearest
          && wantsToAct(world, fighter)
          && Parent.childCount(world, fighter) == 0
          && isNear(world, fighter, place, REACH)) {
        taker = fighter;
        nearest = distance;
      }
    }
    if (taker != Entity.NONE) {
      Outbox outbox = tick.outbox();
      PressesView.of(world, taker).attack(0);
      bomb.thrower(Entity.NONE).fuse(bomb.fuse() == 0 ? FUSE_TICKS : bomb.fuse());
      Parent.set(outbox, bomb.entity(), taker);
      outbox.add(bomb.entity(), Grips.TYPE);
      Grips.of(outbox, bomb.entity()).positionY(HAND_Y);
      Cue.Kind.PICK_UP.emit(outbox, place);
    }
  }

  private static void hurl(LiveWorld world, Tick tick, Bombs bomb, Fighters holder) {
    var keys = KeysView.of(tick.command(holder.player()));
    int x = Integer.signum(keys.x());
    int y = Integer.signum(keys.y());
    Bodies.of(world, bomb.entity())
        .vx((x == 0 && y == 0 ? holder.facing() : x) * THROW_SPEED)
        .vy(y * THROW_SPEED + THROW_LIFT)
        .grounded(false);
    // The hand may be inside a wall. The fighter's middle never is.
    Grips.of(world, bomb.entity()).position(0, Q16.of(8));
    PressesView.of(world, holder.entity()).attack(0);
    bomb.thrower(holder.entity());
    tick.outbox().remove(bomb.entity(), Parent.TYPE);
    tick.outbox().remove(bomb.entity(), Grips.TYPE);
    Cue.Kind.THROW.emit(tick.outbox(), Places.of(world, bomb.entity()));
  }

  private static void burn(LiveWorld world, Tick tick) {
    Entities bombs = world.select(Bombs.ALL);
    for (int i = 0; i < bombs.size(); i++) {
      var bomb = Bombs.of(world, bombs.entity(i));
      var place = Places.of(world, bomb.entity());
      if (bomb.fuse() == 1 || hitsSomebody(world, tick, bomb, place)) {
        explode(world, tick, place);
      } else if (place.positionY() < 0) {
        tick.outbox().destroy(bomb.entity());
      } else if (bomb.fuse() > 0) {
        bomb.fuse(bomb.fuse() - 1);
      }
    }
  }

  private static boolean hitsSomebody(LiveWorld world, Tick tick, Bombs bomb, Places place) {
    for (int player = 0; player < tick.players() && bomb.thrower() != Entity.NONE; player++) {
      long fighter = Fighter.of(world, player);
      if (fighter != bomb.thrower()
          && Fighter.canBeHit(Fighters.of(world, fighter))
          && isNear(world, fighter, place, Q16.of(5))) {
        return true;
      }
    }
    return false;
  }

  private static void explode(LiveWorld world, Tick tick, Places place) {
    for (int player = 0; player < tick.players(); player++) {
      long fighter = Fighter.of(world, player);
      if (Fighter.canBeHit(Fighters.of(world, fighter))
          && isNear(world, fighter, place, BLAST_RADIUS)) {
        int side = Places.of(world, fighter).positionX() < place.positionX() ? -1 : 1;
        Blow.send(tick.outbox(), fighter, BLAST, side);
      }
    }
    Cue.Kind.EXPLOSION.emit(tick.outbox(), place);
    tick.outbox().destroy(place.entity());
  }

  private static boolean isNear(LiveWorld world, long fighter, Places bomb, int radius) {
    return Body.overlaps(
        Places.of(world, fighter),
        Bodies.of(world, fighter),
        bomb.positionX(),
        bomb.positionY() + Q16.of(5),
        radius);
  }
}
