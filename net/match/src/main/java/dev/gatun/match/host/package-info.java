/** The host's side of a session: members, the agreed commands, checkpoints and the end. */
@NullMarked
package dev.gatun.match.host;

import org.jspecify.annotations.NullMarked;
