/**
 * Generates a class of constants and typed accessors for each record that has a mark of {@code
 * dev.gatun.ecs.view}. It knows no rule about records: it has the engine make the type of a
 * stand-in class, and reads the fields, or the refusal, from that.
 */
@NullMarked
package dev.gatun.processor;

import org.jspecify.annotations.NullMarked;
