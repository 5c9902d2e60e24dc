package dev.gatun.examples.arena;

import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.view.ComponentRecord;

/** Whose fighter or grenade this is. */
@ComponentRecord
record Owner(@PlayerNumber int player) {}
