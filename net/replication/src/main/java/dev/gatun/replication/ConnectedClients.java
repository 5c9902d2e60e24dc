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
import dev.gatun.replication.input.InputContext;
import dev.gatun.replication.input.InputQueue;
import dev.gatun.replication.link.SeatFile;
import dev.gatun.replication.link.SnapshotSender;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.server.Replicator;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A server's clients: the game that each must accept, the input that it sends, and each tick's
 * commands.
 */
final class ConnectedClients implements HostConnections.Listener<RemoteClient> {
  /** The clients that have accepted the game. */
  final List<RemoteClient> playing = new ArrayList<>();

  final ArrayDeque<ServerEvent> events = new ArrayDeque<>();
  final HostConnections<RemoteClient> network;
  final Plan plan;
  final Replicator replicator;

  private final App app;
  private final InputContext inputContext;
  private final CommandGuard guard;
  private final byte[] fingerprint;
  private final long digest;
  private final long bytesPerSecond;

  private final @Nullable InputQueue[] inputs;

  private final BitSet leaving = new BitSet();
  private final Command taken;
  private final @Nullable SeatFile seatFile;

  /** How many seats have their command for the current tick. A tick that failed is tried again. */
  private int recorded;

  ConnectedClients(
      App app,
      Plan plan,
      Replicator replicator,
      ServerBuilder options,
      Transport transport,
      LongSupplier clock) {
    this.app = app;
    this.plan = plan;
    this.replicator = replicator;
    inputContext = new InputContext(app, options.replication.prediction.plan);
    guard = new CommandGuard(app, HostKind.REPLICATION, this::skipped);
    fingerprint = Handshake.describe(app);
    digest = plan.digest();
    bytesPerSecond = options.bytesPerSecond;

    inputs = new InputQueue[app.players()];

    taken = new Command(app.commandType());
    int most = app.players() + options.connection.maxSpectators;
    network =
        new HostConnections<>(
            HostKind.REPLICATION, options.connection, most, transport, clock, this);
    network.seats.beginRound(app.players());
    seatFile =
        options.journalFile == null
            ? null
            : new SeatFile(options.journalFile, app.tick(), app.players(), network.seats);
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
    replicator.release(client.viewer);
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

    leaving.set(player);
    if (seatFile != null && network.seats.holder(player).isEmpty()) {
      seatFile.leftForGood(player);
    }
  }

  @Override
  public void refused(int peer, String reason) {
    events.add(new ServerEvent.Refused(peer, reason));
  }

  /** What the snapshot of the latest tick tells a client about its inputs. */
  long receipt(RemoteClient client) {
    return client.inputs == null ? 0 : client.inputs.receipt();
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
