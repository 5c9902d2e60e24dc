package dev.gatun.host.network;

import dev.gatun.ecs.input.Command;
import dev.gatun.host.cli.Report;
import dev.gatun.host.load.PredictionAudit;
import dev.gatun.match.LinkFigures;
import dev.gatun.replication.ClientBuilder;
import dev.gatun.replication.ClientFigures;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A client of a replicated game. It holds only what it may see, so it has no hash to compare. */
public final class ReplicationGuest implements JoinedGame {
  public final ReplicationClient client;

  private final PeerConfig config;
  private @Nullable BotTurns bot;
  private @Nullable Command atRest;

  ReplicationGuest(PeerConfig config, Transport transport) {
    this.config = config;
    ClientBuilder builder =
        ReplicationClient.builderFor(config.games, config.catalog::replication)
            .token(config.token)
            .name(config.name)
            .seatKey(config.seatKey);
    Optional.ofNullable(config.timeout).ifPresent(builder::timeout);
    if (config.seats != null) {
      IntStream.of(config.seats).findFirst().ifPresentOrElse(builder::playAs, builder::spectate);
    }
    client = builder.join(transport, config.nanoTime);
  }

  /** The client keeps the server's time. Each of its ticks gets the bot's input. */
  @Override
  public void frame(long elapsedNanos) {
    do {
      playBots();
    } while (client.step());
  }

  @Override
  public boolean playBots() {
    if (bot == null && client.hasPicture()) {
      bot = config.bots(client, client::tick, config.seed, players());
      config.announceStart(client);
    }
    if (atRest != null) {
      client.input(client.player()).add(atRest);
      return true;
    }
    return bot != null && bot.play();
  }

  /** Takes the bot's hands off the controls, so that the prediction can come true. */
  public void letGo() {
    atRest = new Command(client.settings().commandType());
  }

  @Override
  public @Nullable Simulation simulation() {
    return client.hasPicture() ? client : null;
  }

  @Override
  public List<Integer> players() {
    return client.hasPicture() && client.player() >= 0 ? List.of(client.player()) : List.of();
  }

  @Override
  public long confirmedTick() {
    return client.hasPicture() ? client.snapshotTick() : -1;
  }

  @Override
  public long rollbacks() {
    return client.hasPicture() ? client.figures().corrections() : 0;
  }

  @Override
  public void addFigures(Simulation simulation, Report report) {
    report.put("entities", simulation.view().count());
    report.put("snapshots", client.figures().snapshots());
    report.put("corrections", rollbacks());
    report.put("lateInputs", client.figures().lateInputs());
    report.line(
        "Confirmed state %d, with {snapshots} snapshots, {corrections} corrections and {lateInputs} late inputs.",
        confirmedTick());
  }

  @Override
  public boolean isPlaying() {
    return client.state() == ReplicationClient.State.PLAYING;
  }

  @Override
  public boolean isOver() {
    return client.state() == ReplicationClient.State.CLOSED;
  }

  @Override
  public Optional<String> failure() {
    return client.failure();
  }

  @Override
  public Optional<LinkFigures> link() {
    return client.hasPicture() ? Optional.of(client.figures().link()) : Optional.empty();
  }

  @Override
  public List<String> status() {
    double behind = (double) client.tick() - client.remoteTick();
    long millis = Math.round(1e3 * behind / client.settings().ticksPerSecond());
    return List.of(
        "network" + describeLink() + "; others " + millis + " ms behind you",
        rollbacks() + " corrections, " + client.figures().lateInputs() + " late inputs");
  }

  @Override
  public WorkDone work() {
    ClientFigures figures = client.figures();
    long ticks = client.player() < 0 ? figures.snapshots() : figures.predictedTicks();
    return new WorkDone(ticks, figures.reruns(), figures.workNanos(), 0, 0);
  }

  @Override
  public Optional<String> differenceFrom(Simulation truth) {
    Replication replication = config.catalog.replication(truth.settings().game());
    return PredictionAudit.mismatches(client, replication, truth.view()).stream().findFirst();
  }

  @Override
  public void close() {
    client.close();
  }
}
