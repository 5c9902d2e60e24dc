package dev.gatun.examples.outpost;

import dev.gatun.ecs.view.ComponentRecord;

/** The cell that a piece stands on. */
@ComponentRecord
record Place(int x, int y) {}
