package dev.gatun.ecs.view;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Generates an event's type, its fields and its view: {@code Hits} for {@code Hit}. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface EventRecord {
  /** The generated class's name. By default, the record's name in the plural. */
  String view() default "";

  /** What saves, scenes, hashes and errors call the type. By default, the record's simple name. */
  String name() default "";
}
