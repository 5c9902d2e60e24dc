package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.math.Q16;
import dev.gatun.examples.brawl.rules.Fighter.Stance;
import org.jspecify.annotations.Nullable;

/** Turns a player's keys into what the fighter does next, and into its speed. */
final class Actions {
  static final SystemSpec ACT =
      SystemSpec.named("act")
          .reads(Places.TYPE)
          .writes(Fighters.TYPE, Bodies.TYPE, PressesView.TYPE)
          .when(tick -> tick.number() >= Round.COUNTDOWN_TICKS)
          .perChunk(Actions::act);

  private static final int RUN_SPEED = Q16.parse("2.5");
  private static final int RUN_ACCELERATION = Q16.parse("0.5");
  private static final int FRICTION = Q16.parse("0.3");
  private static final int AIR_SPEED = Q16.parse("2.1");
  private static final int AIR_ACCELERATION = Q16.parse("0.2");
  private static final int AIR_DRAG = Q16.parse("0.07");
  private static final int GRAVITY = Q16.parse("0.26");
  private static final int STUNNED_GRAVITY = Q16.parse("0.2");
  private static final int FALL_SPEED = Q16.parse("4.2");
  private static final int FAST_FALL_SPEED = Q16.parse("6.5");
  private static final int JUMP_SPEED = Q16.parse("5.8");
  private static final int SHORT_HOP_SPEED = Q16.parse("2.8");
  private static final int DODGE_SPEED = Q16.parse("4.5");

  /** For so long after running off an edge, a jump still counts as one from the ground. */
  private static final int COYOTE_TICKS = 5;

  /** Dropping through a platform takes so long, which leaves time for a downward attack. */
  private static final int DROP_TICKS = 7;

  private static final int DODGE_TICKS = 22;
  private static final int DODGE_INVULNERABLE_TICKS = 14;
  private static final int BROKEN_SHIELD_TICKS = 120;
  private static final int RESPAWN_TICKS = 70;
  private static final int RESPAWN_INVULNERABLE_TICKS = 120;

  private Actions() {}

