/**
 * Pairs each event of a rerun, or from a server, with the prediction that was already shown. {@code
 * Events} and a replicated client both use it.
 */
@NullMarked
package dev.gatun.rollback.reconcile;

import org.jspecify.annotations.NullMarked;
