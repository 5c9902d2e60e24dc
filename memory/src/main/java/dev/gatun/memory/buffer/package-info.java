/** What a tick reuses so that it need not allocate: lists of plain values, and pools of objects. */
@NullMarked
package dev.gatun.memory.buffer;

import org.jspecify.annotations.NullMarked;
