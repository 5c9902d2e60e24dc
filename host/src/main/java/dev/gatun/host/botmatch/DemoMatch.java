package dev.gatun.host.botmatch;

import dev.gatun.ecs.Tick;
import dev.gatun.host.profile.AllocationMeter;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.CorrectingServer;
import dev.gatun.rollback.Loopback;
import dev.gatun.rollback.PredictingClient;
import dev.gatun.rollback.Statistics;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Three worlds on simulated time: a predicting client as player 0, a server with all other players,
 * and a baseline that runs the server's commands straight through.
 */
final class DemoMatch implements AutoCloseable {
  /** Past this the client waits for the server, instead of keeping ever more history. */
  private static final int MAX_HISTORY_TICKS = 128;

  private final List<Bot> bots;
  private final Bot host;
  private final Loopback link;
  private final App baseline;
  private final App clientApp;
  private final App serverApp;
  private final PredictingClient client;
  private final CorrectingServer server;
  private final long tickNanos;
  private long lastPlayedTick = -1;

  DemoMatch(AppBuilder builder, List<Bot> bots, Bot host, Duration roundTrip) {
    this.host = host;
    this.bots = bots;
    link = new Loopback(roundTrip);
    baseline = builder.historyTicks(2).build();
    serverApp = builder.build();
    tickNanos = Math.ceilDiv(1_000_000_000L, baseline.ticksPerSecond());
    clientApp =
        builder
            .historyTicks(Math.clamp(roundTrip.toNanos() / tickNanos + 4, 16, MAX_HISTORY_TICKS))
            .stopwatch(System::nanoTime)
            .build();
    client = new PredictingClient(clientApp, link.client(), 0);
    server = new CorrectingServer(serverApp, link.server(), 0);
    client.input(0).join();
    for (int player = 1; player < bots.size(); player++) {
      server.input(player).join();
    }
  }

  /** Plays until the client has confirmed state {@code ticks}. The second half counts as warm. */
  DemoReport play(long ticks, LongConsumer progress) {
    int entities = client.view().count();
    AllocationMeter meter = new AllocationMeter();
    while (client.tick() < ticks / 2) {
      frame(ticks, progress);
    }
    Statistics cold = clientApp.statistics();
    while (client.confirmedTick() < ticks) {
      meter.start();
      frame(ticks, progress);
      meter.stop();
    }
    return new DemoReport(
        entities,
        ticks,
        cold,
        clientApp.statistics(),
        serverApp.statistics(),
        clientApp.memoryUse(),
        client.hash(),
        server.hash(),
        baseline.hash(),
        clientApp.hasVectorKernels(),
        meter.bytesPerTick(),
        meter.allocatingTicks(),
        meter.totalBytes());
  }

  private void frame(long ticks, LongConsumer progress) {
    client.poll();
    if (client.tick() < ticks) {
      if (client.tick() > lastPlayedTick) {
        lastPlayedTick = client.tick();
        bots.getFirst().play(client.view(), client.tick(), client.input(0));
      }
      client.step();
    }
    link.advanceNanos(tickNanos);
    while (server.isReady()) {
      for (int player = 1; player < bots.size(); player++) {
        bots.get(player).play(server.view(), server.tick(), server.input(player));
      }
      host.play(server.view(), server.tick(), server.input(Tick.HOST));
      server.step();
      for (int player = Tick.HOST; player < bots.size(); player++) {
        baseline.record(player, serverApp.command(player, baseline.tick()));
      }
      baseline.step();
    }
    progress.accept(client.confirmedTick());
  }

  @Override
  public void close() {
    client.close();
    server.close();
    baseline.close();
  }
}
