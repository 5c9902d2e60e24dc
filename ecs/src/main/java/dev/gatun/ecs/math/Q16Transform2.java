package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Fixed;

/**
 * A place in 2D, in Q16.16 numbers. Nest it in a record, and use it by a {@link Transform2Field}.
 * Immutable, and only a description: no instance is ever made.
 */
public record Q16Transform2(Q16Vector2 position, @Fixed int angle, Q16Vector2 scale) {}
