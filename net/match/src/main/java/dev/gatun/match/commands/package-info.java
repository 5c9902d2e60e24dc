/** Each player's commands, tick by tick: how they are taken, kept and sent. */
@NullMarked
package dev.gatun.match.commands;

import org.jspecify.annotations.NullMarked;
