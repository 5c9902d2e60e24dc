package dev.gatun.replication.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.schema.Real;
import dev.gatun.match.Refusal;
import dev.gatun.replication.Sight;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.blend.PredictionPlan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InputQueueTest {
  private record Keys(byte stick, @Press int presses, @Handle long target, int verdict) {}

  private record Clock(long now) {}

  private static final Component<Clock> CLOCK = Component.singleton(Clock.class);
  private static final LongField NOW = CLOCK.longField("now");
  private static final SystemSpec COUNT =
      SystemSpec.named("count")
          .writes(CLOCK)
          .exclusive((world, tick) -> world.set(NOW, tick.number() + 1));
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  private static final IntField STICK = KEYS.intField("stick");
  private static final IntField PRESSES = KEYS.intField("presses");
  private static final EntityField TARGET = KEYS.entityField("target");
  private static final IntField VERDICT = KEYS.intField("verdict");
  private static final long NETWORK_ID = Long.MIN_VALUE + 5;
  private static final long HANDLE = 1L << 32 | 9;

  private final App app =
      App.builder(rules -> rules.commands(KEYS).systems(COUNT)).historyTicks(32).build();
  private final List<Refusal> refusals = new ArrayList<>();
  private final List<String> clocks = new ArrayList<>();
  private final List<Double> sights = new ArrayList<>();
  private final PredictionPlan plan =
      new PredictionPlan(
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          10,
          Duration.ZERO,
          Duration.ZERO,
          Duration.ofMillis(200),
          this::judge,
          List.of(VERDICT));
  private final InputQueue queue =
      new InputQueue(
          new InputContext(app, plan),
          0,
          id -> id == NETWORK_ID ? HANDLE : Entity.NONE,
          refusals::add);
  private final InputRing sent = new InputRing(512);
  private final Packet packet = new Packet();
  private final Command taken = new Command(KEYS);

  @AfterEach
  void close() {
    app.close();
  }

  private void judge(int player, Command command, WorldView world, Sight seen) {
    command.set(VERDICT, command.get(STICK) == -1 ? 1 : 0);
    if (command.get(STICK) == -1) {
      throw new IllegalStateException("The game did not expect that.");
    }
    sights.add(seen.tick());
    clocks.add(world.get(NOW) + " " + seen.view().get(NOW));
  }

  private void enter(long tick, int stick, int presses) {
    Command command = new Command(KEYS);
    command.set(STICK, stick).set(PRESSES, presses).set(TARGET, 77).set(VERDICT, 1234);
    Moment seen = new Moment();
    seen.set(Math.max(0, tick - 4), Math.max(0, tick - 2), 0.25);
    new InputCodec(KEYS, Numbers.floats()).write(command, seen, _ -> NETWORK_ID, tick, sent);
  }

  private byte[] datagram(long first, long end) {
    InputPackets.writePulse(packet.begin(PacketKind.PULSE), 0, sent, first, end);
    return Arrays.copyOfRange(packet.array(), 1, packet.size());
  }

  private void deliver(byte[] bytes) {
    deliver(queue, bytes, app.tick());
  }

  private void deliver(InputQueue to, byte[] bytes, long tick) {
    packet.begin(PacketKind.PULSE).put(bytes, 0, bytes.length).kind();
    packet.upTo(bytes.length);
    to.read(packet, true, tick);
  }

  private Command step() {
    queue.take(app.tick(), taken);
    app.step();
    return taken;
  }

  @Test
  void aRealThatIsNotFiniteIsMalformedAndTheHeldValueStays() {
    record Aim(@Real int angle) {}
    CommandType<Aim> type = CommandType.of(Aim.class);
    Numbers n = Numbers.floats();
    try (App aiming = App.builder(rules -> rules.commands(type)).historyTicks(32).build()) {
      PredictionPlan noVerdicts =
          new PredictionPlan(
              List.of(),
              List.of(),
              List.of(),
              List.of(),
              List.of(),
              10,
              Duration.ZERO,
              Duration.ZERO,
              Duration.ZERO,
              (_, _, _, _) -> {},
              List.of());
      InputQueue aims =
          new InputQueue(new InputContext(aiming, noVerdicts), 0, _ -> 0, refusals::add);
      double[] angles = {2, Double.NaN, Double.NEGATIVE_INFINITY};
      Command command = new Command(type);
      for (int tick = 0; tick < angles.length; tick++) {
        command.set(type.realField("angle"), n.fromDouble(angles[tick]));
        Moment seen = new Moment();
        seen.set(tick, tick, 0);
        new InputCodec(type, n).write(command, seen, _ -> 0, tick, sent);
        deliver(aims, datagram(tick, tick + 1L), tick);
        aims.take(tick, command);
        assertThat(command.get(type.realField("angle"))).isEqualTo(n.of(2));
        aiming.record(0, command);
        aiming.step();
      }
    }
    assertThat(refusals).containsExactly(Refusal.MALFORMED, Refusal.MALFORMED);
  }

  @Test
  void theBytesOfADatagramAndOfAReceiptArePinned() {
    enter(4, 1, 0);
    enter(5, 2, 0);
    assertThat(HexFormat.of().formatHex(datagram(4, 6)))
        .isEqualTo(
            "060104"
                + "011b"
                + "000400024000"
                + "01"
                + "00000000"
                + "0100000000000000"
                + "d2040000"
                + "0000"
                + "000a"
                + "0100"
                + "40000000"
                + "02"
                + "00");
    deliver(datagram(4, 6));
    step();
    assertThat(queue.receipt()).isEqualTo(1 + 1024 * 10 + 1);
    assertThat(InputPackets.receivedEnd(queue.receipt(), 1)).isEqualTo(6);
  }

  @Test
  void handlesAreTheServersAndAForgedVerdictIsCleared() {
    for (int tick = 0; tick < 6; tick++) {
      enter(tick, tick, 0);
    }
    deliver(datagram(0, 6));
    for (int tick = 0; tick < 6; tick++) {
      assertThat(step().get(STICK)).isEqualTo(tick);
      assertThat(taken.get(TARGET)).isEqualTo(HANDLE);
      assertThat(taken.get(VERDICT)).isZero();
    }
    assertThat(sights.getLast()).isEqualTo(1.5);
  }

  @Test
  void aMissingInputRepeatsWhatIsHeldAndALateOneActsOnce() {
    enter(0, 5, 1);
    deliver(datagram(0, 1));
    step();
    assertThat(step().get(STICK)).isEqualTo(5);
    assertThat(taken.get(PRESSES)).isZero();
    enter(1, 6, 2);
    enter(2, 7, 3);
    deliver(datagram(0, 3));
    assertThat(step().get(PRESSES)).isEqualTo(5);
    deliver(datagram(0, 3));
    assertThat(step().get(PRESSES)).isZero();
    assertThat(taken.get(STICK)).isEqualTo(7);
    assertThat(refusals).isEmpty();
  }

  @Test
  void anInputMoreThanASecondOffIsRefusedAndCountedOnce() {
    IntStream.range(0, 100).forEach(_ -> step());
    for (long tick : new long[] {39, 39, 161}) {
      enter(tick, 9, 1);
      deliver(datagram(tick, tick + 1));
    }
    assertThat(refusals).containsExactly(Refusal.OLD_INPUT, Refusal.FAR_TICK);
    IntStream.range(0, 70).forEach(_ -> assertThat(step().get(PRESSES)).isZero());
  }

  @Test
  void aCompensatorThatThrowsCostsOnlyItsVerdict() {
    enter(0, -1, 1);
    deliver(datagram(0, 1));
    assertThat(step().get(PRESSES)).isOne();
    assertThat(taken.get(VERDICT)).isZero();
    assertThat(refusals).containsExactly(Refusal.MALFORMED);
  }

  @Test
  void anInputThatWasHeldBackReadsNoStateBeyondTheLimit() {
    IntStream.range(0, 40).forEach(_ -> step());
    clocks.clear();
    enter(15, 1, 1);
    deliver(datagram(15, 16));
    step();
    assertThat(clocks.getFirst()).isEqualTo("28 28");
  }

  @Test
  void aClientIsBelievedToBlendOnlyAcrossStatesThatItWasNotSent() {
    for (boolean sent : new boolean[] {false, true}) {
      long tick = app.tick() + 10;
      while (app.tick() < tick) {
        step();
        if (sent) {
          queue.noteSnapshotSent();
        }
      }
      Moment chord = new Moment();
      chord.set(tick - 8, tick, 0.5);
      new InputCodec(KEYS, Numbers.floats())
          .write(new Command(KEYS), chord, _ -> 0, tick, this.sent);
      deliver(datagram(tick, tick + 1));
      step();
      assertThat(clocks.getLast()).isEqualTo(tick + " " + (tick - (sent ? 4 : 8)));
    }
  }

  @Test
  void largeInputsAreLimitedOverTime() {
    byte[] large = new byte[60_001];
    for (int tick = 0; tick < 60; tick++) {
      InputSpans.writeOne(packet.begin(PacketKind.COMMANDS), 0, tick, large, large.length);
      packet.kind();
      queue.read(packet, false, app.tick());
      step();
    }
    assertThat(refusals).containsOnly(Refusal.FLOOD).hasSize(55);
  }

  @Test
  void damagedPacketsAreRefusedAndNeverStopTheServer() {
    SplittableRandom random = new SplittableRandom(1);
    int malformed = 0;
    for (int round = 0; round < 5000; round++) {
      long tick = app.tick();
      for (long each = tick; each < tick + 3; each++) {
        enter(each, random.nextInt(100), random.nextInt());
      }
      byte[] bytes = datagram(Math.max(0, tick - 3), tick + 1 + random.nextInt(3));
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        deliver(Arrays.copyOf(bytes, bytes.length - (random.nextInt(8) == 0 ? 2 : 0)));
      } catch (Malformed refused) {
        malformed++;
      }
      sights.clear();
      assertThat(step().get(TARGET)).isIn(HANDLE, Entity.NONE);
      assertThat(sights).allSatisfy(seen -> assertThat(seen).isBetween(tick - 12.0, (double) tick));
    }
    assertThat(malformed).isGreaterThan(100);
    assertThat(refusals).contains(Refusal.MALFORMED);
  }
}
