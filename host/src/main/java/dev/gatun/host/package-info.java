/**
 * The entry point of {@code ./gatun}. Each package below holds some commands, with what they run.
 */
@NullMarked
package dev.gatun.host;

import org.jspecify.annotations.NullMarked;
