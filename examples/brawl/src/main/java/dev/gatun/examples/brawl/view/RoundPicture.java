package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector3;
import dev.gatun.examples.brawl.rules.Bodies;
import dev.gatun.examples.brawl.rules.Bombs;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.Cues;
import dev.gatun.examples.brawl.rules.Fighter.Stance;
import dev.gatun.examples.brawl.rules.Fighters;
import dev.gatun.examples.brawl.rules.Places;
import dev.gatun.examples.brawl.rules.Stage;
import dev.gatun.frame.Sprites;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.event.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Shows and sounds one round, whether it is played here, online or from a replay. */
public final class RoundPicture {
  private static final float CLOSEST_HEIGHT = 200;

  private final Simulation simulation;
  private final Stage stage;
  private final Sprites fighters;
  private final Sprites bombs;
  private final List<Burst> bursts = new ArrayList<>();

  /** What the camera looks at, and in z the height that it shows. */
  private final Vector3 camera;

  /** It listens to the simulation until that closes. */
  public RoundPicture(Simulation simulation, Sounds sounds) {
    this.simulation = simulation;
    stage = Stage.of(simulation.view().assets());
    camera = new Vector3(stage.width() / 2f, stage.height() / 2f, stage.height()).scl(Scenery.TILE);
    Placement place =
        Placement.at(Places.POSITION_X, Places.POSITION_Y).turned(Places.ANGLE).snapBeyond(32);
    fighters = new Sprites(simulation, Fighters.ALL, place);
    bombs = new Sprites(simulation, Bombs.ALL, place, Attribute.of(Bombs.FUSE));

    // However often a rollback reruns a cue's tick, it starts once. If it never was, it is stopped.
    Events events = Events.of(simulation);
    events.addEffect(
        Cues.TYPE,
        event -> sounds.play(Cues.of(event).kind(), pan(event.toFloat(Cues.X))),
        Runnable::run);
    events.addEffect(
        Cues.TYPE,
        event -> {
          bursts.add(new Burst(Cues.of(event)));
          return bursts.getLast();
        },
        bursts::remove);
  }

  private float pan(float x) {
    return Math.clamp((x - camera.x) / camera.z, -0.7f, 0.7f);
  }

  /**
   * Draws the world between its last two states.
   *
   * @param seconds the game's time since the last frame
   * @param names what to call each player
   */
  public void draw(Canvas canvas, float seconds, IntFunction<String> names) {
    fighters.extract();
    bombs.extract();
    bursts.removeIf(burst -> burst.grow(seconds));
    follow(seconds);
    long tick = simulation.tick();
    float shake = (float) bursts.stream().mapToDouble(Burst::shake).max().orElse(0);

    Scenery.drawSky(canvas, camera.x, (float) tick / Brawl.TICKS_PER_SECOND);
    canvas.lookAt(
        camera.x + shake * MathUtils.sin(tick * 2.3f),
        camera.y + shake * MathUtils.cos(tick * 1.7f),
        camera.z);
    Scenery.drawTiles(canvas, stage);
    for (int i = 0; i < fighters.size(); i++) {
      drawFighter(canvas, i, names);
    }
    for (int i = 0; i < bombs.size(); i++) {
      drawBomb(canvas, i);
    }
    bursts.forEach(burst -> burst.draw(canvas));
    canvas.onScreen();
    Hud.draw(canvas, simulation);
  }

  /** Eases the camera toward a view of every fighter. */
  private void follow(float seconds) {
    float aspect = Canvas.WIDTH / Canvas.HEIGHT;
    Rectangle all = new Rectangle(stage.width() * Scenery.TILE / 2f, 9 * Scenery.TILE, 0, 0);
    for (int i = 0; i < fighters.size(); i++) {
      if (Fighters.of(simulation.view(), fighters.entity(i)).stance() != Stance.KNOCKED_OUT) {
        all.merge(fighters.x(i), fighters.y(i));
      }
    }
    // The HUD covers the bottom of the screen, so the fighters get only the part above it.
    float needed = Math.max((all.height + 50) / 0.7f, (all.width + 130) / aspect);
    float height = Math.max(CLOSEST_HEIGHT, needed);
    float y = all.y + all.height / 2 + 20 - 0.07f * height;
    Vector3 goal = new Vector3(all.x + all.width / 2, y, height);
    camera.lerp(goal, 1 - (float) Math.exp(-(height > camera.z ? 7 : 2.5) * seconds));
  }

  private void drawFighter(Canvas canvas, int i, IntFunction<String> names) {
    var fighter = Fighters.of(simulation.view(), fighters.entity(i));
    if (fighter.stance() != Stance.KNOCKED_OUT) {
      var body = Bodies.of(simulation.view(), fighters.entity(i));
      Critter critter = Critter.of(fighter.player());
      critter.draw(canvas, fighter, body, fighters.x(i), fighters.y(i), simulation.tick());
      canvas.centred(
          names.apply(fighter.player()),
          fighters.x(i),
          fighters.y(i) + 30,
          0.55f,
          critter.colour());
    }
  }

  private void drawBomb(Canvas canvas, int i) {
    int fuse = bombs.getInt(i, Bombs.FUSE);
    float y = bombs.y(i) + 5;
    boolean flashes = fuse > 0 && fuse / (fuse < 90 ? 3 : 12) % 2 == 0;
    if (flashes) {
      canvas.tint(Color.SCARLET, 0.55f).disc(bombs.x(i), y, 9);
    }
    canvas
        .tint(Color.WHITE)
        .sprite("bomb", bombs.x(i), y + 1, 1, 1, bombs.angle(i) * MathUtils.radiansToDegrees);
  }
}
