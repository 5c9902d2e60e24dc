package dev.gatun.replication;

import dev.gatun.match.CloseCode;
import dev.gatun.replication.server.Viewer;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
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

  /** The clients whose streams cannot go on. They are dismissed once all have been served. */
  private final List<Runnable> dismissals = new ArrayList<>();

  private final IntFunction<Viewer> beginTick = this::beginTick;
  private final ObjIntConsumer<NativeBytes> send = this::send;
  private @Nullable RuntimeException transportFailure;
  private List<RemoteClient> recipients = List.of();
  private long tick;
  private long safeTick;

  SnapshotDelivery(ConnectedClients clients) {
    this.clients = clients;
  }

  /** Follows the encoding of a state. No state after {@code safeTick} may leave yet. */
  void deliver(long tick, long safeTick) {
    this.tick = tick;
    this.safeTick = safeTick;
    recipients = clients.playing;
    serveRecipients(beginTick);
  }

  /** Runs on any thread, so it touches only that client. */
  private Viewer beginTick(int index) {
    RemoteClient client = recipients.get(index);
    client.viewer.canReceive = client.snapshots.beginTick(tick);
    client.viewer.credit = client.snapshots.credit();
    client.viewer.receipt = client.inputs == null ? 0 : client.inputs.receipt();
    return client.viewer;
  }

  /** Gives each client for which events wait the latest state, whatever its budget. */
  void deliverLast() {
    safeTick = tick;
    recipients = new ArrayList<>();
    for (RemoteClient client : clients.playing) {
      if (client.viewer.waitingEventBytes() > 0) {
        client.viewer.canReceive = true;
        client.viewer.credit = Math.max(1, client.viewer.credit);
        recipients.add(client);
      }
    }
    if (!recipients.isEmpty()) {
      clients.replicator.forgetChanges();
      serveRecipients(index -> recipients.get(index).viewer);
    }
  }

  private void serveRecipients(IntFunction<Viewer> prepare) {
    clients.replicator.writeSnapshots(recipients.size(), prepare, send);
    while (!dismissals.isEmpty()) {
      dismissals.removeLast().run();
    }
    RuntimeException failure = transportFailure;
    transportFailure = null;
    if (failure != null) {
      throw failure;
    }
  }

  private void send(NativeBytes snapshot, int index) {
    RemoteClient client = recipients.get(index);
    long size = snapshot.size();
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
        send(client, snapshot);
      } catch (RuntimeException failure) {
        // The others are still served, since each snapshot builds on the one before.
        transportFailure = failure;
        dismiss(client, CloseCode.HOST_FAILED, "the server's transport failed");
      }
    }
  }

  private void send(RemoteClient client, NativeBytes snapshot) {
    if (snapshot.size() > 0) {
      client.snapshots.add(snapshot, tick, safeTick, clients.network.out);
      bytes += snapshot.size();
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
