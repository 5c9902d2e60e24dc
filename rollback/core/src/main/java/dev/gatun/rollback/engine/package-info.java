/**
 * What the engine's other modules need of a history and an app, beyond the API. The world's side of
 * this is {@code dev.gatun.ecs.engine}.
 */
@NullMarked
package dev.gatun.rollback.engine;

import org.jspecify.annotations.NullMarked;
