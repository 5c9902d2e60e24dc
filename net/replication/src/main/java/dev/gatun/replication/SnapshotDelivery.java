package dev.gatun.replication;

import dev.gatun.match.CloseCode;
import dev.gatun.replication.server.Viewer;
import dev.gatun.replication.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Has each tick's snapshots written within their clients' budgets, and sends them. */
final class SnapshotDelivery {
  /**
   * The most that waits for a client that takes no snapshots. It holds fewer events than one may.
   */
  private static final int MAX_EVENT_BYTES = Protocol.MAX_SNAPSHOT_BYTES / 2;

  long snapshots;
  long bytes;
  long skipped;

  private final ConnectedClients clients;
  private final List<RemoteClient> recipients = new ArrayList<>();
  private final List<Viewer> viewers = new ArrayList<>();

  /** The clients whose streams cannot go on. They are dismissed once all have been served. */
  private final List<Runnable> dismissals = new ArrayList<>();

  private final IntConsumer send = this::send;
  private @Nullable RuntimeException transportFailure;
  private long tick;
  private long safeTick;

  SnapshotDelivery(ConnectedClients clients) {
    this.clients = clients;
  }

  /** Follows the encoding of a state. No state after {@code safeTick} may leave yet. */
  void deliver(long tick, long safeTick) {
    this.tick = tick;
    this.safeTick = safeTick;
    for (int i = 0; i < clients.playing.size(); i++) {
      RemoteClient client = clients.playing.get(i);
      client.viewer.canReceive = client.snapshots.beginTick(tick);
      client.viewer.credit = client.snapshots.credit();
      client.viewer.receipt = client.inputs == null ? 0 : client.inputs.receipt();
      recipients.add(client);
    }
    serveRecipients();
  }

  /** Gives each client for which events wait the latest state, whatever its budget. */
  void deliverLast() {
    safeTick = tick;
    for (RemoteClient client : clients.playing) {
      if (client.viewer.waitingEventBytes() > 0) {
        client.viewer.canReceive = true;
        client.viewer.credit = Math.max(1, client.viewer.credit);
        recipients.add(client);
      }
    }
    if (!recipients.isEmpty()) {
      clients.replicator.forgetChanges();
      serveRecipients();
    }
  }

  private void serveRecipients() {
    for (int i = 0; i < recipients.size(); i++) {
      viewers.add(recipients.get(i).viewer);
    }
    try {
      clients.replicator.writeSnapshots(viewers, send);
    } finally {
      recipients.clear();
      viewers.clear();
    }
    while (!dismissals.isEmpty()) {
      dismissals.removeLast().run();
    }
    RuntimeException failure = transportFailure;
    transportFailure = null;
    if (failure != null) {
      throw failure;
    }
  }

  private void send(int index) {
    RemoteClient client = recipients.get(index);
    long size = client.viewer.snapshot.size();
    if (size > Protocol.MAX_SNAPSHOT_BYTES) {
      dismiss(
          client,
          CloseCode.HOST_FAILED,
          "the client's own entities and events take %d bytes, and a snapshot holds %d: send it fewer"
              .formatted(size, Protocol.MAX_SNAPSHOT_BYTES));
    } else if (client.viewer.waitingEventBytes() > MAX_EVENT_BYTES) {
      dismiss(
          client,
          CloseCode.TOO_SLOW,
          "over "
              + MAX_EVENT_BYTES
              + " bytes of events wait for the client: its link or its budget is too slow");
    } else {
      try {
        send(client, size);
      } catch (RuntimeException failure) {
        // The others are still served, since each snapshot builds on the one before.
        transportFailure = failure;
        dismiss(client, CloseCode.HOST_FAILED, "the server's transport failed");
      }
    }
  }

  private void send(RemoteClient client, long size) {
    if (size > 0) {
      client.snapshots.add(client.viewer.snapshot, tick, safeTick, clients.network.out);
      bytes += size;
    }
    if (!client.viewer.isCurrent) {
      skipped++;
    } else {
      snapshots++;
      if (client.inputs != null) {
        client.inputs.noteSnapshotSent();
      }
    }
    client.snapshots.flush(safeTick, clients.network.out, clients.network.now);
  }

  private void dismiss(RemoteClient client, CloseCode code, String reason) {
    dismissals.add(() -> clients.network.dismiss(client.peer(), code, false, reason));
  }
}
