/**
 * The marks that ask {@code gatun-processor} for a record's constants and typed view, and what the
 * generated classes are built on. A game needs only the marks, such as {@link
 * dev.gatun.ecs.view.ComponentRecord}.
 */
@NullMarked
package dev.gatun.ecs.view;

import org.jspecify.annotations.NullMarked;
