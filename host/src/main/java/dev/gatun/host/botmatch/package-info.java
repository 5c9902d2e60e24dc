/** The commands {@code demo} and {@code match}: whole matches of bots in one process, checked. */
@NullMarked
package dev.gatun.host.botmatch;

import org.jspecify.annotations.NullMarked;
