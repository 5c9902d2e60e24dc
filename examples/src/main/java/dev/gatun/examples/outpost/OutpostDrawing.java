package dev.gatun.examples.outpost;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Sketch;
import dev.gatun.frame.drawing.Sky;
import dev.gatun.frame.model.EntityModel;
import dev.gatun.frame.model.WorldModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Vector3d;

/** How outpost looks to one player: a board of cells, of which their team sees some. */
public final class OutpostDrawing implements Drawing.Provider {
  static final Placement CELL = Placement.onGround(Places.X, Places.Y).snapBeyond(1.5);

  private static final List<String> OWNERS = List.of("blue", "red", "teal", "orange");
  private static final List<Integer> COLOURS = List.of(0x3070f0, 0xe03830, 0x20b8b0, 0xf09020);

  // By whether the team has never seen a cell, has seen it, or sees it now.
  private static final List<String> GRASS = List.of("unknown", "dim grass", "grass");
  private static final List<String> OTHER_GRASS = List.of("unknown", "dim moss", "moss");
  private static final List<String> ROCK = List.of("unknown", "dim rock", "rock");

  @Override
  public String game() {
    return "outpost";
  }

  @Override
  public void describe(Drawing drawing) {
    for (int owner = 0; owner < OWNERS.size(); owner++) {
      drawing.material(OWNERS.get(owner), Material.of(COLOURS.get(owner)).rough(0.4));
    }
    Map.of(
            "unknown",
            0x1c2028,
            "grass",
            0x6c9c50,
            "moss",
            0x64944c,
            "dim grass",
            0x3c5440,
            "dim moss",
            0x384f3c,
            "rock",
            0x9c968c,
            "dim rock",
            0x50535a)
        .forEach((name, colour) -> drawing.material(name, Material.of(colour).rough(1)));
    drawing
        .material("health", Material.of(0x70ff60).glowing(0.6))
        .material("marker", Material.of(0xffffff).glowing(0.8));
    drawing.sky(new Sky(52, 235, 0xfff0d8, 0x141a2a, 0x2c3850, 0x8490a8, false));

    int player = drawing.player();
    add(drawing, Kind.SCOUT, Shapes.CONE, 0.55, 0.8, 0);
    add(drawing, Kind.SOLDIER, Shapes.CYLINDER, 0.45, 0.55, 0);
    add(drawing, Kind.SOLDIER, Shapes.SPHERE, 0.36, 0.36, 0.52);
    add(drawing, Kind.RAM, Shapes.CUBE, 0.75, 0.55, 0);
    add(drawing, Kind.TOWER, Shapes.CYLINDER, 0.8, 1.5, 0);
    add(drawing, Kind.TOWER, Shapes.CONE, 1.1, 0.8, 1.5);
    add(drawing, Kind.KEEP, Shapes.CUBE, 1.5, 1.8, 0);
    add(drawing, Kind.KEEP, Shapes.CONE, 1.6, 1.4, 1.8);
    Vector3d place = new Vector3d();
    OutpostControls controls = new OutpostControls(drawing);
    drawing
        .scenery(
            world -> fogVersion(world, player, drawing.tick()),
            (world, sketch) -> paintBoard(world, sketch, player, drawing.tick()))
        .eachFrame((world, sketch) -> paintHealth(world, sketch, drawing, place))
        .eachFrame(controls::paint)
        .controls(controls)
        .status(world -> status(world, player, controls.describeSelection(world)));
  }

  /** One part of the model of one kind of piece. */
  private static void add(
      Drawing drawing, int kind, String mesh, double width, double height, double base) {
    Layer.Chooser owner =
        (world, piece) ->
            world.get(piece, Pieces.KIND) == kind && isSeen(world, piece, drawing)
                ? world.get(piece, Pieces.OWNER)
                : Layer.Chooser.HIDDEN;
    Query pieces =
        kind == Kind.TOWER || kind == Kind.KEEP
            ? Piece.ALL.none(Units.TYPE)
            : Piece.ALL.none(Buildings.TYPE);
    drawing.add(
        Layer.meshes(pieces, mesh, CELL.raised(base + height / 2))
            .size(width, height, width)
            .materialBy(owner, OWNERS));
  }

