package dev.gatun.ecs.view;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates a grid's type, its fields and a view of its cells: {@code GroundView} for {@code
 * Ground}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface GridRecord {
  /** The generated class's name. By default, the record's name and then {@code View}. */
  String view() default "";

  /** What saves, scenes, hashes and errors call the type. By default, the record's simple name. */
  String name() default "";
}
