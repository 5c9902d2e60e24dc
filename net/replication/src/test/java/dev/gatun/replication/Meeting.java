package dev.gatun.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Events;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A server of {@link Track} and its predicting clients, on a simulated network. */
final class Meeting implements AutoCloseable {
  static final long FRAME_NANOS = 16_666_667;
  static final Conditions STEADY = latency(100);

  final Track track;
  final SimulatedNetwork network;
  final Replication replication;
  final ReplicationServer server;
  final List<ReplicationClient> clients = new ArrayList<>();

  private final Supplier<Track> tracks;

  Meeting(long seed, Conditions conditions) {
    this(seed, conditions, Track.prediction(), server -> server);
  }

  Meeting(
      long seed,
      Conditions conditions,
      Prediction.Builder prediction,
      UnaryOperator<ServerBuilder> choices) {
    this(Track::new, seed, conditions, prediction, choices);
  }

  /** Both players have joined, and their clocks have settled. */
  Meeting(
      Supplier<Track> tracks,
      long seed,
      Conditions conditions,
      Prediction.Builder prediction,
      UnaryOperator<ServerBuilder> choices) {
    this.tracks = tracks;
    track = tracks.get();
    network = new SimulatedNetwork(seed, conditions);
    replication = Track.replication(prediction);
    server =
        choices
            .apply(ReplicationServer.builder(App.builder(track).players(2), replication))
            .host(network.host(), network::nanoTime);
    join(builder -> builder.playAs(0));
    join(builder -> builder.playAs(1));
    run(90);
  }

  static Conditions latency(int roundTripMillis) {
    return Conditions.PERFECT.withLatency(Duration.ofMillis(roundTripMillis), Duration.ZERO);
  }

  ReplicationClient join(UnaryOperator<ClientBuilder> choices) {
    ReplicationClient client =
        choices
            .apply(ReplicationClient.builder(tracks.get(), replication))
            .join(network.addGuest(), network::nanoTime);
    clients.add(client);
    for (int frame = 0; frame < 900 && !client.hasPicture(); frame++) {
      run(1);
    }
    assertThat(client.state())
        .as(client.failure().toString())
        .isEqualTo(ReplicationClient.State.PLAYING);
    return client;
  }

  ReplicationClient first() {
    return clients.getFirst();
  }

  PendingInput input() {
    return first().input(0);
  }

  void run(int frames) {
    for (int frame = 0; frame < frames; frame++) {
      frame(FRAME_NANOS);
    }
  }

  void frame(long nanos) {
    network.advanceNanos(nanos);
    server.advanceNanos(nanos);
    for (int i = 0; i < clients.size(); i++) {
      clients.get(i).advanceNanos(nanos);
    }
  }

  /** Runs until the first client has run a tick. */
  void tick() {
    for (long before = first().tick(); first().tick() == before; ) {
      frame(FRAME_NANOS / 4);
    }
  }

  static float x(WorldView world) {
    return world.get(Track.runner(world, 0), Track.X);
  }

  /** The phases of a client's events of one type, as they are told. */
  static List<String> listen(ReplicationClient client, EventType<?> type) {
    List<String> heard = new ArrayList<>();
    Events.of(client)
        .addListener(
            event -> {
              if (event.type() == type) {
                heard.add(event.phase().name());
              }
            });
    return heard;
  }

  @Override
  public void close() {
    clients.forEach(ReplicationClient::close);
    server.close();
  }
}
