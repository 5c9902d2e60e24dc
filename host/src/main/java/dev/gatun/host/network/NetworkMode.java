package dev.gatun.host.network;

import dev.gatun.host.cli.Usage;
import java.util.List;
import java.util.Locale;

/** The values of {@code --mode}. The first three are matches, in which every peer simulates. */
public enum NetworkMode {
  LOCKSTEP,
  ROLLBACK,
  SERVER,
  REPLICATED;

  /** The help of {@code --mode}, where a command hosts. */
  public static final String HELP = "lockstep, rollback, server or replicated.";

  /** The mode that a user named. */
  public static NetworkMode of(String word) {
    return Usage.choice("--mode", word, List.of(values()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
