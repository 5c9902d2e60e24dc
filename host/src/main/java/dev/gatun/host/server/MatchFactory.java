package dev.gatun.host.server;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.MatchOptions;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerBuilder;
import dev.gatun.rollback.AppBuilder;
import java.util.stream.IntStream;

/** Makes the matches that the options of {@code serve} describe. Any thread may call it. */
final class MatchFactory {
  private final GameOptions options;
  private final MatchOptions match;
  private final ServerOptions service;
  private final GameCatalog catalog;
  private final long lastTick;

  MatchFactory(GameOptions options, MatchOptions match, ServerOptions service, long lastTick) {
    Usage.require("--bots", service.bots, 0, Math.max(0, options.players));
    if (match.isReplicated() && service.bots > 0) {
      throw new IllegalArgumentException(
          "A replicated server has no players of its own. In place of --bots, run join --headless.");
    }
    if (!match.isReplicated() && service.journal != null) {
      throw new IllegalArgumentException(
          "Only --mode replicated resumes from a --journal. For a replay, give --record.");
    }
    this.options = options;
    this.match = match;
    this.service = service;
    this.lastTick = lastTick;
    catalog = new GameCatalog(options.classPath);
  }

  /** Each match gets a game object of its own, and the next seed. */
  HostedMatch open(HostedMatch.Opening opening, String token) {
    long seed = options.seed + opening.round() * service.matches + opening.number();
    AppBuilder game =
        options
            .builder(catalog.game(options.name))
            .seed(seed)
            .memoryBudgetBytes(service.memoryBytesPerMatch());
    int startWith = (int) Math.min(options.players, (long) service.bots + service.startWith);
    if (match.isReplicated()) {
      ServerBuilder server =
          ReplicationServer.builder(game, catalog.replication(options.name))
              .token(token)
              .maxSpectators(service.spectators);
      if (service.journal != null) {
        server.journal(service.journal);
      }
      return new ReplicatedMatch(opening, server, catalog.bots(options.name), startWith, lastTick);
    }
    SessionBuilder session =
        Session.builderFor(_ -> game)
            .token(token)
            .maxSpectators(service.spectators)
            .playAs(IntStream.range(options.players - service.bots, options.players).toArray())
            .startWith(startWith);
    return new SessionMatch(
        opening,
        session,
        match.settings(options).withSeed(seed),
        catalog.bots(options.name),
        lastTick);
  }
}
