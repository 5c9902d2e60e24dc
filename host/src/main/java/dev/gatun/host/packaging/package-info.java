/** The command that packages a game with a Java runtime, by the JDK's own tools. */
@NullMarked
package dev.gatun.host.packaging;

import org.jspecify.annotations.NullMarked;
