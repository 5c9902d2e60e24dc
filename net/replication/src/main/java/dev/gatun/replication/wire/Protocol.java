package dev.gatun.replication.wire;

/**
 * The constants of replication in docs/protocol.md.
 *
 * <pre>
 * snapshot   | length: 4 bytes | tick | receipt for inputs | records |
 * update    | id, 0 | groups | their bodies |
 * enter     | id, 1 | generation | kind | player + 1 | spawn tick | sequence | groups | their bodies |
 * leave     | id, 2 |
 * late      | 1, 2 | the ticks for which the next record was held back, or 0 if some still are |
 * event     | type, 3 | tick | source | target | body |
 * </pre>
 *
 * An id is twice one more than the entity's index, and odd for its owner's copy. Id 0 is the
 * singletons'. A snapshot with the tick of the one before has only leaves.
 */
public final class Protocol {

  public static final int UPDATE = 0;
  public static final int ENTER = 1;
  public static final int LEAVE = 2;
  public static final int EVENT = 3;
  public static final int OPERATION_BITS = 2;

  /** The head of a note of lateness. No entity has its id. */
  public static final long LATE = head(1, LEAVE);

  public static final int MAX_SNAPSHOT_BYTES = 1 << 24;

  /** The most of the stream that one message carries. */
  public static final int PIECE_BYTES = 1 << 15;

  /** The most of the stream, or of a client's input, that one datagram carries. */
  public static final int PULSE_BYTES = 1000;

  public static final int SPECTATOR = -2;

  /** A quiet end still sends a datagram this often. */
  public static final long PULSE_NANOS = 100_000_000;

  /** One lost datagram lifts a link's loss above this for the next 350. */
  public static final double LOSSY = 0.001;

  private Protocol() {}

  /** The first number of a record. */
  public static long head(int id, int operation) {
    return (long) id << OPERATION_BITS | operation;
  }

  /** Adds bits to a digest, in a way that depends on their order. */
  public static long mix(long digest, long bits) {
    long product = (digest + bits + 1) * 0x9E3779B97F4A7C15L;
    return product ^ product >>> 32;
  }
}
