package dev.gatun.replication;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.match.Refusal;
import dev.gatun.match.wire.Link;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.blend.PredictionPlan;
import dev.gatun.replication.input.InputQueue;
import dev.gatun.replication.input.Intake;
import dev.gatun.replication.link.Outlet;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.server.Replicator;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A server's connections: who may come in, what they send, and when they are dropped. */
final class Roster {
  /** A flood must not keep the tick from running. */
  private static final int ARRIVALS_PER_PEER = 64;

  /** The clients that have been let in. */
  final List<RemoteClient> clients = new ArrayList<>();

  final Plan plan;
  final Packet out = new Packet();
  final ArrayDeque<ServerEvent> events = new ArrayDeque<>();

  /** The latest reading of the clock. */
  long nowNanos;

  private final App app;
  private final ServerBuilder.Choices choices;
  private final Transport transport;
  private final LongSupplier clock;
  private final Seats seats;
  private final Replicator replicator;
  private final Intake intake;
  private final byte[] fingerprint;
  private final long digest;
  private final Packet in = new Packet();
  private final long[] refusals = new long[Refusal.values().length];
  private final Consumer<Refusal> refuse = this::refuse;

  // By peer. A peer has a link from the moment that it connects, and a client once it is welcome.
  private final @Nullable Link[] links = new Link[Transport.MAX_PEERS];
  private final @Nullable RemoteClient[] byPeer = new RemoteClient[Transport.MAX_PEERS];
  private int peersEnd;
  private int spectators;

  Roster(
      App app,
      Plan plan,
      PredictionPlan prediction,
      ServerBuilder.Choices choices,
      Transport transport,
      LongSupplier clock,
      Seats seats,
      Replicator replicator) {
    this.app = app;
    this.plan = plan;
    this.choices = choices;
    this.transport = transport;
    this.clock = clock;
    this.seats = seats;
    this.replicator = replicator;
    intake = new Intake(app, prediction, this::visibleHandle);
    fingerprint = Fingerprint.of(app).bytes();
    if (fingerprint.length > Protocol.FINGERPRINT_BYTES) {
      throw new IllegalArgumentException(
          "The game's schema and assets take "
              + fingerprint.length
              + " bytes to describe, and a handshake carries "
              + Protocol.FINGERPRINT_BYTES
              + ". Join some assets.");
    }
    digest = plan.digest();
    nowNanos = clock.getAsLong();
  }

  private long visibleHandle(int player, long networkId) {
    RemoteClient client = seats.holder(player);
    return client == null ? Entity.NONE : replicator.visibleHandle(client.viewer, networkId);
  }

  /** Takes in what has arrived, and drops the peers that have been silent too long. */
  void receive() {
    nowNanos += Math.max(0, clock.getAsLong() - nowNanos);
    for (int taken = 0; taken < ARRIVALS_PER_PEER * (peersEnd + 16); taken++) {
      Transport.Arrival arrival = in.receive(transport);
      if (arrival == Transport.Arrival.NOTHING) {
        break;
      }
      receive(arrival, transport.sender());
    }
    for (int peer = 0; peer < peersEnd; peer++) {
      Link link = links[peer];
      if (link != null) {
        checkTime(link, byPeer[peer]);
      }
    }
  }

  private void checkTime(Link link, @Nullable RemoteClient client) {
    if (client != null && client.admitted) {
      if (link.silenceNanos(nowNanos) > choices.timeoutNanos()) {
        dismiss(
            link.peer(),
            "the client has been silent for " + link.silenceNanos(nowNanos) / 1_000_000 + " ms");
      }
    } else if (link.ageNanos(nowNanos)
        > (client == null ? choices.timeoutNanos() : choices.patienceNanos())) {
      dismiss(link.peer(), "the client took too long over its handshake");
    } else {
      // Hands on a welcome that the transport had no room for.
      var _ = link.isPulseDue(0, nowNanos);
    }
  }

  private void receive(Transport.Arrival arrival, int peer) {
    Link link = links[peer];
    if (arrival == Transport.Arrival.CONNECTED) {
      forget(peer, "the client connected again");
      links[peer] = new Link(transport, peer, nowNanos);
      peersEnd = Math.max(peersEnd, peer + 1);
    } else if (arrival == Transport.Arrival.DISCONNECTED) {
      forget(peer, Protocol.printable(in.rest()));
    } else if (link != null) {
      boolean isMessage = arrival == Transport.Arrival.MESSAGE;
      if (!link.admit(in, isMessage, nowNanos)) {
        refuse(Refusal.FLOOD);
        if (isMessage) {
          dismiss(peer, "the client sends too many messages");
        }
        return;
      }
      try {
        if (isMessage) {
          readMessage(link, byPeer[peer], in.kind());
        } else {
          readPulse(byPeer[peer]);
        }
      } catch (Malformed malformed) {
        refuse(Refusal.MALFORMED);
        if (isMessage) {
          dismiss(peer, "the client broke the protocol: " + malformed.getMessage());
        }
      }
    }
  }

