/**
 * Keyboard, mouse and gamepads, apart from any window, and a game's way of making commands from
 * them.
 */
@NullMarked
package dev.gatun.frame.control;

import org.jspecify.annotations.NullMarked;
