/**
 * Internal: turns a world's columns into the instances of a frame. It only reads the world, through
 * {@code dev.gatun.ecs.engine}.
 */
@NullMarked
package dev.gatun.frame.extract;

import org.jspecify.annotations.NullMarked;
