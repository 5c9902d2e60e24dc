/** The commands for saves and replays, and the files that any command writes. */
@NullMarked
package dev.gatun.host.file;

import org.jspecify.annotations.NullMarked;
