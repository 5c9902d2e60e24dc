package dev.gatun.host.network;

import dev.gatun.ecs.input.Command;
import dev.gatun.host.cli.Report;
import dev.gatun.host.load.PredictionAudit;
import dev.gatun.match.CloseCode;
import dev.gatun.match.LinkFigures;
import dev.gatun.replication.ClientBuilder;
import dev.gatun.replication.ClientFigures;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A client of a replicated game. It holds only what it may see, so it has no hash to compare. */
public final class ReplicationGuest implements JoinedGame {
  private static final Set<CloseCode> LOST =
      Set.of(CloseCode.UNREACHABLE, CloseCode.TOO_SLOW, CloseCode.FLOOD);

  /** Another takes its place when this guest comes back after losing the server. */
  public ReplicationClient client;

  private final PeerConfig config;
  private final ClientBuilder builder;

  /** The client that is dialling in place of a lost one. */
  private @Nullable ReplicationClient successor;

  /** The lost one, which a window may draw for one more frame. */
  private @Nullable ReplicationClient predecessor;

  private @Nullable BotTurns bot;
  private @Nullable Command atRest;

  ReplicationGuest(PeerConfig config, Transport transport) {
    this.config = config;
    builder =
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
    comeBackIfLost();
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

  private void comeBackIfLost() {
    if (predecessor != null) {
      predecessor.close();
      predecessor = null;
    }
    Supplier<Transport> redial = config.redial;
    if (redial == null || !isLost()) {
      return;
    }
    if (successor == null) {
      config.onEvent.accept(
          new PeerEvent(PeerEvent.Type.OTHER, "dialling again: " + client.failure().orElseThrow()));
      successor = builder.join(redial.get(), config.nanoTime);
    }
    successor.step();
    if (successor.hasPicture()) {
      predecessor = client;
      client = successor;
      successor = null;
      bot = null;
    }
  }

  private boolean isLost() {
    return config.redial != null
        && client.hasPicture()
        && client.closeCode().filter(LOST::contains).isPresent();
  }

  /** Takes the bot's hands off the controls, so that the prediction can come true. */
  public void letGo() {
    atRest = client.player() < 0 ? null : new Command(client.settings().commandType());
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
    return successor != null
        ? successor.closeCode().isPresent()
        : client.closeCode().isPresent() && !isLost();
  }

  @Override
  public Optional<String> failure() {
    return (successor == null ? client : successor).failure();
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
        isLost()
            ? "network lost; dialling again"
            : "network" + describeLink() + "; others " + millis + " ms behind you",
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
    try (var _ = predecessor;
        var _ = successor) {
      client.close();
    }
  }
}
