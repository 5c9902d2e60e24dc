package dev.gatun.verify.flow;

/** When code runs, in order. An object that was made in an earlier phase outlives the call. */
enum CallPhase {
  /** Static initialisers and the game's constructor: once for all matches. */
  INITIALISER,
  /** {@code Game.define}: once for each match. */
  DEFINE,
  /** Code that only a host calls, at any time. It matters if it changes what the later two read. */
  HOST,
  /** Set-up steps. */
  SET_UP,
  /** Systems, and all else that the engine calls while a match runs. */
  TICK;

  /** Whether a violation counts at once. Otherwise it counts if simulation code uses its result. */
  boolean simulates() {
    return isAfter(HOST);
  }

  boolean isAfter(CallPhase other) {
    return compareTo(other) > 0;
  }
}
