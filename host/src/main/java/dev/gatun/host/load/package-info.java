/**
 * Puts a replicating server under load, and checks what its clients hold and predict. It shares no
 * code with the server's side. Replication's own tests compile it too, so it uses nothing else of
 * the host.
 */
@NullMarked
package dev.gatun.host.load;

import org.jspecify.annotations.NullMarked;
