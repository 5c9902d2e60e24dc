package dev.gatun.rollback.inprocess;

/** The delay, faults and bandwidth of one link: the public {@code Conditions}, in nanoseconds. */
public record LinkModel(
    long roundTripNanos,
    long jitterNanos,
    double loss,
    double duplication,
    double reordering,
    long bytesPerSecond) {}
