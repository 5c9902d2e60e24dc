package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.view.ComponentRecord;

/**
 * A player's character.
 *
 * @param move what it does while it is attacking
 * @param frame the ticks since its stance began, less those for which it was frozen
 * @param facing 1 for right, and -1 for left
 * @param stocks its lives
 * @param invulnerable ticks for which nothing hits it
 * @param airTicks ticks since it stood on the ground
 * @param downTicks ticks for which its player has held down
 * @param rising whether letting go of the jump button would still cut a jump short
 * @param struck a bit for each player whom the current move has hit
 */
@ComponentRecord
public record Fighter(
    int player,
    Stance stance,
    Move move,
    int frame,
    int facing,
    int damage,
    int stocks,
    int shield,
    int stunTicks,
    int invulnerable,
    int airTicks,
    int downTicks,
    boolean rising,
    boolean airJumpUsed,
    boolean dodgeUsed,
    boolean rocketUsed,
    int struck) {

  /** What a fighter is busy with. */
  public enum Stance {
    FREE,
    ATTACKING,
    SHIELDING,
    DODGING,
    STUNNED,
    /** Out of sight: for a moment if it has a stock left, and otherwise for good. */
    KNOCKED_OUT
  }

  public static final int FULL_SHIELD = 360;

  private static final Archetype ARCHETYPE =
      Archetype.of(Fighters.TYPE, PressesView.TYPE, Places.TYPE, Bodies.TYPE);

  /**
   * The fighter of a player. Fighters are never destroyed, so they stay in their players' order.
   */
  public static long of(WorldView world, int player) {
    return world.select(Fighters.ALL).entity(player);
  }

  static void spawn(WorldEditor world, Stage stage, int player, int stocks) {
    long entity = world.spawn(ARCHETYPE);
    var fighter = Fighters.of(world, entity).player(player).stocks(stocks);
    var body = Bodies.of(world, entity).radius(Q16.of(7)).height(Q16.of(20));
    reset(stage, fighter, Places.of(world, entity), body);
  }

  /** Puts a fighter at its start, unhurt. */
  static void reset(Stage stage, Fighters fighter, Places place, Bodies body) {
    stage.putAtStart(place, fighter.player());
    body.vx(0).vy(0).bouncy(false).dropping(false).grounded(true).freeze(0);
    fighter.damage(0).shield(FULL_SHIELD).facing(place.positionX() < stage.centre() ? 1 : -1);
  }

  static Fighters enter(Fighters fighter, Stance stance) {
    return fighter.stance(stance).frame(0).rising(false);
  }

  static boolean canBeHit(Fighters fighter) {
    return fighter.invulnerable() == 0 && fighter.stance() != Stance.KNOCKED_OUT;
  }
}
