/** Plain values in bulk: their byte order, and the list that holds them without boxing. */
@NullMarked
package dev.gatun.memory.buffer;

import org.jspecify.annotations.NullMarked;
