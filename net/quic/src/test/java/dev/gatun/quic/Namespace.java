package dev.gatun.quic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A Linux network namespace of the test's own, which has no link to the machine's networks. It
 * needs no privilege, and lasts while a process that reads this JVM's pipe does.
 */
final class Namespace implements AutoCloseable {
  private static final String HOLD = "echo ready && exec cat";
  private static final String TOOLS =
      "ip link add name one type veth peer name two && ip link add name three type bridge && nft '"
          + "add table ip t; add chain ip t zone { type filter hook prerouting priority raw; };"
          + " add rule ip t zone ct zone set 1;"
          + " add chain ip t nat { type nat hook postrouting priority srcnat; };"
          + " add rule ip t nat masquerade'";

  private final List<Process> processes = new ArrayList<>();
  private final Process holder;

  private Namespace(List<String> command) throws IOException {
    holder = launch(command);
    // Until the holder has said this, it may still be in the machine's own namespace.
    assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("ready");
    run("ip link set lo up");
  }

  /** The first namespace of a test. It skips the test where none can be made. */
  static Namespace outermost() throws IOException {
    String trouble;
    try {
      Process trial = launch(List.of("unshare", "-Urn", "sh", "-c", TOOLS));
      String said = new String(trial.getInputStream().readAllBytes(), UTF_8).strip();
      trouble = trial.onExit().join().exitValue() == 0 ? null : said;
    } catch (IOException missing) {
      trouble = missing.getMessage();
    }
    if (trouble != null) {
      String reason =
          "Skipping NatTest, which needs Linux with user namespaces, iproute2 and nftables: "
              + trouble;
      System.err.println(reason);
      abort(reason);
    }
    return new Namespace(List.of("unshare", "-Urn", "sh", "-c", HOLD));
  }

  /** Another namespace, which this one can be wired to. */
  Namespace sibling() throws IOException {
    return new Namespace(inside("unshare", "-n", "sh", "-c", HOLD));
  }

  /** Joins two namespaces by a cable, whose ends have these names. */
  void wire(String here, Namespace other, String there) throws IOException {
    run(
        "ip link add name %s up type veth peer name %s netns %d"
            .formatted(here, there, other.holder.pid()));
    other.run("ip link set " + there + " up");
  }

  void run(String script) throws IOException {
    Process shell = start("sh", "-ec", script);
    String said = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.onExit().join().exitValue()).as("%s%n%s", script, said).isZero();
  }

  Process start(String... command) throws IOException {
    processes.add(launch(inside(command)));
    return processes.getLast();
  }

  private List<String> inside(String... command) {
    assertThat(holder.isAlive()).isTrue();
    String pid = Long.toString(holder.pid());
    return Stream.concat(
            Stream.of("nsenter", "--target", pid, "--user", "--net", "--preserve-credentials"),
            Stream.of(command))
        .toList();
  }

  private static Process launch(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().merge("PATH", "/usr/sbin:/sbin", (own, more) -> own + ":" + more);
    return builder.start();
  }

  @Override
  public void close() {
    processes.add(holder);
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
