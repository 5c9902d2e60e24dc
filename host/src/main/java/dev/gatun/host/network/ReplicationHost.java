package dev.gatun.host.network;

import dev.gatun.ecs.Tick;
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
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The server of a replicated game. It alone has the whole world, and sends each guest its part. */
public final class ReplicationHost implements ServedGame {
  private final ServeConfig config;
  private final ReplicationServer server;
  private final FixedClock clock;
  private @Nullable Bots hostBot;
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
            .onEvent(this::hear);
    Optional.ofNullable(config.timeout).ifPresent(builder::timeout);
    Optional.ofNullable(config.journal).ifPresent(builder::journal);
    server = builder.host(transport, config.nanoTime);
    int rate = server.settings().ticksPerSecond();
    clock = new FixedClock(rate, Math.max(FixedClock.DEFAULT_MAX_STEPS, rate / 30));
    // A journal may have brought another seed.
    long seed = server.settings().seed();
    hostBot =
        new Bots(config.catalog.bots(game), seed, IntStream.of(Tick.HOST), server, server::tick);
    lastTick = config.lastTick;
  }

  private void hear(ServerEvent event) {
    Consumer<PeerEvent> listener = config.onEvent;
    switch (event) {
      case ServerEvent.Joined(RemoteClient client) -> listener.accept(PeerEvent.joined(client));
      case ServerEvent.Dropped(RemoteClient client, String reason) ->
          listener.accept(PeerEvent.dropped(client, reason));
      case ServerEvent.Refused(int peer, String reason) ->
          listener.accept(PeerEvent.refused(peer, reason));
      case ServerEvent.CommandsSkipped skipped ->
          listener.accept(PeerEvent.skipped(skipped.cause()));
      default -> {}
    }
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
  public boolean isSeatTaken(int player) {
    return server.clients().stream().anyMatch(client -> client.player() == player);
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
