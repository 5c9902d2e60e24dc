package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.view.SingletonRecord;
import dev.gatun.examples.brawl.rules.Fighter.Stance;

/**
 * The clock and the result. A round is over when one fighter is left, or the time is up.
 *
 * @param winner a player, or {@link #NOBODY} until the end and after a draw
 */
@SingletonRecord
public record Round(int ticksLeft, boolean over, int winner, RandomState dice) {
  public static final int COUNTDOWN_TICKS = 3 * Brawl.TICKS_PER_SECOND;
  public static final int NOBODY = -1;

  static final SystemSpec REFEREE =
      SystemSpec.named("referee")
          .reads(Parent.TYPE)
          .writes(RoundView.TYPE, Fighters.TYPE, Places.TYPE, Bodies.TYPE)
          .exclusive(Round::referee);

  static void begin(WorldEditor world, int seconds, long seed) {
    var round = RoundView.of(world).ticksLeft(seconds * Brawl.TICKS_PER_SECOND).winner(NOBODY);
    round.dice().seed(seed);
  }

  private static void referee(LiveWorld world, Tick tick) {
    var round = RoundView.of(world);
    if (tick.number() <= COUNTDOWN_TICKS && tick.number() % Brawl.TICKS_PER_SECOND == 0) {
      announce(tick, tick.number() < COUNTDOWN_TICKS ? Cue.Kind.COUNT : Cue.Kind.GO);
    }
    int standing = 0;
    for (int player = 0; player < tick.players(); player++) {
      var fighter = Fighters.of(world, Fighter.of(world, player));
      checkBounds(world, tick, fighter, round.over());
      standing += fighter.stocks() > 0 ? 1 : 0;
    }
    if (!round.over() && tick.number() >= COUNTDOWN_TICKS) {
      round.ticksLeft(round.ticksLeft() - 1);
      if (standing < Math.min(2, tick.players()) || round.ticksLeft() == 0) {
        round.over(true).winner(leader(world, tick.players()));
        announce(tick, Cue.Kind.FINISH);
      }
    }
  }

  private static void announce(Tick tick, Cue.Kind cue) {
    cue.emit(tick.outbox(), Entity.NONE, Stage.of(tick.assets()).centre(), 0);
  }

  private static void checkBounds(LiveWorld world, Tick tick, Fighters fighter, boolean isOver) {
    Stage stage = Stage.of(tick.assets());
    var place = Places.of(world, fighter.entity());
    // Only a blow knocks a fighter out at the top. Its own jumps do not.
    int top = fighter.stance() == Stance.STUNNED ? Integer.MAX_VALUE : stage.height() - 1;
    if (stage.contains(
        Stage.cell(place.positionX()), Math.min(top, Stage.cell(place.positionY())))) {
      return;
    }
    Cue.Kind.KNOCK_OUT.emit(tick.outbox(), place);
    if (Parent.childCount(world, fighter.entity()) > 0) {
      tick.outbox().destroy(Parent.child(world, fighter.entity(), 0));
    }
    Fighter.enter(fighter, Stance.KNOCKED_OUT).stocks(fighter.stocks() - (isOver ? 0 : 1));
    Fighter.reset(stage, fighter, place, Bodies.of(world, fighter.entity()));
  }

  /** Whoever has the most stocks, and then the least damage. */
  private static int leader(LiveWorld world, int players) {
    int leader = NOBODY;
    int best = 0;
    for (int player = 0; player < players; player++) {
      var fighter = Fighters.of(world, Fighter.of(world, player));
      int score = 1000 * fighter.stocks() - fighter.damage();
      if (score >= best) {
        leader = score > best ? player : NOBODY;
        best = score;
      }
    }
    return leader;
  }
}
