package dev.gatun.host.load;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.NetworkIdIndex;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.prediction.PredictedSystems;
import dev.gatun.replication.prediction.PredictionDigests;
import java.util.ArrayList;
import java.util.List;

/** Compares a client with its server, where one process has both. It allocates freely. */
public final class PredictionAudit {
  private record Guess(long networkId, Field field, long bits) {}

  private final long state;
  private final List<Guess> guesses = new ArrayList<>();

  /**
   * Notes what a client predicts for its present state, to be compared when the server is there.
   */
  public PredictionAudit(ReplicationClient client) {
    state = Math.max(client.tick(), client.snapshotTick());
    WorldView world = client.predicted();
    List<Component<?>> written = client.loop().game.written();
    world.forEach(
        PredictedSystems.TAGGED,
        entity ->
            written.stream()
                .filter(component -> world.has(entity, component))
                .flatMap(component -> component.fields().stream())
                .map(
                    field ->
                        new Guess(
                            world.networkId(entity),
                            field,
                            PredictionDigests.value(world, entity, field)))
                .forEach(guesses::add));
  }

  /** The state that the prediction is of. */
  public long state() {
    return state;
  }

  /** Where the prediction is not the server's state of that number, a sentence each. */
  public List<String> mispredictions(WorldView server) {

    List<String> found = new ArrayList<>();
    for (Guess guess : guesses) {
      long entity = NetworkIdIndex.search(server, guess.networkId);
      if (entity == Entity.NONE || !server.has(entity, (Component<?>) guess.field.owner())) {
        found.add("the server has no entity for a predicted " + guess.field);
      } else if (PredictionDigests.value(server, entity, guess.field) != guess.bits) {
        found.add("the predicted " + guess.field + " is not the server's");
      }
    }
    return found;
  }

  /** What is wrong with a client's newest snapshot, given the server's state of that number. */
  public static List<String> mismatches(
      ReplicationClient client, Replication replication, WorldView server) {
    ServerConnection connection = client.loop().connection;
    return new ViewAudit(replication, server).mismatches(connection.mirror(), connection.player());
  }
}
