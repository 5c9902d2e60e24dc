package dev.gatun.match;

import java.time.Duration;

/**
 * How a connection is doing. Immutable. Only the engine makes one, and a later release may add
 * components.
 *
 * @param roundTrip smoothed over the latest datagrams
 * @param jitter the mean deviation of the round trip
 * @param loss the share of the peer's last few hundred datagrams that did not come
 * @param bytesSentPerSecond in the last whole second, without the transport's own overhead
 * @param bytesReceivedPerSecond likewise
 */
public record LinkFigures(
    Duration roundTrip,
    Duration jitter,
    double loss,
    long bytesSentPerSecond,
    long bytesReceivedPerSecond) {}
