/**
 * The one transport within a process, on simulated time. {@code Loopback} and {@code
 * SimulatedNetwork} are its public forms.
 */
@NullMarked
package dev.gatun.rollback.inprocess;

import org.jspecify.annotations.NullMarked;
