package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.view.ComponentRecord;

/** For how many more ticks each press waits, so that one made a little early still acts. */
@ComponentRecord
record Presses(int jump, int attack, int heavy, int dodge) {
  static final int BUFFER_TICKS = 7;

  static final SystemSpec BUFFER =
      SystemSpec.named("buffer")
          .reads(Fighters.TYPE, Bodies.TYPE)
          .writes(PressesView.TYPE)
          .perChunk(Presses::buffer);

  private static void buffer(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      var keys = KeysView.of(tick.command(Fighters.of(chunk, row).player()));
      var presses = PressesView.of(chunk, row);
      int elapsed = Bodies.of(chunk, row).freeze() > 0 ? 0 : 1;
      presses.jump(next(keys.jump(), presses.jump() - elapsed));
      presses.attack(next(keys.attack(), presses.attack() - elapsed));
      presses.heavy(next(keys.heavy(), presses.heavy() - elapsed));
      presses.dodge(next(keys.dodge(), presses.dodge() - elapsed));
    }
  }

  private static int next(boolean pressed, int ticksLeft) {
    return pressed ? BUFFER_TICKS : Math.max(0, ticksLeft);
  }
}
