package dev.gatun.examples.pyramid;

import dev.gatun.ecs.math.Vector3;
import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.view.CommandRecord;

/** A player's command: the point to hit, whether to throw at it, and a call for a new pyramid. */
@CommandRecord
record Throw(Vector3 target, @Press boolean release, @Press boolean rebuild) {}
