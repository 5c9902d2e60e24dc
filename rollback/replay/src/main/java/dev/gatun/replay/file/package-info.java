/**
 * The checked blocks that saves and replays are made of, and safe ways to write a file. It knows
 * nothing of what is in them.
 */
@NullMarked
package dev.gatun.replay.file;

import org.jspecify.annotations.NullMarked;
