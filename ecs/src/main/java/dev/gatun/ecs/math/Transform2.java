package dev.gatun.ecs.math;

/**
 * A place in 2D, in floats. Nest it in a record, and use it by a {@link Transform2Field}.
 * Immutable, and only a description: no instance is ever made.
 */
public record Transform2(Vector2 position, float angle, Vector2 scale) {}
