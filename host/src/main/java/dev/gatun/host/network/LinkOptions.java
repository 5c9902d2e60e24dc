package dev.gatun.host.network;

import dev.gatun.host.cli.Usage;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.ImpairedTransport;
import dev.gatun.rollback.Transport;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Option;

/** The delay and loss that a command puts on its network. */
public final class LinkOptions {
  private static final int MAX_LATENCY_MILLIS = 2000;
  private static final int MAX_LOSS_PERCENT = 90;

  @Option(names = "--latency", paramLabel = "MS", description = "The round trip to add.")
  int latencyMillis;

  @Option(
      names = "--jitter",
      paramLabel = "MS",
      description = "The most by which a one-way trip varies.")
  int jitterMillis;

  @Option(
      names = "--loss",
      paramLabel = "PERCENT",
      description = "The packets that are lost. Default: 0.")
  double lossPercent;

  /** With this latency, unless the option gives another. */
  public LinkOptions(int latencyMillis) {
    this.latencyMillis = latencyMillis;
  }

  public Conditions conditions() {
    Usage.require("--loss", lossPercent, 0, MAX_LOSS_PERCENT);
    return Conditions.PERFECT
        .withLatency(
            Usage.millis("--latency", latencyMillis, MAX_LATENCY_MILLIS),
            Usage.millis("--jitter", jitterMillis, MAX_LATENCY_MILLIS))
        .withLoss(lossPercent / 100);
  }

  /** Puts the conditions on real transports. It leaves them as they are if no option is given. */
  public UnaryOperator<Transport> impairment() {
    Conditions link = conditions();
    return link.equals(Conditions.PERFECT)
        ? UnaryOperator.identity()
        : real -> new ImpairedTransport(real, link, System.nanoTime(), System::nanoTime);
  }
}
