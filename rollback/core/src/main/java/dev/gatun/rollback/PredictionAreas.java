package dev.gatun.rollback;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.area.PredictionArea;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where one peer predicts. While it has any area, a tick that is not confirmed leaves out the
 * entities of {@link Rules#predictNearby} that lie outside them all. Each tick still runs whole
 * when it is confirmed, so peers need not agree on areas.
 *
 * <p>Areas are numbered from 0, one for each local player or camera. Coordinates are plain numbers
 * of the game's units. A change takes effect at the next step, reconciliation or confirmation. Use
 * this between ticks, on the thread that drives the simulation.
 */
public final class PredictionAreas {
  /** The most areas of one peer. */
  public static final int MAX_AREAS = 64;

  private static final int NOBODY = -1;

  /** An area follows its player at each confirmation, and sooner past this share of its radius. */
  private static final double MOST_DRIFT = 1.0 / 8;

  final List<PredictionArea> all = new ArrayList<>();

  private final Rules rules;
  private final WorldView world;
  private final boolean isSelective;
  private final @Nullable PredictionArea[] byNumber = new PredictionArea[MAX_AREAS];
  private final int[] players = new int[MAX_AREAS];

  /** The centres that the predicted entities were last chosen around. */
  private final double[][] usedCentres = new double[MAX_AREAS][];

  private boolean wasChanged;

  PredictionAreas(Rules rules, WorldView world, boolean isSelective) {
    this.rules = rules;
    this.world = world;
    this.isSelective = isSelective;
  }

  /** Whether the game says what may be left unpredicted. If not, it can have no area. */
  public boolean isSupported() {
    return !rules.areaRules.isEmpty();
  }

  /** Whether the game also says where its players are, so that an area can {@link #follow} one. */
  public boolean canFollow() {
    return isSupported() && rules.playerEntity != null;
  }

  /** Sets or moves an area: a circle on the first two axes of the game's positions. */
  public void set(int area, double x, double y, double radius) {
    place(area, 2, x, y, 0, radius);
  }

  /** Sets or moves an area that is a ball. */
  public void set(int area, double x, double y, double z, double radius) {
    place(area, 3, x, y, z, radius);
  }

  private void place(int number, int dimensions, double x, double y, double z, double radius) {
    if (!Double.isFinite(x + y + z)) {
      throw new IllegalArgumentException(
          "An area's centre must be finite, not (" + x + ", " + y + ", " + z + ").");
    }
    PredictionArea area = resize(number, radius, NOBODY);
    wasChanged |=
        area.dimensions != dimensions
            || area.centre[0] != x
            || area.centre[1] != y
            || area.centre[2] != z;
    area.dimensions = dimensions;
    area.centre[0] = x;
    area.centre[1] = y;
    area.centre[2] = z;
  }

  /**
   * Keeps an area around a player's {@link Rules#playerEntity entity}. While they have none it
   * stays where it was, or holds nothing if they never had one.
   */
  public void follow(int area, int player, double radius) {
    if (isSupported() && rules.playerEntity == null) {
      throw new IllegalStateException(
          "This game does not say where its players are. Give its rules a playerEntity, or set the area's centre yourself.");
    }
    if (player < 0 || player >= rules.players()) {
      throw new IllegalArgumentException(
          "There is no player "
              + player
              + ": this game has "
              + rules.players()
              + ", counted from 0.");
    }
    resize(area, radius, player);
  }

  private PredictionArea resize(int number, double radius, int player) {
    requireUsable();
    requireNumber(number);
    Ranges.notNegative("An area's radius", radius);
    PredictionArea area = byNumber[number];
    if (area == null) {
      area = new PredictionArea();
      byNumber[number] = area;
      usedCentres[number] = new double[3];
      all.add(area);
      wasChanged = true;
    }
    wasChanged |= area.radius != radius || players[number] != player;
    area.radius = radius;
    players[number] = player;
    return area;
  }

  private void requireUsable() {
    if (!isSupported()) {
      throw new IllegalStateException(
          "This game does not say what may be left unpredicted, so it can have no prediction area. Call predictNearby in its rules.");
    }
    if (isSelective) {
      throw new IllegalStateException(
          "Prediction areas and selective resimulation exclude each other. Build the app without selectiveResimulation.");
    }
  }

  private static void requireNumber(int area) {
    if (area < 0 || area >= MAX_AREAS) {
      throw new IllegalArgumentException(
          "Areas are numbered 0 to " + (MAX_AREAS - 1) + ", not " + area + ".");
    }
  }

  /** Removes an area, if it is there. With none left, everything is predicted again. */
  public void remove(int area) {
    requireNumber(area);
    wasChanged |= all.remove(byNumber[area]);
    byNumber[area] = null;
  }

  /** Whether there is no area, so that everything is predicted. */
  public boolean isEmpty() {
    return all.isEmpty();
  }

  /**
   * Centres areas on their players as the current state has them, and returns whether the predicted
   * entities should be chosen anew.
   */
  boolean update() {
    for (int number = 0; number < MAX_AREAS && !all.isEmpty(); number++) {
      PredictionArea area = byNumber[number];
      if (area != null && players[number] != NOBODY) {
        centre(area, Objects.requireNonNull(rules.playerEntity).of(world, players[number]));
        for (int axis = 0; axis < area.dimensions; axis++) {
          double drift = Math.abs(area.centre[axis] - usedCentres[number][axis]);
          wasChanged |= drift > MOST_DRIFT * (area.radius + rules.predictionMargin);
        }
      }
    }
    return wasChanged;
  }

  private void centre(PredictionArea area, long entity) {
    List<Field> axes = axesOf(entity);
    if (axes == null && world.isAlive(entity)) {
      throw new IllegalStateException(
          "A player's entity has none of the positions that predictNearby names. Have playerEntity give one that does.");
    }
    for (int axis = 0; axes != null && axis < axes.size(); axis++) {
      area.centre[axis] =
          world.numbers().valueOf(axes.get(axis), world.bits(entity, axes.get(axis)));
      area.dimensions = axes.size();
    }
  }

  /** The fields of a live entity's position, or null. */
  @Nullable List<Field> axesOf(long entity) {
    for (int i = 0; i < rules.areaRules.size() && world.isAlive(entity); i++) {
      List<Field> axes = rules.areaRules.get(i).axes();
      boolean hasAll = true;
      for (int axis = 0; axis < axes.size(); axis++) {
        hasAll &= world.has(entity, (Component<?>) axes.get(axis).owner());
      }
      if (hasAll) {
        return axes;
      }
    }
    return null;
  }

  /** Notes that the predicted entities have been chosen by the areas as they are. */
  void used() {
    wasChanged = false;
    for (int number = 0; number < MAX_AREAS; number++) {
      PredictionArea area = byNumber[number];
      if (area != null) {
        System.arraycopy(area.centre, 0, usedCentres[number], 0, area.centre.length);
      }
    }
  }
}
