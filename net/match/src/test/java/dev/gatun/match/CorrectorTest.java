package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.match.Table.Peer;
import dev.gatun.rollback.Corrector;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.history.OutsideState;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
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

  /** Stands for a physics world, of which history gives no view: a gate that opens and shuts. */
  private static final class Gate implements OutsideState {
    int ticks;

    @Override
    public String name() {
      return "gate";
    }

    @Override
    public int version() {
      return 1;
    }

    @Override
    public int maxBytes() {
      return Integer.BYTES;
    }

    @Override
    public void save(ByteBuffer out) {
      out.putInt(ticks);
    }

    @Override
    public void restore(ByteBuffer saved) {
      ticks = saved.getInt();
    }

    boolean isOpen() {
      return ticks / 5 % 2 == 0;
    }
  }

  private static void addGate(Rules rules) {
    Gate gate = new Gate();
    rules
        .outsideState(gate)
        .systems(SystemSpec.named("swing").uses(gate).exclusive((_, _) -> gate.ticks++))
        .corrector(
            (_, requested, _) -> {
              requested.set(Fold.JUMP, gate.isOpen() ? requested.get(Fold.JUMP) : 0);
              requested.set(Fold.FIRE, false);
              return requested;
            });
  }

  @ParameterizedTest
  @EnumSource
  void theCorrectorSeesEachTicksOwnOutsideState(Mode mode) {
    try (Table table = new Table(3, Table.ROUGH, mode, 3)) {
      table.audits = false;
      for (int player = 0; player < 3; player++) {
        table.add((_, game) -> game.more = CorrectorTest::addGate);
      }
      table.start();
      Match host = table.host().match();
      table.until(() -> host.confirmedTick() > 400);
      assertThat(table.total(Fold.JUMPS)).isBetween(20, table.jumpsEntered() - 20);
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
