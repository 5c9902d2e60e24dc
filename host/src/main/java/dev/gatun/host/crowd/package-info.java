/** The command {@code crowd}: a load test of replication. */
@NullMarked
package dev.gatun.host.crowd;

import org.jspecify.annotations.NullMarked;
