/** Serving or joining a game with bots in its seats, alike for every network mode. */
@NullMarked
package dev.gatun.host.network;

import org.jspecify.annotations.NullMarked;
