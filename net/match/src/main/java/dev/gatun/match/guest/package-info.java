/** A guest's side of a session: catching up, keeping time with the host, and desyncs. */
@NullMarked
package dev.gatun.match.guest;

import org.jspecify.annotations.NullMarked;
