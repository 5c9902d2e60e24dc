package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.view.CommandRecord;

/**
 * What a player does in one tick. Only the signs of {@code x} and {@code y} count. A press lasts
 * for one tick, and is never lost between two.
 */
@CommandRecord
public record Keys(
    byte x,
    byte y,
    boolean jumpHeld,
    boolean shieldHeld,
    @Press boolean jump,
    @Press boolean attack,
    @Press boolean heavy,
    @Press boolean dodge) {}
