/** The arithmetic that keeps peers' clocks level. It reads no clock, and touches no world. */
@NullMarked
package dev.gatun.match.time;

import org.jspecify.annotations.NullMarked;
