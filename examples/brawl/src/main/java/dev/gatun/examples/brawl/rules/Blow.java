package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.view.MessageRecord;
import dev.gatun.examples.brawl.rules.Fighter.Stance;

/** A hit on its way to a fighter: a {@link Move.Power}, and the side to which it pushes. */
@MessageRecord
record Blow(int damage, int degrees, int base, int growth, int side) {
  static final SystemSpec HURT =
      SystemSpec.named("hurt")
          .receives(Blows.TYPE)
          .reads(Places.TYPE)
          .writes(Fighters.TYPE, Bodies.TYPE)
          .perChunk(Blow::hurt);

  private static final int MAX_DAMAGE = 999;
  private static final int STUN_TICKS_PER_SPEED = 4;
  private static final int SHIELD_COST_PER_DAMAGE = 9;

  /** How much the stick adds to the speed of a launch. */
  private static final int STEERING = Q16.parse("0.6");

  static void send(Outbox outbox, long victim, Move.Power power, int side) {
    Blows.send(outbox, victim)
        .damage(power.damage())
        .degrees(power.degrees())
        .base(power.base())
        .growth(power.growth())
        .side(side);
  }

  /** A hit stops both fighters for a moment, which gives it weight. */
  static int freezeTicks(int damage) {
    return 3 + damage / 2;
  }

  private static void hurt(SystemChunk chunk, Tick tick) {
    Inbox.OfChunk inbox = chunk.inbox(Blows.TYPE);
    for (int i = 0; i < inbox.size(); i++) {
      int row = inbox.row(i);
      var blow = Blows.of(inbox, i);
      var fighter = Fighters.of(chunk, row);
      var body = Bodies.of(chunk, row).freeze(freezeTicks(blow.damage()));
      Cue.Kind cue;
      if (fighter.stance() == Stance.SHIELDING) {
        fighter.shield(fighter.shield() - SHIELD_COST_PER_DAMAGE * blow.damage());
        body.vx(blow.side() * Q16.ratio(10 + blow.damage(), 8));
        cue = Cue.Kind.BLOCK;
      } else {
        launch(blow, fighter, body, KeysView.of(tick.command(fighter.player())));
        cue = fighter.stunTicks() < 24 ? Cue.Kind.HIT : Cue.Kind.SMASH;
      }
      cue.emit(chunk.outbox(row), Places.of(chunk, row));
    }
  }

  private static void launch(Blows blow, Fighters fighter, Bodies body, KeysView keys) {
    fighter.damage(Math.min(MAX_DAMAGE, fighter.damage() + blow.damage()));
    int tenths = blow.base() + blow.growth() * fighter.damage() / 100;
    int speed = Math.min(Body.MAX_SPEED, Q16.ratio(tenths, 10));
    int angle = Q16.PI * blow.degrees() / 180;
    body.vx(
        blow.side() * Q16.multiply(speed, Q16.cos(angle)) + STEERING * Integer.signum(keys.x()));
    body.vy(Q16.multiply(speed, Q16.sin(angle)) + STEERING * Integer.signum(keys.y()));
    body.grounded(false);
    Fighter.enter(fighter, Stance.STUNNED).stunTicks(Q16.round(STUN_TICKS_PER_SPEED * speed));
    fighter.facing(-blow.side()).rocketUsed(false);
  }
}
