/** A network in one process, with faults that follow from a seed, and those faults on any other. */
@NullMarked
package dev.gatun.match.simulated;

import org.jspecify.annotations.NullMarked;
