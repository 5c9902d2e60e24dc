/**
 * Computes world transforms from local ones, along the parents of entities. It reads and writes
 * columns directly, so its callers see to the rights.
 */
@NullMarked
package dev.gatun.ecs.transform;

import org.jspecify.annotations.NullMarked;
