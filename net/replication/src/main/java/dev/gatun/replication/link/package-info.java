/**
 * What stands between a server's snapshots and the network: each client's queue, and the journal.
 */
@NullMarked
package dev.gatun.replication.link;

import org.jspecify.annotations.NullMarked;
