package dev.gatun.host.botmatch;

import dev.gatun.host.load.PredictionAudit;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.rollback.Simulation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link ReplicationCheck} has found of one player, through any number of connections. */
final class AuditedPlayer {
  private static final int AUDITS_PER_SECOND = 4;

  final List<String> mismatches = new ArrayList<>();
  long audits;

  /** What was wrong with its last prediction, which is nothing once this player has settled. */
  List<String> mispredictions = List.of("its prediction was never compared");

  private long auditedTick = -1;

  /** A prediction that waits for the server to get as far. */
  private @Nullable PredictionAudit prediction;

  /** Compares the client's newest snapshot with the server's state of that tick, now and then. */
  void audit(ReplicationClient client, Replication replication, Simulation server) {
    long state = client.snapshotTick();
    int interval = Math.max(1, server.settings().ticksPerSecond() / AUDITS_PER_SECOND);
    if (state >= auditedTick + interval && state >= server.history().oldestTick()) {
      auditedTick = state;
      audits++;
      PredictionAudit.mismatches(client, replication, server.history().at(state))
          .forEach(line -> mismatches.add("in state " + state + ", " + line));
    }
  }

  /** Notes what the client predicts, and compares that once the server has reached the tick. */
  void checkPrediction(ReplicationClient client, Simulation server) {
    if (prediction == null || prediction.state() < server.history().oldestTick()) {
      prediction = new PredictionAudit(client);
    } else if (prediction.state() <= server.tick()) {
      mispredictions = prediction.mispredictions(server.history().at(prediction.state()));
      prediction = null;
    }
  }
}
