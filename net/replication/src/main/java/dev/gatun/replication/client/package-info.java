/**
 * A client's end of replication: the connection, the snapshots decoded into a mirror, and a world
 * kept equal to that. It trusts no byte, and knows nothing of clocks or prediction.
 */
@NullMarked
package dev.gatun.replication.client;

import org.jspecify.annotations.NullMarked;
