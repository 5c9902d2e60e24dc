package dev.gatun.verify.flow;

import dev.gatun.verify.Rule;
import org.jspecify.annotations.Nullable;

/**
 * A step that breaks a rule, unless an annotation or declaration turns out to cover it.
 *
 * @param problem what the step does, as a sentence without its full stop
 * @param on the object that it does it to
 */
record Violation(StepInContext at, Rule rule, String problem, String advice, @Nullable Instance on)
    implements Value {}
