/**
 * From a tick's changes to each client's snapshot. {@link dev.gatun.replication.server.Replicator}
 * shows the order of the work. This package reads the world between ticks and never writes it, and
 * knows nothing of connections.
 */
@NullMarked
package dev.gatun.replication.server;

import org.jspecify.annotations.NullMarked;
