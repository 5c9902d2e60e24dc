package mygame;

import dev.gatun.ecs.view.CommandRecord;

/** What a player says in one tick: a direction, each part of it -1, 0 or 1. */
@CommandRecord
public record Keys(byte x, byte y) {}
