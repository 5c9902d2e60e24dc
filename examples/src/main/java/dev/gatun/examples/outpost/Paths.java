package dev.gatun.examples.outpost;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.Scratch;
import dev.gatun.ecs.WorldView;
import java.util.Arrays;

/** Remembers the latest paths. They hold for one version of the ground, on one timeline. */
final class Paths implements DerivedResource {
  static final Derived<Paths> CACHE = Derived.of("paths", _ -> new Paths());
  static final int CELLS = Level.SIDE * Level.SIDE;

  private static final int SLOTS = 251;
  private static final int EMPTY = -1;

  private final int[] trips = new int[SLOTS];
  private final int[] lengths = new int[SLOTS];
  private final short[][] cells = new short[SLOTS][CELLS];
  private int groundVersion;

  static int cell(int x, int y) {
    return y * Level.SIDE + x;
  }

  static int x(int cell) {
    return cell % Level.SIDE;
  }

  static int y(int cell) {
    return cell / Level.SIDE;
  }

  @Override
  public void invalidate() {
    Arrays.fill(trips, EMPTY);
  }

  /** Appends the way to {@code to}, or to the nearest cell that can be reached, last step first. */
  void find(WorldView world, Scratch scratch, int from, int to, Units.RouteList route) {
    if (SurveyView.of(world).version() != groundVersion) {
      groundVersion = SurveyView.of(world).version();
      invalidate();
    }
    int trip = from * CELLS + to;
    int slot = trip % SLOTS;
    if (trips[slot] != trip) {
      lengths[slot] = AStar.search(GroundView.of(world), scratch, from, to, cells[slot]);
      trips[slot] = trip;
    }
    for (int i = 0; i < lengths[slot]; i++) {
      route.add(cells[slot][i]);
    }
  }
}
