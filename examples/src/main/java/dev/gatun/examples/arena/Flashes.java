package dev.gatun.examples.arena;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Painter;
import dev.gatun.frame.drawing.Sketch;
import dev.gatun.rollback.event.VisualEvent;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Tracers and blasts: started by events, and put out if a prediction is cancelled. */
final class Flashes implements Consumer<VisualEvent>, Painter {
  private static final int MOST = 256;
  private static final double TRACER_TICKS = 20;
  private static final double BLAST_TICKS = 44;

  private static final class Flash {
    final Vector3d from = new Vector3d();
    final Vector3d to = new Vector3d();
    long id = -1;
    long shooter;
    double startTicks = Double.NEGATIVE_INFINITY;
    boolean isBlast;
    boolean hit;
    int colour;
  }

  private final Drawing drawing;
  private final List<Flash> flashes = Stream.generate(Flash::new).limit(MOST).toList();
  private final Vector3d along = new Vector3d();
  private final Quaterniond turn = new Quaterniond();
  private int next;

  Flashes(Drawing drawing) {
    this.drawing = drawing;
  }

  @Override
  public void accept(VisualEvent event) {
    boolean isBlast = event.type() == Blasts.TYPE;
    if (!isBlast && event.type() != Shots.TYPE) {
      return;
    }
    if (event.phase() == VisualEvent.Phase.PREDICTED) {
      Flash flash = flashes.get(next);
      next = (next + 1) % MOST;
      flash.id = event.id();
      flash.startTicks = (double) drawing.tick() - 1;
      flash.isBlast = isBlast;
      flash.hit = !isBlast && event.get(Shots.VICTIM) != Entity.NONE;
      flash.shooter = isBlast ? Entity.NONE : event.source();
      flash.to.set(
          event.get(isBlast ? Blasts.X : Shots.X),
          event.get(isBlast ? Blasts.Y : Shots.Y),
          event.get(isBlast ? Blasts.Z : Shots.Z));
      flash.from.set(flash.to);
    }
    for (int i = 0; event.phase() == VisualEvent.Phase.CANCELLED && i < MOST; i++) {
      if (flashes.get(i).id == event.id()) {
        flashes.get(i).startTicks = Double.NEGATIVE_INFINITY;
      }
    }
  }

  @Override
  public void paint(WorldView world, Sketch sketch) {
    for (int i = 0; i < MOST; i++) {
      Flash flash = flashes.get(i);
      double age = Math.max(0, sketch.ticks() - flash.startTicks);
      double left = 1 - age / (flash.isBlast ? BLAST_TICKS : TRACER_TICKS);
      Vector3d to = flash.to;
      if (left > 0 && flash.isBlast) {
        double across = 2 * Wounds.BLAST_RADIUS * (1 - 0.8 * left * left);
        sketch.at(to.x, to.y + 0.5, to.z).billboard("fire", across, left * left);
        sketch.at(to.x, to.y + 1, to.z).light("fire", 14 * left);
      } else if (left > 0) {
        paintTracer(world, sketch, flash, left);
        sketch.at(to.x, to.y, to.z).billboard("fire", flash.hit ? 1.4 : 0.6, left);
      }
    }
  }

  /** It starts at the gun as this picture has it, which is not where the server's is. */
  private void paintTracer(WorldView world, Sketch sketch, Flash flash, double left) {
    Vector3d from = flash.from;
    if (world.isAlive(flash.shooter) && world.has(flash.shooter, Fighters.TYPE)) {
      float yaw = world.get(flash.shooter, Looks.YAW);
      sketch
          .locate(flash.shooter, ArenaDrawing.PLACE, from)
          .add(along.set(-0.22, 0.42, 0.8).rotateY(yaw));
      flash.colour = world.get(flash.shooter, Owners.PLAYER) % ArenaDrawing.GLOWS.size();
    }
    flash.shooter = Entity.NONE;
    double length = flash.to.sub(from, along).length();
    if (length > 0.01) {
      sketch
          .at(from.x + along.x / 2, from.y + along.y / 2, from.z + along.z / 2)
          .size(0.06 * left, 0.06 * left, length)
          .turned(turn.rotationTo(0, 0, 1, along.x, along.y, along.z))
          .mesh(Shapes.CUBE, ArenaDrawing.GLOWS.get(flash.colour));
    }
  }
}
