/** The files that commands write, and what becomes of an earlier file of the same name. */
@NullMarked
package dev.gatun.host.file;

import org.jspecify.annotations.NullMarked;
