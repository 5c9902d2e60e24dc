package dev.gatun.frame.scene;

import dev.gatun.frame.planet.Orbit;
import dev.gatun.frame.planet.Planet;
import dev.gatun.frame.planet.Planets;
import dev.gatun.frame.planet.Terrain;
import java.util.ArrayList;
import java.util.List;

/** Reads a scene's planets. */
final class ScenePlanets {
  /** Noon on 1 January 2000. */
  private static final double J2000 = 2_451_545.0;

  private ScenePlanets() {}

  static Planets read(JsonValue node) {
    node.only("epoch", "daysPerTick", "anchor", "bodies");
    List<Planet> bodies = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (JsonValue body : node.get("bodies").items()) {
      bodies.add(planet(body, names));
      names.add(bodies.getLast().name());
    }
    JsonValue anchor = node.get("anchor").only("body", "latitude", "longitude");
    return node.attempt(
        () ->
            new Planets(
                bodies,
                node.number("epoch", J2000),
                node.number("daysPerTick", 0),
                anchor.get("body").choice("planet", names),
                anchor.number("latitude", 0),
                anchor.number("longitude", 0)));
  }

  private static Planet planet(JsonValue node, List<String> earlier) {
    node.only("name", "radius", "orbit", "spinDays", "landable", "airHeight", "terrain", "colours");
    return node.attempt(
        () ->
            new Planet(
                node.get("name").text(),
                node.get("radius").number(),
                orbit(node.get("orbit"), earlier),
                node.number("spinDays", 0),
                node.read("landable", JsonValue::truth, true),
                node.number("airHeight", 0),
                node.read("terrain", ScenePlanets::terrain, Terrain.SMOOTH),
                node.read(
                    "colours",
                    list -> list.items().stream().map(SceneVisuals::colour).toList(),
                    List.of(0x909090))));
  }

  private static Orbit orbit(JsonValue node, List<String> earlier) {
    node.only("around", "distance", "periodDays", "phase", "inclination");
    return node.attempt(
        () ->
            new Orbit(
                node.read("around", name -> name.choice("earlier planet", earlier), null),
                node.get("distance").number(),
                node.number("periodDays", 0),
                node.number("phase", 0),
                node.number("inclination", 0)));
  }

  private static Terrain terrain(JsonValue node) {
    node.only("height", "hillsAcross", "seed");
    return Terrain.hills(
        node.get("height").number(), node.number("hillsAcross", 4), node.whole("seed", 0, 255, 0));
  }
}