  private static boolean isSeen(WorldView world, long piece, Drawing drawing) {
    return Piece.teamOf(world.get(piece, Pieces.OWNER)) == Piece.teamOf(drawing.player())
        || sight(
                FogView.of(world),
                drawing.player(),
                world.get(piece, Places.X),
                world.get(piece, Places.Y),
                drawing.tick())
            == 2;
  }

  private static int sight(FogView fog, int player, int x, int y, long tick) {
    return !fog.contains(x, y)
        ? 0
        : Fog.sees(fog, player, x, y, tick) ? 2 : Fog.sees(fog, player, x, y, 0) ? 1 : 0;
  }

  private static long fogVersion(WorldView world, int player, long tick) {
    FogView fog = FogView.of(world);
    long version = SurveyView.of(world).version();
    for (int cell = 0; cell < Paths.CELLS; cell++) {
      version = 31 * version + sight(fog, player, Paths.x(cell), Paths.y(cell), tick);
    }
    return version;
  }

  private static void paintBoard(WorldView world, Sketch sketch, int player, long tick) {
    FogView fog = FogView.of(world);
    Level level = world.assets().get(Level.TYPE, Level.NAME);
    for (int cell = 0; cell < Paths.CELLS; cell++) {
      int x = Paths.x(cell);
      int y = Paths.y(cell);
      int sight = sight(fog, player, x, y, tick);
      sketch.at(x, 0, -y).mesh(Shapes.PLANE, ((x + y) % 2 == 0 ? GRASS : OTHER_GRASS).get(sight));
      if (level.isRock(x, y)) {
        double height = 0.6 + 0.12 * ((x * 7 + y * 13) % 5);
        sketch.at(x, height / 2, -y).size(0.96, height, 0.96).mesh(Shapes.CUBE, ROCK.get(sight));
      }
    }
  }

  private static void paintHealth(WorldView world, Sketch sketch, Drawing drawing, Vector3d place) {
    Entities pieces = world.select(Piece.ALL);
    for (int i = 0; i < pieces.size(); i++) {
      long piece = pieces.entity(i);
      int kindId = world.get(piece, Pieces.KIND);
      if (!world.has(piece, Healths.TYPE) || !world.assets().has(Kind.TYPE, kindId)) {
        continue;
      }
      Kind kind = world.assets().get(Kind.TYPE, kindId);
      double share = (double) world.get(piece, Healths.LEFT) / kind.health();
      if (share < 1 && isSeen(world, piece, drawing)) {
        sketch.locate(piece, CELL, place);
        sketch
            .at(place.x, kind.walks() ? 1.1 : 3.4, place.z)
            .size(0.9 * share, 0.08, 0.08)
            .mesh(Shapes.CUBE, "health");
      }
    }
  }

  private static List<String> status(WorldView view, int self, String selection) {
    WorldModel world = new WorldModel(view);
    List<String> lines = new ArrayList<>();
    for (int number = 0; number < Outpost.MAX_PLAYERS; number++) {
      if (Player.isPlaying(view, number)) {
        EntityModel player = world.entity(WarView.of(view).players(number));
        lines.add(
            String.format(
                Locale.ROOT,
                "%-7s%5.0f gold%s",
                OWNERS.get(number),
                player.get(Players.GOLD),
                number == self ? "  (you)" : ""));
      }
    }
    lines.add(Player.isPlaying(view, self) ? selection : "You have no keep. Enter joins.");
    lines.addAll(
        List.of(
            "left drag selects  Space selects all",
            "right marches, with Shift afterwards",
            "1 scout 2 soldier 3 ram 4 tower",
            "WASD pan  wheel zoom"));
    return lines;
  }
}
