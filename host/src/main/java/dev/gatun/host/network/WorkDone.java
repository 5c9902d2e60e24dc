package dev.gatun.host.network;

import dev.gatun.rollback.Statistics;

/** What the local world has done so far. Reruns count as ticks. */
public record WorkDone(
    long ticks, long rollbacks, long tickNanos, long captureNanos, long restoreNanos) {
  /** An app's. */
  public static WorkDone of(Statistics app) {
    return new WorkDone(
        app.ticks(), app.rollbacks(), app.tickNanos(), app.captureNanos(), app.restoreNanos());
  }
}
