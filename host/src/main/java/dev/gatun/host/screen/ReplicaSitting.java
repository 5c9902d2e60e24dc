package dev.gatun.host.screen;

import dev.gatun.frame.SimulationSettings;
import dev.gatun.host.cli.StopSignal;
import dev.gatun.host.network.BotClient;
import dev.gatun.replication.ClientFigures;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.rollback.Simulation;
import java.util.List;
import java.util.Locale;

/** A seat at a replicating server, as the player and the editor see it. */
public record ReplicaSitting(BotClient guest, boolean botPlays, StopSignal interruption)
    implements ShownGame {
  @Override
  public Simulation simulation() {
    return guest.client();
  }

  @Override
  public int player() {
    return guest.client().player() < 0 ? SimulationSettings.SPECTATOR : guest.client().player();
  }

  @Override
  public List<String> status() {
    ReplicationClient client = guest.client();
    ClientFigures figures = client.figures();
    return List.of(
        String.format(
            Locale.ROOT,
            "network  %d ms, %.0f%% lost; others %.0f ms behind you",
            figures.link().roundTrip().toMillis(),
            100 * figures.link().loss(),
            1e3 * ((double) client.tick() - client.remoteTick()) / ticksPerSecond()),
        figures.corrections() + " corrections, " + figures.lateInputs() + " late inputs");
  }

  @Override
  public WorkDone work() {
    ClientFigures figures = guest.client().figures();
    long ticks = player() < 0 ? figures.snapshots() : figures.predictedTicks();
    return new WorkDone(ticks, figures.reruns(), figures.workNanos(), 0, 0);
  }

  @Override
  public int ticksPerSecond() {
    return guest.client().settings().ticksPerSecond();
  }

  @Override
  public boolean beforeTicks(long elapsedNanos) {
    if (botPlays) {
      guest.play();
    }
    return !botPlays;
  }

  @Override
  public boolean canPause() {
    return false;
  }

  @Override
  public boolean isOver() {
    return guest.client().state() == ReplicationClient.State.CLOSED || interruption.hasCome();
  }

  @Override
  public void close() {
    guest.close();
  }
}
