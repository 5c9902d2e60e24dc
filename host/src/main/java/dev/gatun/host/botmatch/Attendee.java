package dev.gatun.host.botmatch;

import dev.gatun.host.network.BotClient;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.replication.prediction.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One player of a {@link ReplicaMatch}, through any number of connections. */
final class Attendee {
  final int player;
  final List<String> mismatches = new ArrayList<>();
  @Nullable BotClient guest;
  int peer;
  int connections;
  long audits;
  long auditedTick = -1;

  /** A prediction that waits for the server to get as far. */
  @Nullable Inspection promise;

  /** What was wrong with the last one, which is nothing once this player has settled. */
  List<String> unsettled = List.of("its prediction was never compared");

  private long earlierCorrections;
  private long earlierLateInputs;

  Attendee(int player) {
    this.player = player;
  }

  /** The client, if it has begun to play. */
  Optional<ReplicationClient> playing() {
    return Optional.ofNullable(guest).map(BotClient::client).filter(ReplicationClient::hasPicture);
  }

  long snapshotTick() {
    return playing().map(ReplicationClient::snapshotTick).orElse(0L);
  }

  long corrections() {
    return earlierCorrections + playing().map(each -> each.figures().corrections()).orElse(0L);
  }

  long lateInputs() {
    return earlierLateInputs + playing().map(each -> each.figures().lateInputs()).orElse(0L);
  }

  void hangUp() {
    earlierCorrections = corrections();
    earlierLateInputs = lateInputs();
    if (guest != null) {
      guest.close();
    }
    guest = null;
    promise = null;
  }
}
