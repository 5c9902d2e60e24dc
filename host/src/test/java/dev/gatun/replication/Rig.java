package dev.gatun.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.host.load.ViewAudit;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.MirroredEntity;
import dev.gatun.replication.client.Replica;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.replication.plan.Plan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A server and its clients on a simulated network, with the checks that tests share. */
final class Rig implements AutoCloseable {
  static final long TICK_NANOS = 1_000_000_000L / Fair.TICKS_PER_SECOND;

  /** A connection, and a world that follows it. */
  final class Client {
    final int peer = ++guests;
    final ServerConnection connection;
    final World world =
        World.builder()
            .numbers(server.view().numbers())
            .components(server.view().components().toArray(Component<?>[]::new))
            .build();
    final List<String> events = new ArrayList<>();
    final List<Long> ticks = new ArrayList<>();
    ViewAudit.ClientSettings settings;
    Replica replica;
    boolean reads = true;

    Client(int player, String token, UnaryOperator<ServerConnection.LocalGame> alter) {
      settings = ViewAudit.ClientSettings.of(player);
      ServerConnection.LocalGame game =
          alter.apply(
              new ServerConnection.LocalGame(
                  Fingerprint.of(server), new Plan(replication, server.view())));

      ConnectionOptions options = Rig.options("client " + peer, token, player);
      if (playersReturn && player >= 0) {
        options.setSeatKey("the key of seat " + player);
      }
      connection = new ServerConnection(network.addGuest(), network::nanoTime, options, _ -> game);
    }

    Mirror mirror() {
      return connection.mirror();
    }

    RemoteClient remote() {
      return server.clients().stream()
          .filter(each -> each.peer() == peer)
          .findFirst()
          .orElseThrow();
    }

    /** The replica's handle of a server's entity, or none. */
    long local(long entity) {
      return replica.handleOf(server.view().networkId(entity));
    }

    void run() {
      connection.poll();
      while (reads && connection.nextSnapshot()) {
        replica = replica != null ? replica : new Replica(mirror());
        world.edit(replica::apply);
        ticks.add(mirror().tick());
        for (int i = 0; i < mirror().eventCount(); i++) {
          events.add(mirror().event(i).type + " " + mirror().event(i).bits(0, EventType.TAG));
        }
        onSnapshot.accept(this);
      }
      connection.beginPulse();
      connection.sendPulse();
    }

    List<String> mismatches() {
      long tick = mirror().tick();
      audits.keySet().removeIf(old -> old < server.history().oldestTick());
      return audits
          .computeIfAbsent(tick, _ -> new ViewAudit(replication, server.history().at(tick)))
          .mismatches(mirror(), settings);
    }

    /** Checks every field of every entity of the replica against the mirror. */
    void checkReplica() {
      WorldView view = world.view();
      assertEquals(mirror().size(), view.count());
      for (int i = 0; i < mirror().size(); i++) {
        MirroredEntity held = mirror().entity(i);
        long entity = replica.handleOf(held.networkId());
        assertEquals(held.networkId(), view.networkId(entity));
        for (Component<?> component : view.components()) {
          boolean has = !component.isSingleton() && view.has(entity, component);
          assertEquals(held.has(component), has, component::name);
          for (Field field : has ? component.fields() : List.<Field>of()) {
            checkField(held, entity, field);
          }
        }
      }
    }

    private void checkField(MirroredEntity held, long entity, Field field) {
      WorldView view = world.view();
      if (field instanceof GrowingField list) {
        ListView items = Views.items(view, entity, list);
        KindEncoding.Spot spot = held.encoding().spot(field);
        GroupLayout.ListLayout layout =
            held.knows(field) ? held.encoding().groups[spot.group()].lists[spot.index()] : null;
        assertEquals(layout == null ? 0 : held.size(layout), items.size());
        for (int index = 0; index < items.size(); index++) {
          for (int part = 0; part < layout.items.length; part++) {
            Field item = layout.items[part].field;
            assertEquals(held.item(layout, index, part), portable(item, items.bits(index, item)));
          }
        }
      } else {
        assertEquals(held.bits(field), portable(field, view.bits(entity, field)), field::toString);
      }
    }

