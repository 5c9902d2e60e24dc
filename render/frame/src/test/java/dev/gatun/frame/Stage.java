package dev.gatun.frame;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.math.Transform;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Press;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A small game, a drawing of it, and the three objects that a frame needs. */
final class Stage implements AutoCloseable {
  record Pose(Transform at, int jumps) {
    static final Component<Pose> TYPE = Component.of(Pose.class);
    static final TransformField<FloatField> AT = TransformField.of(TYPE, "at", FloatField.class);
    static final IntField JUMPS = TYPE.intField("jumps");
  }

  record Speed(float x) {
    static final Component<Speed> TYPE = Component.of(Speed.class);
    static final FloatField X = TYPE.floatField("x");
  }

  record Keys(int held, @Press int presses) {
    static final CommandType<Keys> TYPE = CommandType.of(Keys.class);
    static final IntField HELD = TYPE.intField("held");
    static final IntField PRESSES = TYPE.intField("presses");
  }

  static final long TICK_NANOS = 10_000_000;
  static final FloatField X = Pose.AT.position().x();
  static final Query ALL = Query.all(Pose.TYPE);
  static final Archetype STILL = Archetype.of(Pose.TYPE);
  static final Archetype MOVING = Archetype.of(Pose.TYPE, Speed.TYPE);
  static final Placement PLACEMENT = Placement.of(Pose.AT).teleportsWhen(Pose.JUMPS);
  static final Layer CUBES = Layer.meshes(ALL, Shapes.CUBE, PLACEMENT).size(Pose.AT.scale());
  static final Game GAME =
      rules ->
          rules
              .ticksPerSecond(100)
              .commands(Keys.TYPE)
              .systems(
                  SystemSpec.named("move")
                      .reads(Speed.TYPE)
                      .writes(Pose.TYPE)
                      .perChunk((chunk, _) -> chunk.write(X).addScaled(chunk.read(Speed.X), 1)));

  final App app;
  final FrameBody body;
  final Drawing drawing;
  final Viewport viewport = new Viewport().bounds(0, 0, 200, 100);
  final FrameInput input = new FrameInput().viewports(List.of(viewport), 0);
  final FrameView view = new FrameView();
  final FrameOutputs outputs = new FrameOutputs();

  Stage(App app, Drawing drawing) {
    this.app = app;
    this.drawing = drawing;
    body = new FrameBody(app, drawing);
  }

  Stage(Drawing drawing) {
    this(App.builder(GAME).build(), drawing);
  }

  Stage() {
    this(cubes());
  }

  static Field field(Component<?> type, String name) {
    return type.fields().stream().filter(each -> each.name().equals(name)).findAny().orElseThrow();
  }

  static Drawing cubes() {
    return Drawing.forPlayer(0).add(CUBES);
  }

  long spawn(float x, float speed) {
    long[] entity = {0};
    edit(
        world -> {
          entity[0] = world.spawn(MOVING);
          world.set(entity[0], X, x);
          world.set(entity[0], Speed.X, speed);
        });
    return entity[0];
  }

  void edit(Consumer<WorldEditor> changes) {
    app.amend(app.tick(), changes);
  }

  FrameView play(double ticks) {
    return compose(TickPolicy.PLAYING, Math.round(ticks * TICK_NANOS));
  }

  FrameView compose(TickPolicy policy, long elapsedNanos) {
    body.compose(input.tick(policy, elapsedNanos), view, outputs);
    return view;
  }

  /** Each visible instance's columns, in the order of the batches. */
  static List<float[]> rows(FrameView view, Batches batches) {
    List<float[]> rows = new ArrayList<>();
    for (int batch = 0; batch < batches.size(); batch++) {
      for (int instance = batches.first(batch);
          instance < batches.first(batch) + batches.count(batch);
          instance++) {
        float[] row = new float[InstanceBuffer.COLUMNS];
        for (int column = 0; column < InstanceBuffer.MATERIAL; column++) {
          row[column] = view.buffer().get(instance, column);
        }
        row[InstanceBuffer.MATERIAL] = view.buffer().material(instance);
        if (row[InstanceBuffer.MATERIAL] >= 0) {
          rows.add(row);
        }
      }
    }
    return rows;
  }

  List<Float> drawnX() {
    return rows(view, view.instances()).stream().map(row -> row[0]).toList();
  }

  @Override
  public void close() {
    app.close();
  }
}
