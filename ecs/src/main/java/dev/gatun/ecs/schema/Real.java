package dev.gatun.ecs.schema;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an {@code int} a real: a number whose format the world's number mode decides. The int holds
 * its bits, so compute with {@code Numbers}, never with Java's operators.
 *
 * <p>On a method it marks the result. The checker learns from these marks where the engine takes
 * and gives reals, and treats the engine's other ints as plain numbers. A game need mark only the
 * components of its records, since the checker follows reals through the rest of its code.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({
  ElementType.RECORD_COMPONENT,
  ElementType.FIELD,
  ElementType.METHOD,
  ElementType.PARAMETER
})
public @interface Real {}
