/**
 * Puts a replicating server under load, and checks what its clients hold and predict. It shares no
 * code with the server's side. It is also the oracle of the server's tests, which are therefore in
 * this module.
 */
@NullMarked
package dev.gatun.host.load;

import org.jspecify.annotations.NullMarked;
