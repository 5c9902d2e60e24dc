/**
 * Internal: where the planets are at a moment, what the camera is near, and what light the air lets
 * through.
 */
@NullMarked
package dev.gatun.frame.astronomy;

import org.jspecify.annotations.NullMarked;
