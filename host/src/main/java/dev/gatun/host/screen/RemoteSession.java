package dev.gatun.host.screen;

import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.CorrectingServer;
import dev.gatun.rollback.Loopback;
import dev.gatun.rollback.PredictingClient;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A predicting client, whose bots play on a server in this process, behind a simulated delay. So
 * its rollbacks are real ones.
 */
public final class RemoteSession implements ShownGame {
  private static final int USUAL_LATENCY_TICKS = 4;

  /** The client's history also covers what a slow frame runs before the server gets its turn. */
  private static final int SPARE_TICKS = 40;

  private final Seats seats;
  private final Loopback link;
  private final App app;
  private final PredictingClient client;
  private final CorrectingServer server;
  private final long tickNanos;

  /** With no round trip given, it is a few ticks. */
  public RemoteSession(AppBuilder builder, Seats seats, @Nullable Duration roundTrip) {
    this.seats = seats;
    App serverApp = builder.historyTicks(2).build();
    tickNanos = 1_000_000_000L / serverApp.ticksPerSecond();
    link =
        new Loopback(
            roundTrip == null ? Duration.ofNanos(USUAL_LATENCY_TICKS * tickNanos) : roundTrip);
    long latencyTicks = roundTrip == null ? USUAL_LATENCY_TICKS : roundTrip.toNanos() / tickNanos;
    app =
        builder
            .historyTicks((int) latencyTicks + SPARE_TICKS + serverApp.ticksPerSecond() / 8)
            .build();
    client = new PredictingClient(app, link.client(), 0);
    server = new CorrectingServer(serverApp, link.server(), 0);
    client.input(0).join();
    for (int player = 1; player < app.players(); player++) {
      server.input(player).join();
    }
    client.addListener(
        new TickListener() {
          @Override
          public void settled(long state) {
            // A stand-in decides at every new state, however many ticks a frame runs.
            if (state == client.tick()) {
              seats.standIn(client);
            }
          }
        });
  }

  @Override
  public Simulation simulation() {
    return client;
  }

  @Override
  public WorkDone work() {
    return WorkDone.of(app.statistics());
  }

  @Override
  public int ticksPerSecond() {
    return app.ticksPerSecond();
  }

  @Override
  public boolean beforeTicks(long elapsedNanos) {
    // A tick at a time, so that a long frame does not add its length to the round trip twice.
    for (long left = Math.min(elapsedNanos, app.historyTicks() * tickNanos);
        left > 0;
        left -= tickNanos) {
      link.advanceNanos(Math.min(left, tickNanos));
      while (server.isReady()) {
        seats.playOthers(server);
        server.step();
      }
    }
    return !seats.standIn(client);
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
