package dev.gatun.host.server;

import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.datapoints.GaugeDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;

/** A server's figures for Prometheus. docs/hosting.md lists them. Any thread may use this. */
final class Metrics {
  private static final String MATCH = "match";

  final PrometheusRegistry registry = new PrometheusRegistry();

  private final Histogram tickSeconds =
      Histogram.builder()
          .name("gatun_tick_seconds")
          .help("The time of one tick, with its reruns and its network work.")
          .labelNames(MATCH)
          .classicOnly()
          .classicUpperBounds(1e-4, 2.5e-4, 5e-4, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.1, 1)
          .withoutExemplars()
          .register(registry);
  private final Map<String, Counter> counters = new HashMap<>();
  private final Counter closedMatches =
      counter("gatun_closed_matches", "Matches that are over.", "outcome");
  private final CounterDataPoint ended = closedMatches.labelValues("ended");
  private final CounterDataPoint failed = closedMatches.labelValues("failed");
  private final Gauge worldBytes =
      Gauge.builder()
          .name("gatun_world_bytes")
          .help("The memory of a running match's world and history, native and on the heap.")
          .labelNames(MATCH)
          .withoutExemplars()
          .register(registry);

  Metrics(Server server) {
    GaugeWithCallback.builder()
        .name("gatun_matches")
        .help("The matches in each state.")
        .labelNames("state")
        .callback(
            gauge -> {
              List<Server.State> states = server.states();
              for (Server.State state : Server.State.values()) {
                gauge.call(Collections.frequency(states, state), state.word());
              }
            })
        .register(registry);
    GaugeWithCallback.builder()
        .name("gatun_guests")
        .help("The players and spectators that are connected.")
        .labelNames(MATCH)
        .callback(
            gauge -> {
              List<Integer> guests = server.guests();
              for (int number = 0; number < guests.size(); number++) {
                gauge.call(guests.get(number), Integer.toString(number));
              }
            })
        .register(registry);
  }

  void countRefusedConnections(LongSupplier count) {
    CounterWithCallback.builder()
        .name("gatun_refused_connections")
        .help("Connections that were turned away before they reached a match.")
        .callback(counter -> counter.call((double) count.getAsLong()))
        .register(registry);
  }

  private Counter counter(String name, String help, String label) {
    return counters.computeIfAbsent(
        name,
        _ ->
            Counter.builder()
                .name(name)
                .help(help)
                .labelNames(label)
                .withoutExemplars()
                .register(registry));
  }

  /** The series of one number. They go on from one of its matches to the next. */
  final class OfMatch {
    final DistributionDataPoint tickSeconds;
    final GaugeDataPoint worldBytes;
    final CounterDataPoint rollbacks;
    final CounterDataPoint desyncs;
    final CounterDataPoint refusals;
    final CounterDataPoint sentBytes;
    final CounterDataPoint receivedBytes;

    /** Only the thread that made the server may call this. */
    OfMatch(int number) {
      String label = Integer.toString(number);
      BiFunction<String, String, CounterDataPoint> series =
          (name, help) -> counter(name, help, MATCH).labelValues(label);
      tickSeconds = Metrics.this.tickSeconds.labelValues(label);
      worldBytes = Metrics.this.worldBytes.labelValues(label);
      rollbacks = series.apply("gatun_rollbacks", "The host's own rollbacks.");
      desyncs = series.apply("gatun_desyncs", "Desyncs that guests reported.");
      refusals = series.apply("gatun_refusals", "Packets, commands and guests that were refused.");
      sentBytes = series.apply("gatun_sent_bytes", "Bytes to guests, without QUIC's own.");
      receivedBytes =
          series.apply("gatun_received_bytes", "Bytes from guests, without QUIC's own.");
    }

    void closed(MatchOutcome outcome) {
      worldBytes.set(0);
      if (outcome.failure() != null) {
        failed.inc();
      } else if (outcome.started()) {
        ended.inc();
      }
    }
  }
}
