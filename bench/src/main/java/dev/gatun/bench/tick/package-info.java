/**
 * Whole ticks that search for neighbours, against the same work with no engine or at another size.
 */
@NullMarked
package dev.gatun.bench.tick;

import org.jspecify.annotations.NullMarked;
