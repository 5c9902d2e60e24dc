package dev.gatun.examples.arena;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.PlayerField;
import dev.gatun.ecs.schema.PlayerNumber;

/** Whose fighter or grenade this is. */
record Owner(@PlayerNumber int player) {
  static final Component<Owner> TYPE = Component.of(Owner.class);
  static final PlayerField PLAYER = TYPE.playerField("player");
}
