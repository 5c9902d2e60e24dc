package dev.gatun.replication;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.input.Command;
import dev.gatun.match.Member;
import dev.gatun.match.Refusal;
import dev.gatun.match.connection.CommandGuard;
import dev.gatun.match.connection.Handshake;
import dev.gatun.match.connection.HostConnections;
import dev.gatun.match.connection.HostKind;
import dev.gatun.match.connection.Link;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.input.InputContext;
import dev.gatun.replication.input.InputQueue;
import dev.gatun.replication.link.SeatClaims;
import dev.gatun.replication.link.SeatFile;
import dev.gatun.replication.link.SnapshotSender;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.prediction.ClientGame;
import dev.gatun.replication.server.Replicator;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A server's clients: the game that each must accept, the input that it sends, and each tick's
 * commands.
 */
final class ConnectedClients implements HostConnections.Listener<RemoteClient> {
  /** The clients that have accepted the game. */
  final List<RemoteClient> playing = new ArrayList<>();

  final HostConnections<RemoteClient> network;
  final Plan plan;
  final Replicator replicator;

  private final App app;
  private final Queue<ServerEvent> events;
  private final InputContext inputContext;
  private final CommandGuard guard;
  private final byte[] fingerprint;
  private final long digest;
  private final long bytesPerSecond;

  private final @Nullable InputQueue[] inputs;

  private final BitSet leaving = new BitSet();
  private final Command taken;
  private final SeatClaims claims;
  private final @Nullable SeatFile seatFile;

  /** How many seats have their command for the current tick. A tick that failed is tried again. */
  private int recorded;

  ConnectedClients(
      App app,
      Plan plan,
      Replicator replicator,
      Queue<ServerEvent> events,
      ServerBuilder options,
      Transport transport,
      LongSupplier clock) {
    this.app = app;
    this.plan = plan;
    this.events = events;
    this.replicator = replicator;
    inputContext = new InputContext(app, options.replication.prediction.plan);
    guard = new CommandGuard(app, HostKind.REPLICATION, this::skipped);
    fingerprint = describeForClients(app, options.game);
    digest = plan.digest();
    bytesPerSecond = options.bytesPerSecond;

    inputs = new InputQueue[app.players()];

    taken = new Command(app.commandType());
    int most = app.players() + options.connection.maxSpectators;
    network =
        new HostConnections<>(
            HostKind.REPLICATION, options.connection, most, transport, clock, this);
    network.seats.beginRound(app.players());
    claims = new SeatClaims(app.players(), app.tick());
    seatFile =
        options.journalFile == null
            ? null
            : new SeatFile(options.journalFile, app.tick(), app.players(), network.seats, claims);
  }

  /** The game as clients build it, with the public seed in place of the secret one. */
  private static byte[] describeForClients(App app, AppBuilder builder) {
    Fingerprint secret = Fingerprint.of(app);

    try (App empty = ClientGame.buildEmpty(secret.configure(builder), app.publicSeed())) {
      List<String> changes = secret.changesIn(Fingerprint.of(empty));
      if (!changes.isEmpty()) {
        throw new IllegalArgumentException(
            "Clients must build the game's assets, and are not told the seed, but with another seed "
                + String.join("; ", changes)
                + ". Make assets and prefabs from rules.publicSeed(), and keep rules.seed() for what only the server knows.");
      }
      return Handshake.describe(empty);
    }
  }

  private void skipped(TickAbortedException cause, long tick) {
    events.add(new ServerEvent.CommandsSkipped(tick, cause));
  }

  @Override
  public RemoteClient welcomed(Link link, Member member) {
    Packet offer = network.out.begin(PacketKind.OFFER).putLong(digest);
    network.offer(link, offer.put(fingerprint, 0, fingerprint.length));
    return new RemoteClient(
        this, link, member, new SnapshotSender(link, app.ticksPerSecond(), bytesPerSecond));
  }

  @Override
  public void read(RemoteClient client, PacketKind kind) {
    Packet in = network.in;
    if (kind == PacketKind.ACCEPT && !client.accepted && in.getLong() == digest) {
      in.end();
      accept(client);
      return;
    } else if (kind == PacketKind.PULSE) {
      client.snapshots.acknowledge(in);
    } else if (kind != PacketKind.COMMANDS) {
      throw new Malformed(kind + " out of turn");
    }
    if (in.hasMore() && client.inputs != null) {
      client.inputs.read(in, kind == PacketKind.PULSE, app.tick());
    } else if (in.hasMore() && client.player() < 0) {
      network.strike(client.peer(), Refusal.WRONG_PLAYER);
    }
  }

  private void accept(RemoteClient client) {
    client.accepted = true;
    playing.add(client);
    if (client.player() >= 0) {
      client.inputs =
          new InputQueue(
              inputContext,
              client.player(),
              networkId -> replicator.visibleHandle(client.viewer, networkId),
              network::refuse);
      inputs[client.player()] = client.inputs;
      client.returned = network.seats.isReturn(client.player());
    }
    events.add(new ServerEvent.Joined(client));
    if (client.player() >= 0) {
      int withheld = claims.admit(client.viewer, network.seats.holder(client.player()));
      if (withheld > 0) {
        events.add(new ServerEvent.Withheld(client, withheld));
      }
    }
  }

  @Override
  public boolean isInPlay(RemoteClient client) {
    return client.accepted;
  }

  @Override
  public boolean owesAnswer(RemoteClient client) {
    return !client.accepted;
  }

  @Override
  public void dropped(RemoteClient client, String reason) {
    client.viewer.release();
    if (!client.accepted) {
      refused(client.peer(), reason);
      return;
    }
    playing.remove(client);
    if (client.player() >= 0) {
      vacate(client.player());
    }
    events.add(new ServerEvent.Dropped(client, reason));
  }

  /** Makes a player leave the game on the next tick. */
  void vacate(int player) {
    inputs[player] = null;
    claims.vacate(player, app.tick());
    leaving.set(player);
    if (seatFile != null && network.seats.holder(player).isEmpty()) {
      seatFile.leftForGood(player);
    }
  }

  @Override
  public void refused(int peer, String reason) {
    events.add(new ServerEvent.Refused(peer, reason));
  }

  /** Runs a tick with each client's command. */
  void step() {
    for (; recorded < inputs.length; recorded++) {
      InputQueue queue = inputs[recorded];
      if (leaving.get(recorded)) {
        leaving.clear(recorded);
        taken.clear();
        taken.leave();
        app.record(recorded, taken);
      } else if (queue != null) {
        queue.take(app.tick(), taken);
        network.seats.markReturn(recorded, taken);
        if (seatFile != null && taken.joins()) {
          seatFile.joined(recorded, network.seats.holder(recorded), app.tick());
        }
        app.record(recorded, guard.correct(recorded, taken));
      }
    }
    if (seatFile != null) {
      seatFile.saveIfChanged();
    }
    long tick = app.tick();
    try {
      guard.step();
    } finally {
      recorded = app.tick() > tick ? 0 : recorded;
    }
  }
}
