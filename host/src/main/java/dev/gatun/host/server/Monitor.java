package dev.gatun.host.server;

import com.sun.net.httpserver.HttpExchange;
import dev.gatun.host.cli.UsageException;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import tools.jackson.databind.json.JsonMapper;

/** A server's HTTP endpoints: {@code /health}, {@code /ready} and {@code /metrics}. */
public final class Monitor implements AutoCloseable {
  private final Server server;
  private final HTTPServer http;

  /** Listens. Port 0 takes any free one. {@code turnedAway} counts what the UDP port refused. */
  public Monitor(Server server, LongSupplier turnedAway, InetAddress address, int port)
      throws IOException {
    this.server = server;
    server.metrics.countRefusedConnections(turnedAway);
    JvmMetrics.builder().register(server.metrics.registry);
    try {
      http =
          HTTPServer.builder()
              .inetAddress(address)
              .port(port)
              .registry(server.metrics.registry)
              .registerHealthHandler(false)
              .defaultHandler(this::answer)
              .buildAndStart();
    } catch (BindException taken) {
      throw new UsageException(
          "Cannot serve metrics on port %s of %s: %s. Choose another --monitor-port or --monitor-bind."
              .formatted(port, address.getHostAddress(), taken.getMessage()),
          taken);
    }
  }

  /** The port that it listens on. */
  public int port() {
    return http.getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean healthy = server.isHealthy();
      boolean draining = server.isDraining();
      String path = exchange.getRequestURI().getPath();
      if (!path.equals("/health") && !path.equals("/ready")) {
        send(exchange, 404, Map.of("error", "Ask for /health, /ready or /metrics."));
        return;
      }
      Map<String, Object> body = new LinkedHashMap<>();
      body.put("healthy", healthy);
      body.put("draining", draining);
      body.put("matches", server.states().stream().map(Server.State::word).toList());
      body.put("guests", server.guests());
      boolean well = healthy && (path.equals("/health") || !draining);
      send(exchange, well ? 200 : 503, body);
    }
  }

  private static void send(HttpExchange exchange, int status, Map<String, Object> body)
      throws IOException {
    byte[] bytes = JsonMapper.shared().writeValueAsBytes(body);
    boolean headOnly = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, headOnly ? -1 : bytes.length);
    if (!headOnly) {
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    http.close();
  }
}
