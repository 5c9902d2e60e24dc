/** Whole ticks that search for neighbours, each against the same work with no engine. */
@NullMarked
package dev.gatun.bench.tick;

import org.jspecify.annotations.NullMarked;
