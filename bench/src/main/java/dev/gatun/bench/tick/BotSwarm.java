package dev.gatun.bench.tick;

import static dev.gatun.bench.tick.PlainSwarm.fold;

import dev.gatun.bench.tick.PlainSwarm.Steer;
import dev.gatun.bench.tick.PlainSwarm.Volley;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.RealColumn;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.OrderView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.ecs.schema.Values;
import dev.gatun.examples.swarm.Swarm;
import dev.gatun.examples.swarm.SwarmBots;
import dev.gatun.rollback.App;
import dev.gatun.rollback.BotPlayers;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Swarm in Gatun, played by four bots, and read in {@link PlainSwarm}'s terms. */
final class BotSwarm implements AutoCloseable {
  private static final int PLAYERS = 4;

  final App app;
  final BotPlayers bots;

  BotSwarm(int entities, long seed) {
    app =
        App.builder(new Swarm()).players(PLAYERS).entities(entities).seed(seed).threads(1).build();
    bots = new BotPlayers(new SwarmBots(), app);
  }

  /** The game's own classes are private to it. */
  private Component<?> type(String name) {
    return app.view().components().stream()
        .filter(type -> type.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** A copy of the opening position. Call it before the first step. */
  PlainSwarm opening() {
    WorldView view = app.view();
    Component<?> match = type("Match");
    PlainSwarm plain = new PlainSwarm(PLAYERS, view.count(), real(view, match, "halfSide"));
    var x = type("Position").realField("x");
    var y = type("Position").realField("y");
    for (int player = 0; player < PLAYERS; player++) {
      long commander = view.get(match.entityField("sides[" + player + "].commander"));
      plain.spawn(
          plain.commanders, player, real(view.get(commander, x)), real(view.get(commander, y)), 0);
      plain.dronesOwned[player] = view.get(match.intField("sides[" + player + "].drones"));
    }
    var team = type("Team").intField("player");
    var health = type("Hull").intField("health");
    var phase = type("Drone").intField("phase");
    var orbit = type("Drone").realField("orbit");
    var s0 = type("Whim").longField("random.s0");
    var s1 = type("Whim").longField("random.s1");
    view.forEach(
        Query.all(type("Drone")),
        drone -> {
          int row =
              plain.spawn(
                  plain.drones,
                  view.get(drone, team),
                  real(view.get(drone, x)),
                  real(view.get(drone, y)),
                  view.get(drone, health));
          plain.drones.phase[row] = (byte) view.get(drone, phase);
          plain.drones.orbit[row] = real(view.get(drone, orbit));
          plain.drones.random[2 * row] = view.get(drone, s0);
          plain.drones.random[2 * row + 1] = view.get(drone, s1);
        });
    return plain;
  }

  /** The distance from the first commander within which there are this many other entities. */
  double radiusHolding(int entities) {
    WorldView view = app.view();
    var x = type("Position").realField("x");
    var y = type("Position").realField("y");
    long commander = view.get(type("Match").entityField("sides[0].commander"));
    DoubleStream.Builder distances = DoubleStream.builder();
    view.forEach(
        Query.all(type("Position")),
        entity ->
            distances.add(
                Math.hypot(
                    real(view.get(entity, x)) - real(view.get(commander, x)),
                    real(view.get(entity, y)) - real(view.get(commander, y)))));
    return distances.build().sorted().skip(entities).findFirst().orElseThrow();
  }

  /** Each player's command in the latest step. */
  List<Steer> latestCommands() {
    return IntStream.range(0, PLAYERS)
        .mapToObj(player -> steer(app.command(player, app.tick() - 1)))
        .toList();
  }

  private static Steer steer(CommandView command) {
    RecordType<?> type = command.type();
    return new Steer(
        real(command, type, "moveX"),
        real(command, type, "moveY"),
        real(command, type, "aimX"),
        real(command, type, "aimY"),
        command.get(type.booleanField("firing")),
        command.get(type.booleanField("dash")),
        IntStream.range(0, command.orderCount()).mapToObj(i -> volley(command.order(i))).toList());
  }

  private static Volley volley(OrderView order) {
    EntityField drone = order.type().entityField("drones");
    return new Volley(
        real(order, order.type(), "x"),
        real(order, order.type(), "y"),
        IntStream.range(0, order.items().size())
            .mapToLong(i -> order.items().get(i, drone))
            .toArray());
  }

  /** What {@link PlainSwarm#digest} should be. */
  long digest() {
    long[] digest = {0};
    Component<?> position = type("Position");
    Component<?> velocity = type("Velocity");
    for (String kind : List.of("Commander", "Drone", "Bolt", "Wreck")) {
      app.view()
          .readChunks(
              Query.all(type(kind), position).optional(velocity),
              chunk -> {
                boolean moves = chunk.has(velocity);
                RealColumn x = chunk.read(position.realField("x"));
                RealColumn y = chunk.read(position.realField("y"));
                RealColumn vx = moves ? chunk.read(velocity.realField("x")) : null;
                RealColumn vy = moves ? chunk.read(velocity.realField("y")) : null;
                long sum = digest[0];
                for (int row = 0; row < chunk.size(); row++) {
                  sum = fold(fold(fold(sum, chunk.entity(row)), x.get(row)), y.get(row));
                  sum = fold(fold(sum, vx == null ? 0 : vx.get(row)), vy == null ? 0 : vy.get(row));
                }
                digest[0] = sum;
              });
    }
    for (int player = 0; player < PLAYERS; player++) {
      for (String count : List.of("].kills", "].drones")) {
        digest[0] =
            fold(digest[0], app.view().get(type("Match").intField("sides[" + player + count)));
      }
    }
    return digest[0];
  }

  private static float real(Values values, RecordType<?> type, String field) {
    return real(values.get(type.realField(field)));
  }

  private static float real(int bits) {
    return Float.intBitsToFloat(bits);
  }

  @Override
  public void close() {
    app.close();
  }
}
