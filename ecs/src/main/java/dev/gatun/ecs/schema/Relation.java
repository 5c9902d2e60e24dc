package dev.gatun.ecs.schema;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@code long} of an entity's component a handle that the engine looks after. The entity
 * that holds it is the <em>source</em>, and the one that it names is the <em>target</em>. A view
 * lists the sources of any target, and after every barrier and edit the field names a live entity
 * or none.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Relation {
  /** What happens when the target dies, or if it was dead when the field was written. */
  enum Rule {
    /** The field becomes {@code Entity.NONE}. */
    CLEAR,
    /** The source is destroyed too. */
    DESTROY_SOURCE
  }

  /** What happens when the target dies. */
  Rule value() default Rule.CLEAR;

  /**
   * The name of a whole number of up to four bytes in the same component, by which the sources of
   * one target are listed, least first. Without one, and among equals, the oldest comes first.
   */
  String orderedBy() default "";

  /** Whether a tick, edit or load fails if following this field would lead round in a circle. */
  boolean acyclic() default false;
}
