/** Shares numbered tasks between a world's threads. It knows nothing of what they do. */
@NullMarked
package dev.gatun.ecs.worker;

import org.jspecify.annotations.NullMarked;
