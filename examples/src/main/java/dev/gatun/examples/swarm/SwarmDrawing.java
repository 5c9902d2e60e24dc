package dev.gatun.examples.swarm;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Sketch;
import dev.gatun.frame.drawing.Sky;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.model.EntityModel;
import dev.gatun.frame.model.WorldModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3d;

/** How swarm looks: galaxies of glowing drones, in deep space. */
public final class SwarmDrawing implements Drawing.Provider {
  static final Placement FLAT = Placement.onGround(Positions.X, Positions.Y);

  private static final Placement FLYING = FLAT.facingOnGround(Velocities.X, Velocities.Y);

  /**
   * As far as the commander's bolts fly. Beyond that, nobody notices a drone that is a little late.
   */
  private static final double PREDICTION_RADIUS = 100;

  private static final List<String> TEAMS =
      List.of("cyan", "ember", "violet", "gold", "lime", "rose", "azure", "ice");
  private static final List<Integer> COLOURS =
      List.of(0x28c8ff, 0xff5030, 0xb060ff, 0xffc030, 0x60ff70, 0xff60b0, 0x4070ff, 0xd8f0ff);
  private static final List<String> GLOWS = named(" glow");
  private static final List<String> BLASTS = named(" blast");

  @Override
  public String game() {
    return "swarm";
  }

  @Override
  public void describe(Drawing drawing) {
    for (int team = 0; team < TEAMS.size(); team++) {
      Material paint = Material.of(COLOURS.get(team));
      drawing
          .material(TEAMS.get(team), paint.glowing(0.3).rough(0.75))
          .material(GLOWS.get(team), paint.glowing(4))
          .material(BLASTS.get(team), paint.glowing(2.5).ring(0.7));
    }
    drawing
        .material("flash", Material.of(0xffe0b0).glowing(6))
        .material("fence", Material.of(0x304880).glowing(0.7));
    drawing.mesh("wing", wing()).sky(Sky.SPACE);
    addLayers(drawing);
    Vector3d place = new Vector3d();
    SparkFlashes sparks = new SparkFlashes(drawing);
    SwarmControls controls = new SwarmControls(drawing);
    drawing
        .scenery(SwarmDrawing::paintFence)
        .eachFrame((world, sketch) -> paintCommanders(world, sketch, place))
        .onEvent(sparks)
        .eachFrame(sparks)
        .eachFrame(controls::paint)
        .controls(controls)
        .predictionRadius(_ -> PREDICTION_RADIUS)
        .status(world -> status(world, drawing.player()));
  }

  private static void addLayers(Drawing drawing) {
    Query drones = Query.all(Drones.TYPE, Teams.TYPE, Positions.TYPE, Velocities.TYPE);
    Query bolts = Query.all(Bolts.TYPE, Teams.TYPE, Positions.TYPE, Velocities.TYPE);
    Query wrecks = Query.all(Wrecks.TYPE, Teams.TYPE, Positions.TYPE);
    Query commanders = Query.all(Commanders.TYPE, Positions.TYPE, Velocities.TYPE);
    // A drone's phase is as good as random, so it gives the swarm some depth and variety.
    Source phase = Source.of(Drones.PHASE);
    Placement layered =
        Placement.at(Source.of(Positions.X), phase.times(-0.25), Source.of(Positions.Y).times(-1))
            .facingOnGround(Velocities.X, Velocities.Y);
    Source fading = Source.of(Wrecks.TICKS_LEFT).times(1.0 / 45);
    Source spreading = fading.times(-11).plus(13);
    Source shrinking = fading.times(8);
    drawing
        .add(
            Layer.meshes(drones, "wing", layered)
                .size(phase.times(-0.04).plus(2.6))
                .materialBy(Teams.PLAYER, TEAMS))
        .add(
            Layer.meshes(bolts, "wing", FLYING.raised(1))
                .size(0.6, 0.6, 5)
                .materialBy(Teams.PLAYER, GLOWS))
        .add(Layer.meshes(wrecks, Shapes.DART, FLAT).size(0.9).materialBy(Teams.PLAYER, TEAMS))
        .add(
            Layer.meshes(commanders, Shapes.DART, FLYING.raised(4))
                .size(9, 3, 13)
                .materialBy(SwarmDrawing::playerOf, TEAMS))
        .add(
            Layer.billboards(bolts, FLAT.raised(1))
                .size(Source.of(7), Source.of(7), Source.of(0.35))
                .materialBy(Teams.PLAYER, GLOWS))
        .add(
            Layer.billboards(wrecks, FLAT.raised(2))
                .size(spreading, spreading, fading)
                .materialBy(Teams.PLAYER, BLASTS))
        .add(
            Layer.billboards(wrecks, FLAT.raised(2))
                .size(shrinking, shrinking, fading)
                .material("flash"));
  }

