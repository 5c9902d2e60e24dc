package dev.gatun.host.soak;

import dev.gatun.host.network.BotClient;
import dev.gatun.host.server.HostedMatch;
import dev.gatun.host.server.ReplicatedMatch;
import dev.gatun.replication.ClientBuilder;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerBuilder;
import dev.gatun.replication.prediction.Inspection;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A replicated match. A guest is right if it holds just what the replay's state lets it see. */
public record ReplicatedContest(
    int players, Supplier<AppBuilder> games, Replication replication, Optional<Bot.Provider> bots)
    implements Contest {
  @Override
  public String mode() {
    return "replicated";
  }

  @Override
  public HostedMatch host(HostedMatch.Opening opening, long seed, String token) {
    ServerBuilder server =
        ReplicationServer.builder(games.get().seed(seed), replication)
            .token(token)
            .timeout(FaultyClient.TIMEOUT)
            .maxSpectators(FaultyClient.MAX_DIALS);
    return new ReplicatedMatch(opening, server, bots, 1, Long.MAX_VALUE);
  }

  @Override
  public Client join(
      Transport transport, String token, OptionalInt seat, Consumer<String> onDesync) {
    ClientBuilder builder =
        ReplicationClient.builderFor(_ -> games.get(), _ -> replication)
            .token(token)
            .timeout(FaultyClient.TIMEOUT);
    seat.ifPresentOrElse(builder::playAs, builder::spectate);
    return new Replica(
        new BotClient(builder.join(transport, System::nanoTime), _ -> bots), replication);
  }

  private record Replica(BotClient guest, Replication replication) implements Client {
    @Override
    public void frame(long elapsedNanos) {
      guest.frame();
    }

    @Override
    public boolean isPlaying() {
      return guest.client().hasPicture() && !isOver();
    }

    @Override
    public boolean isOver() {
      return guest.client().state() == ReplicationClient.State.CLOSED;
    }

    @Override
    public long confirmedTick() {
      return guest.client().hasPicture() ? guest.client().snapshotTick() : -1;
    }

    @Override
    public long rollbacks() {
      return guest.client().hasPicture() ? guest.client().figures().corrections() : 0;
    }

    @Override
    public Optional<String> differenceFrom(Simulation truth) {
      return Inspection.mismatches(guest.client(), replication, truth.view()).stream().findFirst();
    }

    @Override
    public void close() {
      guest.close();
    }
  }
}
