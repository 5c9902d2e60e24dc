/**
 * What a round looks and sounds like, on libGDX. It only reads the simulation. Start with {@link
 * dev.gatun.examples.brawl.view.RoundPicture}.
 */
package dev.gatun.examples.brawl.view;
