package dev.gatun.host.botmatch;

import dev.gatun.host.cli.Report;
import dev.gatun.host.load.SecretsAudit;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.ReplicationGuest;
import dev.gatun.host.network.ReplicationHost;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.replication.ClientFigures;
import dev.gatun.replication.Replication;
import dev.gatun.rollback.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Plays a replicated game, and compares what the clients are sent with the server. What one of them
 * may not see must not change its bytes. After the last tick the bots let go, and each client's
 * prediction must come true.
 */
final class ReplicationCheck extends MatchCheck {
  private static final int MAX_SETTLING_SECONDS = 30;
  private static final int MISMATCHES_SHOWN = 10;

  /** Longer than a snapshot of the slowest simulated link is under way. */
  private static final Duration HISTORY = Duration.ofSeconds(4);

  private final Replication replication;
  private final Runnable atLastTick;
  private final List<AuditedPlayer> players;
  private final long lastBusyTick;

  /** {@code atLastTick} runs before the settling. */
  ReplicationCheck(BotMatch.Plan plan, Runnable atLastTick) {
    ServeConfig host = plan.host();
    plan.outages().removeIf(outage -> outage.from() > host.game.ticks);
    host.games = _ -> host.game.builder().history(HISTORY);

    super(plan);
    this.atLastTick = atLastTick;
    replication = game.catalog().replication(game.name);
    players = Stream.generate(AuditedPlayer::new).limit(match.participants()).toList();
    lastBusyTick = plan.outages().stream().mapToLong(Outage::to).reduce(game.ticks, Math::max);
    match.guests.forEach(
        guest -> guest.maxClients = CLIENTS_PER_ENTRY * (1 + plan.outages().size()));
  }

  /** Plays to the last tick, and on until every client has settled or half a minute has passed. */
  @Override
  Report play(LongConsumer progress) {
    while (match.host.simulation() == null) {
      match.frame();
    }
    Simulation server = Objects.requireNonNull(match.host.simulation());
    try (SecretsAudit secrets = new SecretsAudit(server, replication, game.seed)) {
      playAndSettle(server, secrets, progress);
      report.put("secretsForged", secrets.forgedValues());
      return finish(secrets.leaks());
    }
  }

  private void playAndSettle(Simulation server, SecretsAudit secrets, LongConsumer progress) {
    long giveUpTick =
        lastBusyTick + (long) MAX_SETTLING_SECONDS * server.settings().ticksPerSecond();
    while (server.tick() < giveUpTick
        && !players.stream().allMatch(player -> player.mispredictions.isEmpty())) {
      if (match.host.isOver()) {
        atLastTick.run();
        ((ReplicationHost) match.host).runOn();
      }
      match.frame();
      secrets.follow();
      for (int seat = 0; seat < players.size(); seat++) {
        if (match.player(seat) instanceof ReplicationGuest guest && guest.isPlaying()) {
          audit(players.get(seat), guest, server);
        }
      }
      progress.accept(Math.min(game.ticks, server.tick()));
    }
  }

  private void audit(AuditedPlayer player, ReplicationGuest guest, Simulation server) {
    player.audit(guest.client, replication, server);
    if (server.tick() >= game.ticks) {
      guest.letGo();
    }
    if (!player.mispredictions.isEmpty() && guest.confirmedTick() >= game.ticks) {
      player.checkPrediction(guest.client, server);
    }
  }

  private Report finish(List<String> leaks) {
    endEvents();
    report.text("\nplayer  corrections  late inputs  ticks ahead" + LINK_HEADING);
    long confirmed = game.ticks;
    List<String> mismatches = new ArrayList<>(leaks);
    for (int seat = 0; seat < players.size(); seat++) {
      confirmed = Math.min(confirmed, addRow(seat));
      String prefix = "player " + seat + ": ";
      Stream.concat(
              players.get(seat).mismatches.stream(), players.get(seat).mispredictions.stream())
          .forEach(line -> mismatches.add(prefix + line));
    }
    report.put("confirmedTick", confirmed);
    report.put("corrections", total(match.guests, ClientFigures::corrections));
    report.put("mismatches", mismatches.size());
    report.put("snapshotsCompared", players.stream().mapToLong(player -> player.audits).sum());
    report.put("lateInputs", total(match.guests, ClientFigures::lateInputs));
    report.line("%nEvery client of %s got as far as state %d.", game.name, confirmed);
    mismatches.stream().limit(MISMATCHES_SHOWN).forEach(this::fail);
    if (confirmed < game.ticks) {
      fail("The match stalled: not everybody reached state " + game.ticks + ".");
    }
    return report.line(
        report.passed()
            ? "All {snapshotsCompared} snapshots compared were right, and every prediction settled."
            : "%nThere were {mismatches} mismatches.");
  }

  /** Adds a player's row, and returns the state that it got to. */
  private long addRow(int seat) {
    String columns = "  did not finish";
    long reached = 0;
    if (match.player(seat) instanceof ReplicationGuest guest && guest.isPlaying()) {
      reached = guest.confirmedTick();
      columns =
          Report.format("  %11d", guest.client.tick() - reached)
              + linkColumns(guest.link().orElseThrow());
    }
    List<BotGuest> guest = List.of(match.guests.get(seat));
    report.line(
        "%-6d  %11d  %11d%s",
        seat,
        total(guest, ClientFigures::corrections),
        total(guest, ClientFigures::lateInputs),
        columns);
    for (JoinedGame client : match.guests.get(seat).clients) {
      client.failure().ifPresent(reason -> report.text("        was cut off: " + reason));
    }
    return reached;
  }

  private static long total(List<BotGuest> guests, ToLongFunction<ClientFigures> count) {
    return guests.stream()
        .flatMap(guest -> guest.clients.stream())
        .filter(client -> client.simulation() != null)
        .mapToLong(client -> count.applyAsLong(((ReplicationGuest) client).client.figures()))
        .sum();
  }
}
