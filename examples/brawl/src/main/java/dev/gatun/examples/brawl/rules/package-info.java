/**
 * The rules of brawl. They know nothing of libGDX or the network, and use no floating point.
 *
 * <p>Start with {@link dev.gatun.examples.brawl.rules.Brawl}. Lengths are pixels in Q16.16 with y
 * up, and times are ticks, of which a second has 60.
 */
package dev.gatun.examples.brawl.rules;
