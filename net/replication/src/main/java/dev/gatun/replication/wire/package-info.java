/** The bytes of snapshots, and what the two ends of a connection both know of the protocol. */
@NullMarked
package dev.gatun.replication.wire;

import org.jspecify.annotations.NullMarked;
