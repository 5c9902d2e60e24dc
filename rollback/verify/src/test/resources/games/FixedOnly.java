package games;

import dev.gatun.ecs.*;
import dev.gatun.ecs.math.*;
import dev.gatun.ecs.schema.*;
import dev.gatun.rollback.*;
import dev.gatun.rollback.history.OutsideState;
import java.lang.foreign.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

class Floats extends Scoring {
  long score(LiveWorld world, Tick tick) {
    long half = (long) (tick.number() * 0.5); // floating-point
    tick.seconds(); // floating-point
    tick.numbers().fromDouble(0.25); // floating-point
    return half + (long) tick.numbers().toDouble(0); // floating-point
  }
}

class FloatsTwin extends Scoring {
  long score(LiveWorld world, Tick tick) {
    return tick.number() / 2 + tick.numbers().floor(tick.numbers().add(tick.realSeconds(), tick.numbers().ratio(5, 4)));
  }
}

class FloatKernel implements Game {
  record Place(float x, float y) {}

  static final Component<Place> TYPE = Component.of(Place.class);
  static final FloatField X = TYPE.floatField("x");
  static final FloatField Y = TYPE.floatField("y");

  public void define(Rules rules) {
    rules.systems(SystemSpec.named("copy").writes(TYPE).perChunk((chunk, tick) ->
        chunk.write(X).copy(chunk.read(Y)))); // floating-point
  }
}

class FloatTable extends Scoring {
  static final int[] ROOTS = new int[16];

  static {
    for (int i = 0; i < 16; i++) ROOTS[i] = (int) Math.sqrt(i); // floating-point
  }

  long score(LiveWorld world, Tick tick) {
    return ROOTS[(int) tick.number() & 15];
  }
}

class GridAndDrawingTwin implements Game {
  record Place(int x, int y) {}

  static final Component<Place> TYPE = Component.of(Place.class);
  static final double CELL = Math.sqrt(20);
  static final SpatialGrid GRID = new SpatialGrid(Query.all(TYPE), TYPE.intField("x"), TYPE.intField("y"), CELL);
  static final float[] COLOUR = {1f, 0.5f, 0f};

  public void define(Rules rules) {
    rules.systems(SystemSpec.named("look").searches(GRID).exclusive((world, tick) -> tick.neighbours(GRID)));
    rules.corrector((player, command, world) -> world.numbers().less(0, world.numbers().of(1)) ? command : command);
  }
}
