/**
 * Packets, and the one framing of commands in them. It never touches a world. docs/protocol.md has
 * the layouts.
 */
@NullMarked
package dev.gatun.rollback.wire;

import org.jspecify.annotations.NullMarked;
