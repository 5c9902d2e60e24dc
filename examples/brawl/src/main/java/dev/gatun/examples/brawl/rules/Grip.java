package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.math.Q16Vector2;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.view.ComponentRecord;

/** Where a held bomb is, as seen from its parent. The engine makes its {@link Place} from this. */
@ComponentRecord
record Grip(Q16Vector2 position, @Fixed int angle) {}
