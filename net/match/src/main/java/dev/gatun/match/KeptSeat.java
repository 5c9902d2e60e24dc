package dev.gatun.match;

import java.time.Duration;

/**
 * A seat that a host keeps for a player whose connection was lost. Immutable. Only the engine makes
 * one, and a later release may add components.
 *
 * @param name what that player's machine called itself
 * @param remaining how much longer the seat is kept
 */
public record KeptSeat(int player, String name, Duration remaining) {}
