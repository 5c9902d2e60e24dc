/**
 * What generated views point with, and the pools that reuse them. A cursor only forwards to the
 * world, chunk or outbox that it was given, so every access check is that one's.
 */
@NullMarked
package dev.gatun.ecs.cursor;

import org.jspecify.annotations.NullMarked;
