/** What makes game code pleasant, each beside the plain way of doing the same. */
@NullMarked
package dev.gatun.bench.game;

import org.jspecify.annotations.NullMarked;
