package dev.gatun.ecs.view;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Generates a command's type, its fields and its view: {@code KeysView} for {@code Keys}. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface CommandRecord {
  /** The generated class's name. By default, the record's name and then {@code View}. */
  String view() default "";

  /** The kinds of order that a command may carry, each marked {@link OrderRecord}. */
  Class<? extends Record>[] orders() default {};

  /** What a player who joins says, marked {@link OrderRecord}. By default, nothing. */
  Class<? extends Record> join() default Record.class;

  /** The most orders in one command. A command that has {@link #orders} must give it. */
  int maxOrders() default 0;

  /** The most items in all orders of one command. It must be given if an order has any. */
  int maxItems() default 0;
}
