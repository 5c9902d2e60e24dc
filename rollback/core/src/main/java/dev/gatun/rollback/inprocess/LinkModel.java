package dev.gatun.rollback.inprocess;

/** The delay, faults and bandwidth of one link: the public {@code Conditions}, in nanoseconds. */
public record LinkModel(
    long roundTripNanos,
    long jitterNanos,
    double loss,
    double duplication,
    double reordering,
    long bytesPerSecond) {
  /** The slower of two links, or of equally slow ones the one that loses more. */
  LinkModel worse(LinkModel other) {
    boolean isBetter =
        roundTripNanos == other.roundTripNanos
            ? loss < other.loss
            : roundTripNanos < other.roundTripNanos;
    return isBetter ? other : this;
  }
}