  private void readPulse(@Nullable RemoteClient client) {
    if (client == null || in.kind() != PacketKind.PULSE) {
      throw new Malformed("a datagram out of turn");
    }
    if (!client.link.readPulse(in, nowNanos)) {
      refuse(Refusal.DUPLICATE);
      return;
    }
    client.outlet.acknowledge(in);
    if (in.hasMore()) {
      readInput(client);
    }
  }

  private void readInput(RemoteClient client) {
    if (client.inputs == null) {
      refuse(Refusal.WRONG_PLAYER);
    } else if (client.admitted) {
      client.inputs.read(in, app.tick());
    }
  }

  private void readMessage(Link link, @Nullable RemoteClient client, PacketKind kind) {
    if (kind == PacketKind.DISMISS) {
      forget(link.peer(), Protocol.readDismissal(in));
      transport.disconnect(link.peer());
    } else if (kind == PacketKind.HELLO && client == null) {
      greet(link);
    } else if (kind == PacketKind.ACCEPT
        && client != null
        && !client.admitted
        && in.getLong() == digest) {
      in.end();
      client.admitted = true;
      clients.add(client);
      events.add(new ServerEvent.Joined(client));
    } else if (kind == PacketKind.COMMANDS && client != null && client.admitted) {
      readInput(client);
    } else {
      throw new Malformed(kind + " out of turn");
    }
  }

  private void greet(Link link) {
    int protocol = in.upTo(Integer.MAX_VALUE);
    if (protocol != Protocol.VERSION) {
      turnAway(
          link,
          Refusal.MISMATCH,
          "the server speaks protocol "
              + Protocol.VERSION
              + " and the client "
              + protocol
              + ": join as a replicated client, with one version of Gatun");
      return;
    }
    byte[] token = choices.token().getBytes(StandardCharsets.UTF_8);
    boolean knowsToken =
        MessageDigest.isEqual(in.bytes(Protocol.TOKEN_BYTES), token) || token.length == 0;
    String name = Protocol.printable(in.text(Protocol.NAME_BYTES));
    int wanted = in.upTo(NetworkId.MAX_PLAYERS + 1) + Protocol.SPECTATOR;
    in.end();
    int player = wanted == Protocol.ANY_PLAYER ? seats.anyFree() : wanted;
    if (!knowsToken) {
      turnAway(link, Refusal.WRONG_TOKEN, "the join token is wrong");
    } else if (player == Protocol.SPECTATOR && spectators == choices.maxSpectators()) {
      turnAway(
          link,
          Refusal.FULL,
          "the server takes " + choices.maxSpectators() + " spectators, and no more");
    } else if (player == -1) {
      turnAway(link, Refusal.FULL, "all " + app.players() + " seats are taken");
    } else if (player >= app.players()) {
      turnAway(link, Refusal.FULL, "there is no player " + player + " among " + app.players());
    } else if (player >= 0 && seats.holder(player) != null) {
      turnAway(link, Refusal.FULL, "player " + player + " is taken");
    } else {
      welcome(link, name, player);
    }
  }

  private void welcome(Link link, String name, int player) {
    RemoteClient client =
        new RemoteClient(
            this,
            link,
            name,
            player,
            new Outlet(link, app.ticksPerSecond(), choices.bytesPerSecond()),
            player < 0 ? null : new InputQueue(intake, player, refuse));
    byPeer[link.peer()] = client;
    if (player < 0) {
      spectators++;
    } else {
      seats.seat(client);
    }
    link.send(
        out.begin(PacketKind.WELCOME)
            .put(Math.max(0, player + 1))
            .putLong(digest)
            .put(fingerprint, 0, fingerprint.length));
  }

  private void turnAway(Link link, Refusal refusal, String reason) {
    refuse(refusal);
    dismiss(link.peer(), reason);
  }

  void kick(RemoteClient client, String reason) {
    if (client.equals(byPeer[client.peer()])) {
      dismiss(client.peer(), reason);
    }
  }

  void dismissAll(String reason) {
    for (int peer = 0; peer < peersEnd; peer++) {
      if (links[peer] != null) {
        dismiss(peer, reason);
      }
    }
  }

  private void dismiss(int peer, String reason) {
    transport.sendMessage(peer, Protocol.dismissal(out, reason).written());
    transport.disconnect(peer);
    forget(peer, reason);
  }

  private void forget(int peer, String reason) {
    RemoteClient client = byPeer[peer];
    if (client != null && client.admitted) {
      clients.remove(client);
      replicator.release(client.viewer);
      events.add(new ServerEvent.Dropped(client, reason));
    } else if (links[peer] != null) {
      events.add(new ServerEvent.Refused(peer, reason));
    }
    if (client != null && client.player() < 0) {
      spectators--;
    } else if (client != null) {
      seats.vacate(client.player(), client.admitted);
    }
    links[peer] = null;
    byPeer[peer] = null;
  }

  @SuppressWarnings("EnumOrdinal") // Only an index, and an EnumMap would box.
  private void refuse(Refusal reason) {
    refusals[reason.ordinal()]++;
  }

  @SuppressWarnings("EnumOrdinal")
  long refused(Refusal reason) {
    return refusals[reason.ordinal()];
  }
}
