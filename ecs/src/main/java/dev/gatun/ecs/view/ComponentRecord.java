package dev.gatun.ecs.view;

import dev.gatun.ecs.schema.Tier;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates a component's type, its fields and a view of one entity: {@code Bodies} for {@code
 * Body}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ComponentRecord {
  /** The generated class's name. By default, the record's name in the plural. */
  String view() default "";

  /** What saves, scenes, hashes and errors call the type. By default, the record's simple name. */
  String name() default "";

  /** Where the component is kept. */
  Tier tier() default Tier.TEMPORAL;
}