    private long portable(Field field, long bits) {
      return field instanceof EntityField && bits != Entity.NONE
          ? world.view().networkId(bits)
          : bits;
    }
  }

  final SimulatedNetwork network;
  final ReplicationServer server;
  final List<Client> clients = new ArrayList<>();
  final List<ServerEvent> events = new ArrayList<>();
  Consumer<Client> onSnapshot = _ -> {};
  int guests;

  /** Whether all clients of one seat are the same player. */
  boolean playersReturn;

  private final Replication replication;
  private final Map<Long, ViewAudit> audits = new HashMap<>();

  Rig(Fair game, int players) {
    this(game, players, builder -> builder);
  }

  Rig(Fair game, int players, UnaryOperator<ServerBuilder> options) {
    this(
        App.builder(game).seed(0).players(players).historyTicks(64),
        Fair.REPLICATION,
        new SimulatedNetwork(1, Conditions.PERFECT),
        options);
  }

  Rig(
      AppBuilder game,
      Replication replication,
      SimulatedNetwork network,
      UnaryOperator<ServerBuilder> options) {
    this.network = network;
    this.replication = replication;
    server =
        options
            .apply(ReplicationServer.builder(game, replication).onEvent(events::add))
            .host(network.host(), network::nanoTime);
  }

  static ConnectionOptions options(String name, String token, int player) {
    ConnectionOptions options = new ConnectionOptions();
    options.setName(name);
    options.setToken(token);
    options.players = player == RemoteClient.SPECTATOR ? List.of() : List.of(player);
    options.setTimeout(Duration.ofSeconds(20));
    return options;
  }

  /** A game of this many walkers, in which only the test changes anything. */
  static Fair still(int entities) {
    Fair game = new Fair(entities);
    game.changesPerTick = 0;
    return game;
  }

  Client dial(int player) {
    return dial(player, "", game -> game);
  }

  Client dial(int player, String token, UnaryOperator<ServerConnection.LocalGame> alter) {
    clients.add(new Client(player, token, alter));
    return clients.getLast();
  }

  /** Dials, and goes through the handshake with no tick. The network must have no delay. */
  Client join(int player) {
    Client client = dial(player);
    exchange();
    assertTrue(client.connection.isInPlay(), client.connection.network::closeReason);
    return client;
  }

  void exchange() {
    for (int trip = 0; trip < 3; trip++) {
      server.poll();
      clients.forEach(Client::run);
    }
    server.poll();
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; i++) {
      network.advanceNanos(TICK_NANOS);
      server.step();
      clients.forEach(Client::run);
    }
  }

  /** Runs one tick in which the game does this. */
  void run(Fair game, SystemSpec.Exclusive script) {
    game.script = script;
    run(1);
    game.script = (_, _) -> {};
  }

  /** Spawns a walker in a tick of its own, and returns its handle. An owned one is an observer. */
  long spawn(Fair game, int player, int team, float x, float y) {
    run(
        game,
        (_, tick) -> {
          long walker = Fair.spawnWalker(tick.outbox(), new SplittableRandom(0), player);
          tick.outbox().set(walker, Fair.Spot.X, x);
          tick.outbox().set(walker, Fair.Spot.Y, y);
          tick.outbox().set(walker, Fair.Side.TEAM, team);
          if (player >= 0) {
            tick.outbox().add(walker, Fair.Hero.TYPE);
          }
        });
    return server.history().latestLog().entity(0);
  }

  <E extends ServerEvent> List<E> events(Class<E> type) {
    return events.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Override
  public void close() {
    clients.forEach(client -> client.world.close());
    server.close();
  }
}
