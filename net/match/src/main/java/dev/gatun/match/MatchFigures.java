package dev.gatun.match;

import java.time.Duration;

/**
 * What prediction has cost one peer, and how its clock stands. Immutable. Only the engine makes
 * one, and a later release may add components.
 *
 * @param rollbacks the times that it went back for a wrong guess
 * @param rerunTicks the ticks that those ran again
 * @param deepestRollback the most ticks that one of them ran again
 * @param waitedSteps the steps that were due but had to wait for a peer
 * @param recentRollback the deepest rollback of the last second, in ticks
 * @param frameAdvantage by how many ticks it is ahead of the pace that is fair, or behind if
 *     negative. It settles near 0. A host gives the figure for the player who is furthest off
 * @param inputDelay how long local input waits now
 */
public record MatchFigures(
    long rollbacks,
    long rerunTicks,
    long deepestRollback,
    long waitedSteps,
    int recentRollback,
    double frameAdvantage,
    Duration inputDelay) {}
