/** The commands that check a game, and that write the schema to check it against. */
@NullMarked
package dev.gatun.host.verify;

import org.jspecify.annotations.NullMarked;