  /** Two triangles, because there are a hundred thousand of them. */
  private static Mesh wing() {
    return Mesh.builder()
        .face(0, 0, 0.6, 0.38, -0.15, -0.5, 0, 0.1, -0.25)
        .face(0, 0, 0.6, 0, 0.1, -0.25, -0.38, -0.15, -0.5)
        .build();
  }

  private static void paintCommanders(WorldView world, Sketch sketch, Vector3d place) {
    double halfSide = world.numbers().toDouble(world.get(MatchView.HALF_SIDE));
    for (int player = 0; player < Swarm.MAX_PLAYERS; player++) {
      long commander = world.get(MatchView.SIDES_COMMANDER.get(player));
      if (commander != Entity.NONE) {
        sketch.locate(commander, FLAT, place);
        sketch.at(place.x, 30, place.z).light(GLOWS.get(player), 40 + halfSide * 0.6);
        sketch.at(place.x, 2, place.z).billboard(GLOWS.get(player), 60, 0.5);
        sketch.at(place.x, -10, place.z).billboard(GLOWS.get(player), halfSide * 0.8, 0.03);
        sketch.at(place.x, 1, place.z).size(22, 1, 22).mesh(Shapes.RING, GLOWS.get(player));
      }
    }
  }

  private static void paintFence(WorldView world, Sketch sketch) {
    double edge = world.numbers().toDouble(world.get(MatchView.HALF_SIDE)) + 3;
    for (int side = -1; side <= 1; side += 2) {
      sketch.at(side * edge, 0, 0).size(1, 1, 2 * edge).mesh(Shapes.CUBE, "fence");
      sketch.at(0, 0, side * edge).size(2 * edge, 1, 1).mesh(Shapes.CUBE, "fence");
    }
  }

  private static int playerOf(WorldView world, long commander) {
    for (int player = 0; player < Swarm.MAX_PLAYERS; player++) {
      if (world.get(MatchView.SIDES_COMMANDER.get(player)) == commander) {
        return player;
      }
    }
    return Layer.Chooser.HIDDEN;
  }

  private static List<String> status(WorldView view, int self) {
    WorldModel world = new WorldModel(view);
    List<String> lines = new ArrayList<>();
    for (int player = 0; player < Swarm.MAX_PLAYERS; player++) {
      long commander = view.get(MatchView.SIDES_COMMANDER.get(player));
      if (commander != Entity.NONE) {
        lines.add(
            String.format(
                Locale.ROOT,
                "%-6s %,8.0f drones %,7.0f kills",
                player == self ? "you" : TEAMS.get(player),
                world.get(MatchView.SIDES_DRONES.get(player)),
                world.get(MatchView.SIDES_KILLS.get(player))));
      }
    }
    long own = view.get(MatchView.SIDES_COMMANDER.get(self));
    if (own != Entity.NONE) {
      EntityModel commander = world.entity(own);
      lines.add(
          String.format(
              Locale.ROOT,
              "at %.0f, %.0f; dash %s",
              commander.get(Positions.X),
              commander.get(Positions.Y),
              commander.get(Commanders.DASH_TICKS) > 0 ? "resting" : "ready"));
    }
    lines.addAll(List.of("WASD fly  Space dash  wheel zoom", "left fires  right calls a volley"));
    return lines;
  }

  private static List<String> named(String suffix) {
    return TEAMS.stream().map(team -> team + suffix).toList();
  }
}
