/**
 * How a host wants its instances laid out in memory: which values, where, and in which formats. It
 * only describes, and reads no world.
 */
@NullMarked
package dev.gatun.frame.layout;

import org.jspecify.annotations.NullMarked;
