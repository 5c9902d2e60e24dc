package dev.gatun.host.network;

import dev.gatun.replication.ClientFigures;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.rollback.Bot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A client of a replicating server, with a bot that can play its seat. */
public final class BotClient implements AutoCloseable {
  private static final long NAP_NANOS = 2_000_000;

  private final ReplicationClient client;
  private final Function<String, Optional<Bot.Provider>> bots;
  private final long seed;
  private @Nullable Bot bot;
  private long playedTick = -1;

  /** Takes over a client. {@code bots} finds a game's by its name. */
  public BotClient(ReplicationClient client, Function<String, Optional<Bot.Provider>> bots) {
    this(client, bots, 1);
  }

  /** A client is not told the match's seed, so its bot has its own. */
  public BotClient(
      ReplicationClient client, Function<String, Optional<Bot.Provider>> bots, long seed) {
    this.seed = seed;
    this.client = client;
    this.bots = bots;
  }

  /** The client. */
  public ReplicationClient client() {
    return client;
  }

  /** Lets the bot play, once for each state of the picture. */
  public void play() {
    if (!client.hasPicture() || client.player() < 0 || client.tick() == playedTick) {
      return;
    }
    int player = client.player();
    if (bot == null) {
      bot =
          bots.apply(client.settings().game())
              .map(found -> found.create(player, seed))
              .orElse((_, _, _) -> {});
    }
    playedTick = client.tick();
    bot.play(client.view(), playedTick, client.input(player));
  }

  /** Runs the ticks that are due, each with the bot's input for the state before it. */
  public void frame() {
    do {
      play();
    } while (client.step());
  }

  /** Runs frames on real time until the connection is over, or {@code done} says so. */
  public void runUntil(BooleanSupplier done) {
    while (client.state() != ReplicationClient.State.CLOSED && !done.getAsBoolean()) {
      LockSupport.parkNanos(NAP_NANOS);
      frame();
    }
  }

  /** Where this client got to, for JSON. */
  public Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put(
        "ended", client.state() == ReplicationClient.State.CLOSED && client.failure().isEmpty());
    if (client.hasPicture()) {
      ClientFigures figures = client.figures();
      facts.put("players", client.player() < 0 ? List.of() : List.of(client.player()));
      facts.put("confirmedTick", client.snapshotTick());
      facts.put("entities", client.view().count());
      facts.put("snapshots", figures.snapshots());
      facts.put("corrections", figures.corrections());
      facts.put("lateInputs", figures.lateInputs());
    }
    return facts;
  }

  /** The same for people. */
  public String summary() {
    return client.hasPicture()
        ? "Followed the server to state " + client.snapshotTick() + ": " + client.figures() + "."
        : "No match began.";
  }

  @Override
  public void close() {
    client.close();
  }
}
