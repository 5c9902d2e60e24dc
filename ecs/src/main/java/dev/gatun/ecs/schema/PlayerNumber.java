package dev.gatun.ecs.schema;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@code byte}, {@code short} or {@code int} of an entity's component hold a player, such
 * as its owner. It starts as {@link PlayerField#NOBODY}, where a plain one would name player 0.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface PlayerNumber {}
