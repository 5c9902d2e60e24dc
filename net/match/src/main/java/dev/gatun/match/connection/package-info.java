/**
 * The connection layer under matches and replication: the handshake, seats, timeouts, rate limits,
 * link figures, and what happens to a command that throws. docs/protocol.md has the layouts.
 */
@NullMarked
package dev.gatun.match.connection;

import org.jspecify.annotations.NullMarked;
