package dev.gatun.replication;

/**
 * What a server has done so far. Times are 0 without a {@link ServerBuilder#stopwatch}. Immutable.
 *
 * @param ticks the ticks that it ran
 * @param encodedEntities the entities that were pushed and compared with their last encoding
 * @param frames the snapshots that it made
 * @param frameBytes their bytes, without copies in datagrams or the transport's overhead
 * @param skippedFrames how often a client got no snapshot of a tick, being too slow or having
 *     overdrawn its budget
 * @param clampedValues the values that lay outside their quantised range
 * @param unpushedChanges the changed groups that only the validator found
 * @param simulationNanos the time for commands, systems, the barrier and the capture
 * @param encodingNanos the time to find and encode changes
 * @param fanOutNanos the time to put snapshots together and hand them to the transport
 */
public record ServerFigures(
    long ticks,
    long encodedEntities,
    long frames,
    long frameBytes,
    long skippedFrames,
    long clampedValues,
    long unpushedChanges,
    long simulationNanos,
    long encodingNanos,
    long fanOutNanos) {}
