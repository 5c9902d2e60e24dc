/**
 * Who plays, and with what: input devices, seats, rematches and recording. Nothing here draws.
 * Start with {@link dev.gatun.examples.brawl.play.Party}.
 */
package dev.gatun.examples.brawl.play;