  private static void act(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      var fighter = Fighters.of(chunk, row);
      var body = Bodies.of(chunk, row);
      if (body.freeze() > 0) {
        continue;
      }
      var keys = KeysView.of(tick.command(fighter.player()));
      var place = Places.of(chunk, row);
      if (body.grounded() && fighter.airTicks() > COYOTE_TICKS) {
        Cue.Kind.LAND.emit(chunk.outbox(row), place);
      }
      passTime(fighter, body);
      Cue.Kind cue = decide(fighter, body, keys, PressesView.of(chunk, row));
      if (cue != null) {
        cue.emit(chunk.outbox(row), place);
      }
      accelerate(fighter, body, keys);
    }
  }

  private static void passTime(Fighters fighter, Bodies body) {
    fighter.frame(fighter.frame() + 1).invulnerable(Math.max(0, fighter.invulnerable() - 1));
    fighter.airTicks(body.grounded() ? 0 : fighter.airTicks() + 1);
    if (body.grounded()) {
      fighter.airJumpUsed(false).dodgeUsed(false).rocketUsed(false);
    }
    int shieldGain = fighter.stance() == Stance.SHIELDING ? -2 : 1;
    fighter.shield(Math.min(Fighter.FULL_SHIELD, fighter.shield() + shieldGain));

    boolean isDone =
        switch (fighter.stance()) {
          case FREE, SHIELDING -> false;
          case ATTACKING -> fighter.frame() >= fighter.move().frames.total();
          case DODGING -> fighter.frame() >= DODGE_TICKS;
          case STUNNED -> fighter.frame() >= fighter.stunTicks();
          case KNOCKED_OUT -> fighter.frame() >= RESPAWN_TICKS && fighter.stocks() > 0;
        };
    if (isDone) {
      if (fighter.stance() == Stance.KNOCKED_OUT) {
        fighter.invulnerable(RESPAWN_INVULNERABLE_TICKS);
      }
      Fighter.enter(fighter, Stance.FREE);
    }
  }

  /** Begins at most one action, and returns its cue. */
  private static Cue.@Nullable Kind decide(
      Fighters fighter, Bodies body, KeysView keys, PressesView presses) {
    if (fighter.stance() == Stance.SHIELDING && fighter.shield() <= 0) {
      Fighter.enter(fighter, Stance.STUNNED).stunTicks(BROKEN_SHIELD_TICKS).shield(0);
      body.vy(SHORT_HOP_SPEED);
      return Cue.Kind.SHIELD_BREAK;
    }
    if (fighter.stance() != Stance.FREE && fighter.stance() != Stance.SHIELDING) {
      return null;
    }
    // Commands come from the network, so only their signs are trusted.
    int x = Integer.signum(keys.x());
    int y = Integer.signum(keys.y());
    if (x != 0) {
      fighter.facing(x);
    }
    if (presses.jump() > 0 && (fighter.airTicks() <= COYOTE_TICKS || !fighter.airJumpUsed())) {
      presses.jump(0);
      return jump(fighter, body, x);
    }
    if (presses.heavy() > 0 && !(Move.heavy(y) == Move.ROCKET && fighter.rocketUsed())) {
      presses.heavy(0);
      return attack(fighter, Move.heavy(y));
    }
    if (presses.attack() > 0) {
      presses.attack(0);
      return attack(fighter, Move.light(x, y, body.grounded()));
    }
    if (presses.dodge() > 0 && !fighter.dodgeUsed() && (x != 0 || !body.grounded())) {
      presses.dodge(0);
      return dodge(fighter, body, x, body.grounded() ? 0 : y);
    }
    Stance wanted = keys.shieldHeld() && body.grounded() ? Stance.SHIELDING : Stance.FREE;
    if (fighter.stance() != wanted) {
      Fighter.enter(fighter, wanted);
    }
    return null;
  }

  private static Cue.Kind jump(Fighters fighter, Bodies body, int x) {
    if (fighter.airTicks() > COYOTE_TICKS) {
      fighter.airJumpUsed(true);
      body.vx(x * AIR_SPEED);
    }
    body.vy(JUMP_SPEED).grounded(false);
    Fighter.enter(fighter, Stance.FREE).rising(true).airTicks(COYOTE_TICKS);
    return Cue.Kind.JUMP;
  }

  private static Cue.Kind attack(Fighters fighter, Move move) {
    Fighter.enter(fighter, Stance.ATTACKING).move(move).struck(0).invulnerable(0);
    return Cue.Kind.SWING;
  }

  private static Cue.Kind dodge(Fighters fighter, Bodies body, int x, int y) {
    int speed = x != 0 && y != 0 ? DODGE_SPEED * 5 / 7 : DODGE_SPEED;
    body.vx(x * speed).vy(y * speed);
    Fighter.enter(fighter, Stance.DODGING).dodgeUsed(true);
    fighter.invulnerable(Math.max(fighter.invulnerable(), DODGE_INVULNERABLE_TICKS));
    return Cue.Kind.DODGE;
  }

  private static void accelerate(Fighters fighter, Bodies body, KeysView keys) {
    Stance stance = fighter.stance();
    boolean isFree = stance == Stance.FREE;
    boolean steers = isFree || (stance == Stance.ATTACKING && !body.grounded());
    int x = steers ? Integer.signum(keys.x()) : 0;
    fighter.downTicks(isFree && keys.y() < 0 ? fighter.downTicks() + 1 : 0);
    body.dropping(fighter.downTicks() > (body.grounded() ? DROP_TICKS : 0));
    body.bouncy(stance == Stance.STUNNED);

    if (stance == Stance.DODGING) {
      body.vx(body.vx() * 15 / 16).vy(body.grounded() ? -GRAVITY : body.vy() * 15 / 16);
      return;
    }
    if (body.grounded()) {
      body.vx(Body.approach(body.vx(), x * RUN_SPEED, x == 0 ? FRICTION : RUN_ACCELERATION));
    } else {
      body.vx(Body.approach(body.vx(), x * AIR_SPEED, x == 0 ? AIR_DRAG : AIR_ACCELERATION));
    }

    if (fighter.rising() && !keys.jumpHeld()) {
      fighter.rising(false);
      body.vy(Math.min(body.vy(), SHORT_HOP_SPEED));
    }
    boolean fallsFast = isFree && keys.y() < 0 && body.vy() < 0;
    int gravity = stance == Stance.STUNNED ? STUNNED_GRAVITY : fallsFast ? 3 * GRAVITY : GRAVITY;
    body.vy(Body.approach(body.vy(), fallsFast ? -FAST_FALL_SPEED : -FALL_SPEED, gravity));

    if (stance == Stance.ATTACKING && fighter.frame() == fighter.move().frames.startup()) {
      lunge(fighter, body, fighter.move());
    }
  }

  private static void lunge(Fighters fighter, Bodies body, Move move) {
    body.vx(move.lungeX == 0 ? body.vx() : fighter.facing() * move.lungeX);
    body.vy(move.lungeY == 0 ? body.vy() : move.lungeY);
    if (move == Move.ROCKET) {
      fighter.rocketUsed(true).airTicks(COYOTE_TICKS);
    }
  }
}
