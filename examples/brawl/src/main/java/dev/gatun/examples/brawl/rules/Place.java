package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.math.Q16Vector2;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.view.ComponentRecord;

/** Where the middle of something's underside is on the stage, and how far it has rolled. */
@ComponentRecord
public record Place(Q16Vector2 position, @Fixed int angle) {}
