package dev.gatun.host.botmatch;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.BotClient;
import dev.gatun.replication.RemoteClient;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerEvent;
import dev.gatun.replication.prediction.Inspection;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.FixedClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * A replicating server and a client with a bot for each player, in one process. What the clients
 * are sent is compared with the server as they play. After the last tick the bots let go, and each
 * client's prediction must come true.
 */
public final class ReplicaMatch implements AutoCloseable {
  private static final long FRAME_NANOS = Math.ceilDiv(1_000_000_000L, 60);
  private static final int AUDITS_PER_SECOND = 4;
  private static final int MAX_SETTLING_SECONDS = 30;

  /** Longer than a snapshot of the slowest simulated link is under way. */
  private static final Duration HISTORY = Duration.ofSeconds(4);

  /**
   * What to play.
   *
   * @param lateJoins for each late player, the server's tick at which they begin to connect
   */
  public record Plan(
      AppBuilder game,
      Replication replication,
      Optional<Bot.Provider> bots,
      long ticks,
      List<BotMatch.Outage> outages,
      Map<Integer, Long> lateJoins,
      Recording recording) {}

  private final Plan plan;
  private final LocalNetwork wiring;
  private final ReplicationServer server;
  private final List<Attendee> attendees;
  private final List<String> news = new ArrayList<>();
  private final Bot hostBot;
  private final int rate;
  private final FixedClock clock;
  private long nowNanos;

  /** Starts the server, and its replay. */
  public ReplicaMatch(Plan plan, LocalNetwork wiring) {
    this.plan = plan;
    this.wiring = wiring;
    server =
        ReplicationServer.builder(plan.game().copy().history(HISTORY), plan.replication())
            .onEvent(this::hear)
            .host(wiring.host(), () -> nowNanos);
    rate = server.settings().ticksPerSecond();
    clock = new FixedClock(rate, rate);
    attendees = IntStream.range(0, server.settings().players()).mapToObj(Attendee::new).toList();
    hostBot =
        plan.bots().map(bots -> bots.createHost(server.settings().seed())).orElse((_, _, _) -> {});
    try {
      plan.recording().start(server);
    } catch (RuntimeException failure) {
      server.close();
      throw failure;
    }
  }

  private void hear(ServerEvent event) {
    switch (event) {
      case ServerEvent.Joined(RemoteClient client) -> news.add(client + " is here");
      case ServerEvent.Dropped(RemoteClient client, String reason) ->
          news.add(client + " is gone: " + reason);
      case ServerEvent.CommandsSkipped skipped ->
          news.add("commands were skipped. " + skipped.cause().getMessage());
      default -> {}
    }
  }

  /** Plays to the last tick, and on until every client has settled or half a minute has passed. */
  public ReplicaReport play(LongConsumer progress) {
    long lastOutage =
        plan.outages().stream()
            .filter(outage -> outage.fromTick() <= plan.ticks())
            .mapToLong(BotMatch.Outage::toTick)
            .max()
            .orElse(0);
    long giveUpTick = Math.max(plan.ticks(), lastOutage) + (long) MAX_SETTLING_SECONDS * rate;
    while (server.tick() < giveUpTick
        && !attendees.stream().allMatch(attendee -> attendee.unsettled.isEmpty())) {
      wiring.advanceNanos(FRAME_NANOS);
      nowNanos += FRAME_NANOS;
      for (int due = clock.advanceNanos(FRAME_NANOS); due > 0; due--) {
        step();
      }
      server.poll();
      attendees.forEach(this::frame);
      progress.accept(Math.min(plan.ticks(), server.tick()));
    }
    return new ReplicaReport(server.settings().game(), plan.ticks(), attendees, news);
  }

  private void step() {
    if (server.tick() < plan.ticks()) {
      hostBot.play(server.view(), server.tick(), server.input(Tick.HOST));
    } else {
      endRecording();
    }
    server.step();
  }

  private void frame(Attendee attendee) {
    long tick = server.tick();
    boolean isOut =
        plan.outages().stream()
            .anyMatch(
                outage ->
                    outage.player() == attendee.player
                        && tick >= outage.fromTick()
                        && tick < outage.toTick()
                        && outage.fromTick() <= plan.ticks());
    if (attendee.guest == null
        && !isOut
        && tick >= plan.lateJoins().getOrDefault(attendee.player, 0L)
        && server.clients().stream().noneMatch(client -> client.player() == attendee.player)) {
      connect(attendee);
    }
    BotClient guest = attendee.guest;
    if (guest == null) {
      return;
    }
    wiring.setOutage(attendee.peer, isOut);
    ReplicationClient client = guest.client();
    if (tick < plan.ticks() || !client.hasPicture()) {
      guest.frame();
    } else {
      client.input(attendee.player).add(new Command(client.settings().commandType()));
      client.advanceNanos(FRAME_NANOS);
    }
    if (client.state() == ReplicationClient.State.CLOSED) {
      news.add("player " + attendee.player + " was cut off: " + client.failure().orElse(""));
      attendee.hangUp();
    } else if (client.hasPicture()) {
      audit(attendee, client);
      settle(attendee, client);
    }
  }

  private void connect(Attendee attendee) {
    attendee.peer = 1 + attendees.stream().mapToInt(each -> each.connections).sum();
    attendee.connections++;
    attendee.guest =
        new BotClient(
            ReplicationClient.builderFor(_ -> plan.game(), _ -> plan.replication())
                .name("bot")
                .playAs(attendee.player)
                .join(wiring.addGuest(), () -> nowNanos),
            _ -> plan.bots(),
            server.settings().seed());
  }

  private void audit(Attendee attendee, ReplicationClient client) {
    long state = client.snapshotTick();
    if (state >= attendee.auditedTick + Math.max(1, rate / AUDITS_PER_SECOND)
        && state >= server.history().oldestTick()) {
      attendee.auditedTick = state;
      attendee.audits++;
      Inspection.mismatches(client, plan.replication(), server.history().at(state))
          .forEach(line -> attendee.mismatches.add("in state " + state + ", " + line));
    }
  }

  private void settle(Attendee attendee, ReplicationClient client) {
    Inspection promise = attendee.promise;
    if (attendee.unsettled.isEmpty() || client.snapshotTick() < plan.ticks()) {
      return;
    }
    if (promise == null || promise.state() < server.history().oldestTick()) {
      attendee.promise = new Inspection(client);
    } else if (promise.state() <= server.tick()) {
      attendee.unsettled = promise.mispredictions(server.history().at(promise.state()));
      attendee.promise = null;
    }
  }

  private void endRecording() {
    try {
      plan.recording().complete();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    try (server;
        Recording _ = plan.recording()) {
      attendees.forEach(Attendee::hangUp);
    }
  }
}
