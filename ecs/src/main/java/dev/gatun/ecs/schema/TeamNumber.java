package dev.gatun.ecs.schema;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@code byte}, {@code short} or {@code int} of an entity's component hold a team. Like a
 * {@link PlayerNumber} it starts as -1, which is no team, where a plain one would name team 0.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface TeamNumber {}
