package dev.gatun.verify;

import java.util.Locale;

/**
 * What simulation code must not use, since it differs between machines, launches, reruns or number
 * modes.
 */
public enum Rule {
  /** The time of day, or a timer. */
  CLOCK("Count ticks with tick.number()."),
  /** Files, resources, standard streams and logs. */
  FILES("Load data in Game.define and give it to the world as an asset; report through events."),
  /** Sockets, addresses and HTTP. */
  NETWORK("Let the host receive it, and pass it in as a command."),
  /** Randomness that does not come from the match's seed. */
  RANDOMNESS("Draw from a RandomField, seeded from rules.seed()."),
  /** Threads, executors, locks, parallel streams and thread-locals. */
  THREADS("Do the work in line; a chunk system already runs in parallel."),
  /** Java state that outlives a call, and so does not roll back. */
  MUTABLE_STATE(
      "Keep it in a component or singleton, in scratch memory or a derived resource, or declare it"
          + " with rules.outsideState."),
  /** A hash code, text or address that depends on an object's identity. */
  IDENTITY_HASH("Use values that are the same in every launch: ordinal(), name(), or its fields."),
  /** Iteration whose order the JDK does not specify. */
  UNSPECIFIED_ORDER("Use a List, LinkedHashMap, LinkedHashSet, TreeMap, TreeSet or EnumMap."),
  /** Floating-point functions whose last bits may vary by platform. */
  PLATFORM_MATH("Use StrictMath, one value at a time, in a fixed order."),
  /** Render classes: frames, Vulkan, LWJGL, JOML, AWT, Swing and JavaFX. */
  RENDERING("Compute with dev.gatun.ecs.math, and let the host draw from the world between ticks."),
  /** Any {@code float} or {@code double}, in the fixed-only profile. */
  FLOATING_POINT("Use integers or fixed point: tick.numbers(), tick.realSeconds()."),
  /** Properties of the machine or process: its settings, locale, vector width and memory. */
  ENVIRONMENT("Pass settings in as assets or commands, and name the locale: Locale.ROOT."),
  /** Code that the checker can neither read nor vouch for. */
  UNKNOWN_CODE("Use plain Java, or, if it is deterministic, say why with @AllowNondeterminism."),
  /** A Java operator on a real, a real used as a plain number, or a plain number used as a real. */
  REALS("Make reals, compute with them and convert them by the methods of tick.numbers().");

  private final String advice;

  Rule(String advice) {
    this.advice = advice;
  }

  /** What to use instead, in general. A {@link Finding} may be more exact. */
  public String advice() {
    return advice;
  }

  /** The name in lower case, with hyphens: {@code mutable-state}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
