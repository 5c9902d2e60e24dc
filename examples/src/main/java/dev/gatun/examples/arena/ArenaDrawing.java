package dev.gatun.examples.arena;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Painter;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Sketch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** How arena looks: through a fighter's eyes, and on display 1 from above. Immutable. */
public final class ArenaDrawing implements Drawing.Provider {
  static final Placement PLACE =
      Placement.at(Positions.X, Positions.Y, Positions.Z).teleportsWhen(Fighters.LIVES);

  private static final List<String> TEAMS =
      List.of("blue", "red", "green", "gold", "violet", "teal", "orange", "pink");
  private static final List<Integer> COLOURS =
      List.of(0x2878ff, 0xf03828, 0x38c048, 0xffc020, 0xa050f0, 0x20c8c0, 0xff8020, 0xff68b8);
  static final List<String> GLOWS = TEAMS.stream().map(team -> team + " glow").toList();

  private static final int WALLS_END = 5;
  private static final int SCORE_LINES = 8;

  @Override
  public String game() {
    return "arena";
  }

  @Override
  public void describe(Drawing drawing) {
    for (int team = 0; team < TEAMS.size(); team++) {
      Material paint = Material.of(COLOURS.get(team));
      drawing.material(TEAMS.get(team), paint.glowing(0.15).rough(0.4));
      drawing.material(GLOWS.get(team), paint.glowing(3));
    }
    drawing
        .material("floor", Material.of(0x6c7078))
        .material("tile", Material.of(0x7c828c))
        .material("wall", Material.of(0xb8ac98).glowing(0.12))
        .material("block", Material.of(0xc88850).glowing(0.12))
        .material("trim", Material.of(0xf0e8d8).glowing(0.1))
        .material("steel", Material.of(0x20242c).rough(0.3))
        .material("fire", Material.of(0xffb060).glowing(5))
        .material("crosshair", Material.of(0xffffff).glowing(4));

    Placement flying = Placement.at(Positions.X, Positions.Y, Positions.Z);
    drawing.add(
        Layer.meshes(Grenade.ALL, Shapes.SPHERE, flying)
            .size(2 * Grenade.RADIUS)
            .materialBy(Owners.PLAYER, GLOWS));

    ArenaControls controls = new ArenaControls(drawing);
    Flashes flashes = new Flashes(drawing);
    drawing.camera(1).from(0, 30, 31).lookAt(0, 0, 3);
    drawing
        .scenery((_, sketch) -> paintLevel(sketch))
        .eachFrame(new Bodies(drawing.player()))
        .onEvent(flashes)
        .eachFrame(flashes)
        .eachFrame(controls::paint)
        .controls(controls)
        .status(world -> status(world, drawing.player()));
  }

  private static void paintLevel(Sketch sketch) {
    for (int i = 0; i < Obstacles.BOXES.size(); i++) {
      Obstacles.Box box = Obstacles.BOXES.get(i);
      sketch
          .at(box.x(), box.y(), box.z())
          .size(2 * box.halfX(), 2 * box.halfY(), 2 * box.halfZ())
          .mesh(Shapes.CUBE, i == 0 ? "floor" : i < WALLS_END ? "wall" : "block");
      for (int end = -1; i > 0 && end <= 1; end += 2) {
        sketch
            .at(box.x(), box.y() + end * (box.halfY() - 0.07), box.z())
            .size(2 * box.halfX() + 0.04, 0.16, 2 * box.halfZ() + 0.04)
            .mesh(Shapes.CUBE, "trim");
      }
    }
    // A bare floor would give no sense of speed.
    for (int tile = 0; tile < 100; tile++) {
      int row = tile / 10;
      if ((tile + row) % 2 == 0) {
        sketch
            .at(4 * (tile % 10) - 18, 0.01, 4 * row - 18)
            .size(4, 1, 4)
            .mesh(Shapes.PLANE, "tile");
      }
    }
  }

  /** Each fighter, of a few parts that fill its hit box. The player's own has no head. */
  private static final class Bodies implements Painter {
    private final int player;
    private final Vector3d centre = new Vector3d();
    private final Vector3d part = new Vector3d();
    private final Quaterniond turn = new Quaterniond();

    Bodies(int player) {
      this.player = player;
    }

    @Override
    public void paint(WorldView world, Sketch sketch) {
      Entities fighters = world.select(Fighter.ALL);
      for (int i = 0; i < fighters.size(); i++) {
        long fighter = fighters.entity(i);
        int owner = world.get(fighter, Owners.PLAYER);
        String team = TEAMS.get(owner % TEAMS.size());
        sketch.locate(fighter, PLACE, centre);
        turn.rotationY(world.get(fighter, Looks.YAW));
        if (world.get(fighter, Fighters.HEALTH) == 0) {
          place(sketch, 0, -0.75, 0).size(0.7, 0.3, 1.6).mesh(Shapes.CUBE, team);
          continue;
        }
        if (owner == player) {
          place(sketch, 0, -0.87, 0).size(1.1, 1, 1.1).mesh(Shapes.RING, team);
          place(sketch, 0, -0.4, -0.15).size(0.5, 1, 0.5).mesh(Shapes.CYLINDER, team);
          continue;
        }
        place(sketch, 0, -0.25, 0).size(0.78, 1.3, 0.78).mesh(Shapes.CYLINDER, team);
        place(sketch, 0, 0.64, 0).size(0.54, 0.54, 0.54).mesh(Shapes.SPHERE, team);
        turn.rotateX(-world.get(fighter, Looks.PITCH) / 2);
        place(sketch, 0, 0.68, 0.18).size(0.4, 0.14, 0.2).mesh(Shapes.CUBE, "steel");
        place(sketch, -0.26, 0.36, 0.45).size(0.12, 0.14, 0.8).mesh(Shapes.CUBE, "steel");
      }
    }

    private Sketch place(Sketch sketch, double x, double y, double z) {
      turn.transform(x, y, z, part).add(centre);
      return sketch.at(part.x, part.y, part.z).turned(turn);
    }
  }

  private static List<String> status(WorldView world, int player) {
    List<Long> fighters = new ArrayList<>();
    world.forEach(Fighter.ALL, fighters::add);
    fighters.sort(Comparator.comparingInt(each -> -world.get(each, Fighters.KILLS)));
    List<String> lines = new ArrayList<>();
    for (long entity : fighters.subList(0, Math.min(SCORE_LINES, fighters.size()))) {
      int owner = Owners.of(world, entity).player();
      String name = owner == player ? "you" : TEAMS.get(owner % TEAMS.size());
      var fighter = Fighters.of(world, entity);
      int falls = fighter.lives() - 1;
      lines.add(
          String.format(Locale.ROOT, "%-6s %3d kills %3d falls", name, fighter.kills(), falls));
    }
    long self = Fighter.of(world, player);
    if (self != Entity.NONE) {
      int health = Fighters.of(world, self).health();
      var at = Positions.of(world, self);
      lines.add(String.format(Locale.ROOT, "health %d; at %.1f, %.1f", health, at.x(), at.z()));
    }
    lines.add("WASD run  Space jump  mouse or arrows look");
    lines.add("left or F fires  right or G lobs a grenade");
    return lines;
  }
}
