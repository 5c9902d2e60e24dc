package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.match.Table.Peer;
import dev.gatun.rollback.Corrector;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CorrectorTest {
  /** Every command that it has seen shows the state that it saw. */
  private static final Corrector STAMP =
      (_, requested, world) -> {
        requested.set(Fold.STICK, stamp(world.get(Fold.FOLD), world.get(Fold.JUMPS)));
        return requested;
      };

  private static int stamp(long fold, int jumps) {
    return 1 + Math.floorMod(fold + jumps, 1000);
  }

  private static Peer add(Table table) {
    return table.add(
        (builder, game) -> {
          builder.startWith(2);
          game.more = rules -> rules.corrector(STAMP);
        });
  }

  @ParameterizedTest
  @EnumSource
  void theCorrectorSeesEachTicksOwnStateAndNoVacantSeat(Mode mode) {
    try (Table table = new Table(1, Table.ROUGH, mode, 3)) {
      add(table);
      add(table);
      table.until(() -> table.host().match() != null);
      Match host = table.host().match();
      int[] counts = new int[2];
      host.addListener(
          new TickListener() {
            @Override
            public void confirmed(long tick) {
              var before = host.history().at(tick);
              int stamp = stamp(before.get(Fold.FOLD), before.get(Fold.JUMPS));
              CommandView third = host.command(2, tick);
              boolean present = (host.history().at(tick + 1).get(Fold.PRESENT) & 0b100) != 0;
              assertThat(host.command(0, tick).get(Fold.STICK)).isEqualTo(stamp);
              // A server corrects for a seat from when it is given, which is before the join.
              if (present || mode != Mode.SERVER || counts[1] > 0) {
                assertThat(third.get(Fold.STICK))
                    .as("tick %d", tick)
                    .isEqualTo(present ? stamp : 0);
              }
              counts[present ? 1 : 0]++;
            }
          });
      table.run(100);
      Peer late = add(table);
      table.run(250);
      late.session.close();
      late.frozen = true;
      table.finish();
      assertThat(Math.min(counts[0], counts[1])).isGreaterThan(100);
      assertThat(table.total(Fold.LEAVES)).isEqualTo(1);
      assertThat(table.host().events(SessionEvent.Desynced.class)).isEmpty();
    }
  }

  @Test
  void aGuestCannotPassForVacantToEscapeTheCorrector() {
    try (Table table = new Table(2, Table.STEADY, Mode.LOCKSTEP, 2).start()) {
      Packet vacancy = new Packet().begin(PacketKind.COMMANDS).put(1).put(2).put(0).put(100);
      vacancy.put(new byte[1], 0, 1).put(0);
      table.peer(1).transport.sendMessage(Transport.HOST, vacancy.written());
      table.finish();
      assertThat(table.host().session.refused(Refusal.MALFORMED)).isEqualTo(1);
    }
  }
}
