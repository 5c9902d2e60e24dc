package dev.gatun.host.botmatch;

import dev.gatun.ecs.input.Command;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.host.network.ReplicationGuest;
import dev.gatun.host.network.ReplicationHost;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.rollback.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Plays a replicated game, and compares what the clients are sent with the server. After the last
 * tick the bots let go, and each client's prediction must come true.
 */
final class ReplicationCheck implements AutoCloseable {
  private static final int MAX_SETTLING_SECONDS = 30;
  private static final int MISMATCHES_SHOWN = 10;

  /** Longer than a snapshot of the slowest simulated link is under way. */
  private static final Duration HISTORY = Duration.ofSeconds(4);

  private final GameOptions game;
  private final Replication replication;
  private final Recording recording;
  private final BotMatch match;
  private final List<AuditedPlayer> players;
  private final StringBuilder text = new StringBuilder();
  private final long lastBusyTick;

  /** The recording ends at the last tick, before the settling. */
  ReplicationCheck(BotMatch.Plan plan, Recording recording) {
    ServeConfig host = plan.host();
    game = host.game;
    this.recording = recording;
    replication = game.catalog().replication(game.name);
    players = Stream.generate(AuditedPlayer::new).limit(game.players).toList();
    plan.outages().removeIf(outage -> outage.fromTick() > game.ticks);
    lastBusyTick =
        plan.outages().stream().mapToLong(BotMatch.Outage::toTick).reduce(game.ticks, Math::max);
    host.games = _ -> game.builder().history(HISTORY);
    host.startWith = 0;
    host.lastTick = game.ticks;
    host.onEvent =
        event -> text.append(event.type() == PeerEvent.Type.STARTED ? "" : event.text() + "\n");
    match = new BotMatch(plan);
  }

  /** Plays to the last tick, and on until every client has settled or half a minute has passed. */
  Report play(LongConsumer progress) {
    match.advanceHost(0);
    Simulation server = Objects.requireNonNull(match.host.simulation());
    long giveUpTick =
        lastBusyTick + (long) MAX_SETTLING_SECONDS * server.settings().ticksPerSecond();
    while (server.tick() < giveUpTick
        && !players.stream().allMatch(player -> player.mispredictions.isEmpty())) {
      if (match.host.isOver()) {
        completeRecording();
        ((ReplicationHost) match.host).runOn();
      }
      match.advanceHost(BotMatch.FRAME_NANOS);
      for (int seat = 0; seat < game.players; seat++) {
        if (match.player(seat) instanceof ReplicationGuest guest) {
          frame(seat, guest, server);
        }
      }
      progress.accept(Math.min(game.ticks, server.tick()));
    }
    return report();
  }

  private void completeRecording() {
    try {
      recording.complete();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void frame(int seat, ReplicationGuest guest, Simulation server) {
    ReplicationClient client = guest.client;
    AuditedPlayer player = players.get(seat);
    if (server.tick() < game.ticks || !client.hasPicture()) {
      guest.frame(BotMatch.FRAME_NANOS);
    } else {
      client.input(seat).add(new Command(client.settings().commandType()));
      client.advanceNanos(BotMatch.FRAME_NANOS);
    }
    if (guest.isOver()) {
      text.append("player " + seat + " was cut off: " + guest.failure().orElse("") + "\n");
      player.count(client);
      match.disconnect(seat);
    } else if (client.hasPicture()) {
      player.audit(client, replication, server);
      if (!player.mispredictions.isEmpty() && client.snapshotTick() >= game.ticks) {
        player.checkPrediction(client, server);
      }
    }
  }

  private Report report() {
    long confirmed = game.ticks;
    List<String> mismatches = new ArrayList<>();
    StringBuilder rows = new StringBuilder();
    for (int seat = 0; seat < game.players; seat++) {
      AuditedPlayer player = players.get(seat);
      String link = "  did not finish";
      long reached = 0;
      if (match.player(seat) instanceof ReplicationGuest guest && guest.isPlaying()) {
        player.count(guest.client);
        reached = guest.confirmedTick();
        link =
            String.format(Locale.ROOT, "  %11d", guest.client.tick() - reached)
                + BotMatch.linkColumns(guest.link().orElseThrow());
      }
      confirmed = Math.min(confirmed, reached);
      String prefix = "player " + seat + ": ";
      Stream.concat(player.mismatches.stream(), player.mispredictions.stream())
          .forEach(line -> mismatches.add(prefix + line));
      rows.append(
          String.format(
              Locale.ROOT,
              "%-6d  %11d  %11d%s%n",
              seat,
              player.corrections,
              player.lateInputs,
              link));
    }
    text.append("\nEvery client of " + game.name + " got as far as state " + confirmed + ".\n\n")
        .append("player  corrections  late inputs  ticks ahead  round trip  loss  KB/s in, out\n")
        .append(rows);
    mismatches.stream().limit(MISMATCHES_SHOWN).forEach(line -> text.append('\n').append(line));
    long audits = players.stream().mapToLong(player -> player.audits).sum();
    boolean agrees = mismatches.isEmpty() && confirmed == game.ticks;
    text.append(
        agrees
            ? "\nAll " + audits + " snapshots compared were right, and every prediction settled."
            : "\n\nThere were " + mismatches.size() + " mismatches.");

    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("confirmedTick", confirmed);
    fields.put("corrections", players.stream().mapToLong(player -> player.corrections).sum());
    fields.put("mismatches", mismatches.size());
    fields.put("snapshotsCompared", audits);
    fields.put("lateInputs", players.stream().mapToLong(player -> player.lateInputs).sum());
    fields.put("joins", match.connections);
    return new Report(fields, text.toString(), agrees);
  }

  @Override
  public void close() {
    match.close();
  }
}
