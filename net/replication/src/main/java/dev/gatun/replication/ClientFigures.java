package dev.gatun.replication;

import dev.gatun.match.LinkFigures;

/**
 * What a {@link ReplicationClient} has done so far. Immutable. Only the engine makes one, and a
 * later release may add components.
 *
 * @param snapshots the server's states that have come
 * @param reruns how often the prediction was run again: once for states that come together
 * @param corrections how many of those reruns were from a state that differed from its prediction
 * @param predictedTicks the runs of the predicted systems, reruns included
 * @param lateInputs the inputs that the server reported to have come after their tick
 * @param droppedEvents the predicted events that were not shown ahead of the server, because too
 *     many awaited its verdict. None that the server sends is ever dropped
 * @param workNanos the time in polls and advances, by the client's clock
 * @param link how the connection is doing
 */
public record ClientFigures(
    long snapshots,
    long reruns,
    long corrections,
    long predictedTicks,
    long lateInputs,
    long droppedEvents,
    long workNanos,
    LinkFigures link) {}
