package dev.gatun.host.network;

import dev.gatun.match.Refusal;
import dev.gatun.replication.RemoteClient;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerBuilder;
import dev.gatun.replication.ServerEvent;
import dev.gatun.rollback.FixedClock;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The server of a replicated game. It alone has the whole world, and sends each guest its part. */
public final class ReplicationHost implements ServedGame {
  private final ServeConfig config;
  private final ReplicationServer server;
  private final FixedClock clock;
  private @Nullable BotTurns hostBot;
  private long lastTick;
  private boolean started;

  ReplicationHost(ServeConfig config, Transport transport) {
    this.config = config;
    String game = config.game.name;
    ServerBuilder builder =
        ReplicationServer.builder(
                config.games.apply(game).seed(config.seed), config.catalog.replication(game))
            .token(config.token)
            .maxSpectators(config.maxSpectators)
            .keepSeats(config.keepSeats)
            .onEvent(this::hear);
    Optional.ofNullable(config.timeout).ifPresent(builder::timeout);
    Optional.ofNullable(config.journal).ifPresent(builder::journal);
    server = builder.host(transport, config.nanoTime);
    int rate = server.settings().ticksPerSecond();
    clock = new FixedClock(rate, Math.max(FixedClock.DEFAULT_MAX_STEPS, rate / 30));

    lastTick = config.lastTick;
  }

  private void hear(ServerEvent event) {
    PeerEvent news =
        switch (event) {
          case ServerEvent.Joined(RemoteClient client) -> PeerEvent.joined(client);
          case ServerEvent.Dropped(RemoteClient client, String why) ->
              PeerEvent.dropped(client, why);
          case ServerEvent.Refused(int peer, String why) -> PeerEvent.refused(peer, why);
          case ServerEvent.CommandsSkipped skipped -> PeerEvent.skipped(skipped.cause());
          case ServerEvent.Warning warning ->
              new PeerEvent(PeerEvent.Type.OTHER, warning.message());
          default -> null;
        };
    Optional.ofNullable(news).ifPresent(config.onEvent);
  }

  @Override
  public void frame(long elapsedNanos) {
    int due = started ? clock.advanceNanos(elapsedNanos) : 0;
    if (due == 0) {
      server.poll();
    }
    for (; due > 0 && server.tick() < lastTick; due--) {
      if (hostBot != null) {
        hostBot.play();
      }
      server.step();
    }
    if (!started
        && server.clients().stream().filter(client -> client.player() >= 0).count()
            >= config.startWith) {
      started = true;
      // A journal may have brought another seed.
      hostBot = config.bots(server, server::tick, server.settings().seed(), List.of());
      config.announceStart(server);
    }
  }

  /** Goes on past the last tick, with no more orders from the host's bot. */
  public void runOn() {
    hostBot = null;
    lastTick = Long.MAX_VALUE;
  }

  @Override
  public @Nullable Simulation simulation() {
    return started ? server : null;
  }

  @Override
  public List<Integer> players() {
    return List.of();
  }

  @Override
  public long rollbacks() {
    return 0;
  }

  @Override
  public boolean isOver() {
    return started && server.tick() >= lastTick;
  }

  @Override
  public Optional<String> failure() {
    return Optional.empty();
  }

  @Override
  public long refused(Refusal reason) {
    return server.refused(reason);
  }

  /** Every tick is confirmed as it runs, so there is nothing to wait for. */
  @Override
  public void end() {
    lastTick = server.tick();
  }

  @Override
  public void close() {
    server.close();
  }
}
