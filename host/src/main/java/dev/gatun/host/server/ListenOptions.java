package dev.gatun.host.server;

import dev.gatun.host.cli.Usage;
import dev.gatun.quic.Identity;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code serve} listens, and the key that it shows. */
final class ListenOptions {
  private static final String PASSWORD_VARIABLE = "GATUN_KEY_STORE_PASSWORD";

  @Option(names = "--port", description = "The UDP port, or 0 for any.")
  int port = 7460;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Where to listen. Default: loopback, which only this machine reaches.")
  InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(
      names = "--key-store",
      description =
          "A PKCS #12 key, with its password in "
              + PASSWORD_VARIABLE
              + ". Default: a new self-signed one.")
  @Nullable Path keyStore;

  InetSocketAddress address() {
    Usage.require("--port", port, 0, ServerOptions.MAX_PORT);
    return new InetSocketAddress(bind, port);
  }

  Identity identity() {
    return keyStore == null
        ? Identity.generate()
        : Identity.read(
            keyStore,
            Objects.requireNonNullElse(System.getenv(PASSWORD_VARIABLE), "").toCharArray());
  }

  /** An address as somebody else should type it. */
  static String words(InetAddress address, int port) {
    String host = address.isAnyLocalAddress() ? "THIS-MACHINE" : address.getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
