package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Fixed;

/**
 * A place in 2D, in Q32.32 numbers. Nest it in a record, and use it by a {@link Transform2Field}.
 * Immutable, and only a description: no instance is ever made.
 */
public record Q32Transform2(Q32Vector2 position, @Fixed long angle, Q32Vector2 scale) {}
