package dev.gatun.rollback;

/**
 * What an {@link App} has done since it was built. Reruns count like first runs. Times are 0 unless
 * the app has a stopwatch. Immutable. Only the engine makes one, and a later release may add
 * components.
 *
 * @param ticks the ticks run, each with its capture
 * @param rollbacks the restores, for a correction or on request
 * @param spawned the entities that ticks spawned
 * @param destroyed the entities that ticks destroyed
 * @param capturedBytes the changed state that captures kept
 * @param tickNanos the time in systems and barriers
 * @param captureNanos the time in captures
 * @param restoreNanos the time in restores
 */
public record Statistics(
    long ticks,
    long rollbacks,
    long spawned,
    long destroyed,
    long capturedBytes,
    long tickNanos,
    long captureNanos,
    long restoreNanos) {
  @Override
  public String toString() {
    return ticks
        + " ticks, "
        + rollbacks
        + " rollbacks, "
        + spawned
        + " spawned, "
        + destroyed
        + " destroyed, "
        + capturedBytes
        + " bytes captured";
  }
}
