package dev.gatun.match.connection;

import dev.gatun.ecs.engine.Ranges;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every builder of a host or a guest lets its user choose. */
public class ConnectionOptions implements Cloneable {
  /** In {@link #players}, asks for any free seat. */
  public static final int ANY_PLAYER = -1;

  /** The most seats of one guest. */
  public static final int MAX_LOCAL_PLAYERS = 32;

  private static final int MIN_KEY_CHARS = 16;
  private static final Duration MIN_TIMEOUT = Duration.ofMillis(250);
  private static final long MAX_INTERRUPTION_NANOS = 500_000_000;

  public String name = "";
  public String token = "";
  public List<Integer> players = List.of(ANY_PLAYER);
  public int maxSpectators;

  /** How long a peer in play may be silent. */
  public long timeoutNanos = 5_000_000_000L;

  /** Null for a random one, which must be made for each guest: a builder may be used again. */
  @Nullable String seatKey;

  /**
   * With the timeout it is less than the patience, so a guest that has lost its key outwaits it.
   */
  long keepSeatsNanos = 20_000_000_000L;

  private long patienceNanos = 30_000_000_000L;

  public void setName(String name) {
    this.name = PeerText.printable(Ranges.requireBytes("A name", name, PeerText.NAME_BYTES));
  }

  public void setToken(String token) {
    this.token = Ranges.requireBytes("A token", token, PeerText.TOKEN_BYTES);
  }

  public void setSeatKey(String stored) {
    // A line end from the file that held it would make another key, and so a newcomer.
    String key = stored.strip();
    if (key.length() < MIN_KEY_CHARS) {
      throw new IllegalArgumentException(
          "A seat key of under "
              + MIN_KEY_CHARS
              + " characters could be guessed. Use UUID.randomUUID().toString().");
    }
    seatKey = Ranges.requireBytes("A seat key", key, PeerText.TOKEN_BYTES);
  }

  public void setKeepSeats(Duration time) {
    keepSeatsNanos =
        Ranges.require("keepSeats", time, Duration.ZERO, Duration.ofDays(365)).toNanos();
  }

  public void setTimeout(Duration timeout) {
    timeoutNanos =
        Ranges.require("timeout", timeout, MIN_TIMEOUT, Duration.ofMinutes(10)).toNanos();
  }

  public void setPatience(Duration patience) {
    patienceNanos = Ranges.require("patience", patience, MIN_TIMEOUT, Duration.ofDays(1)).toNanos();
  }

  /** How long a guest dials, and how long a peer that is not in play may be silent. */
  public long patienceNanos() {
    return Math.max(timeoutNanos, patienceNanos);
  }

  /** The silence after which a peer counts as interrupted. */
  public long interruptionNanos() {
    return Math.min(MAX_INTERRUPTION_NANOS, timeoutNanos / 2);
  }

  /** A copy, which later calls of the builder do not change. */
  public ConnectionOptions copy() {
    try {
      return (ConnectionOptions) super.clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
