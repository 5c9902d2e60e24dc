/**
 * Prediction areas, as a tick sees them: which entities lie inside, and where their rows are. The
 * rest of the world stands still in such a tick.
 */
@NullMarked
package dev.gatun.ecs.area;

import org.jspecify.annotations.NullMarked;
