/**
 * The program: its options, its window, and a screen each for the title, a session and a replay.
 */
package dev.gatun.examples.brawl;
