package dev.gatun.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.BadFileException;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Ticks that fail, and ticks that wait for the disk. */
@Timeout(120)
class JournalTest {
  @TempDir Path folder;

  /** A disk that a test can stall and break. */
  private static final class Disk implements WritableByteChannel {
    final Semaphore gate = new Semaphore(1);
    final AtomicBoolean broken = new AtomicBoolean();

    @Override
    public int write(ByteBuffer bytes) throws IOException {
      gate.acquireUninterruptibly();
      gate.release();
      if (broken.get()) {
        throw new IOException("No space left on device");
      }
      int length = bytes.remaining();
      bytes.position(bytes.limit());
      return length;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }

  private static void awaitFrame(Rig rig, Rig.Client client, long tick) {
    while (client.mirror().tick() < tick) {
      rig.exchange();
      LockSupport.parkNanos(100_000);
    }
  }

  @Test
  void aTickWhoseSystemOrBarrierFailsSendsNothingAndCanBeTriedAgain() {
    Fair game = new Fair(100);
    try (Rig rig = new Rig(game, 1, server -> server.detection(Detection.EXPLICIT))) {
      Rig.Client client = rig.join(0);
      rig.run(5);
      List<SystemSpec.Exclusive> faults =
          List.of(
              (_, _) -> {
                throw new IllegalStateException("a fault");
              },
              (_, tick) ->
                  tick.outbox()
                      .set(tick.outbox().spawn(Archetype.of(Fair.Quest.TYPE)), Fair.Item.WEAR, 1));
      for (SystemSpec.Exclusive fault : faults) {
        game.script = fault;
        ServerFigures before = rig.server.figures();
        assertThrows(TickAbortedException.class, rig.server::step);
        rig.exchange();
        assertEquals(before, rig.server.figures());
        assertEquals(5, client.mirror().tick());
      }
      rig.run(game, (_, _) -> {});
      assertEquals(6, client.mirror().tick());
      assertEquals(List.of(), client.mismatches());
    }
  }

  @Test
  void aCommandThatMakesASystemThrowIsCutAndTheOthersStandAmongFewOrMany() {
    record Say(int number) {}
    CommandType<Say> type = CommandType.of(Say.class);
    IntField number = type.intField("number");
    SystemSpec divide =
        SystemSpec.named("divide")
            .exclusive(
                (_, tick) ->
                    IntStream.range(0, tick.players())
                        .forEach(
                            player -> Math.floorDiv(1, tick.command(player).get(number) - 13)));
    for (int players : new int[] {4, 40}) {
      AppBuilder app = App.builder(rules -> rules.commands(type).systems(divide)).players(players);
      try (Rig rig =
          new Rig(
              app,
              Replication.builder().build(),
              new SimulatedNetwork(1, Conditions.PERFECT),
              server -> server)) {
        IntStream.range(0, players)
            .forEach(player -> rig.server.input(player).set(number, player == 2 ? 13 : 1));
        rig.run(8);
        assertEquals(8, rig.events(ServerEvent.CommandsSkipped.class).size());
        IntStream.range(0, players)
            .forEach(
                player ->
                    assertEquals(player == 2 ? 0 : 1, rig.server.command(player, 7).get(number)));
      }
    }
  }

  @Test
  void framesWaitForTheDiskAndTheTickDoesNot() {
    Disk disk = new Disk();
    try (Rig rig = new Rig(new Fair(100), 1, server -> server.journal(disk))) {
      Rig.Client client = rig.join(0);
      rig.run(3);
      awaitFrame(rig, client, 3);
      disk.gate.acquireUninterruptibly();
      rig.run(100);
      assertEquals(3, client.mirror().tick());
      disk.gate.release();
      awaitFrame(rig, client, 40);
      while (client.mirror().tick() < 103) {
        rig.run(1);
        LockSupport.parkNanos(1_000_000);
      }
      assertTrue(rig.server.figures().skippedFrames() > 0);
    }
  }

  @Test
  void aTickThatTheJournalCannotWriteIsNeverSentAndTheServerStops() {
    Disk disk = new Disk();
    try (Rig rig = new Rig(new Fair(100), 1, server -> server.journal(disk))) {
      Rig.Client client = rig.join(0);
      rig.run(3);
      awaitFrame(rig, client, 3);
      disk.broken.set(true);
      UncheckedIOException failure =
          assertThrows(
              UncheckedIOException.class,
              () -> {
                rig.run(1);
                awaitFrame(rig, client, 4);
              });
      assertTrue(failure.getMessage().contains("No space left"), failure::getMessage);
      client.run();
      assertEquals(3, client.mirror().tick());
      assertEquals("the server cannot write its journal", client.connection.network.closeReason());
      assertThrows(UncheckedIOException.class, rig.server::step);
    }
  }

  @Test
  void aServerResumesFromWhatAKillWouldLeaveAtOrPastAllThatAClientSaw() throws IOException {
    Path file = folder.resolve("fair.replay");
    Path left = folder.resolve("left.replay");
    Map<Long, Long> hashes = new HashMap<>();
    long seen;
    try (Rig rig = new Rig(new Fair(100), 2, server -> server.journal(file, 25))) {
      Rig.Client client = rig.join(0);
      while (client.mirror().tick() < 60) {
        rig.run(1);
        hashes.put(rig.server.tick(), rig.server.hash());
        awaitFrame(rig, client, rig.server.tick() - 5);
      }
      seen = client.mirror().tick();
      Files.copy(file, left);
      Files.copy(folder.resolve("fair.replay.seats"), folder.resolve("left.replay.seats"));
    }
    try (Rig rig = resume(App.builder(new Fair(100)).historyTicks(64), left)) {
      long resumed = rig.server.tick();
      assertTrue(resumed >= seen);
      assertEquals(hashes.get(resumed), rig.server.hash());
      assertEquals(2, rig.server.settings().players());
      assertTrue(
          Files.exists(folder.resolve("left.replay." + resumed)), "the earlier journal is kept");
      Rig.Client client = rig.join(1);
      rig.run(1);
      assertTrue(rig.server.command(0, resumed).leaves());
      awaitFrame(rig, client, resumed + 1);
      assertEquals(List.of(), client.mismatches());
    }
  }

  private static Rig resume(AppBuilder game, Path file) {
    return new Rig(
        game,
        Fair.REPLICATION,
        new SimulatedNetwork(1, Conditions.PERFECT),
        server -> server.journal(file));
  }

  @Test
  void aChoiceThatDiffersFromTheJournalsIsRefusedAndLeavesItAsItWas() throws IOException {
    Path file = folder.resolve("world");
    AppBuilder first = App.builder(new Fair(10)).seed(987_654).players(3);
    try (Rig rig = resume(first, file)) {
      rig.run(5);
    }
    byte[] before = Files.readAllBytes(file);
    Map<String, UnaryOperator<AppBuilder>> changes =
        Map.of(
            "its seed is not 0", game -> game.seed(0),
            "its public seed was not set to 5", game -> game.publicSeed(5),
            "its number of players is 3, not 1", game -> game.players(1),
            "its number of entities is the game's own, not 7", game -> game.entities(7),
            "its set of options is {}, not {map=moon}", game -> game.options(Map.of("map", "moon")),
            "its number mode is FLOAT, not FIXED", game -> game.numbers(Numbers.fixed()));
    changes.forEach(
        (complaint, change) -> {
          AppBuilder other = change.apply(App.builder(new Fair(10)));
          String said =
              assertThrows(IllegalArgumentException.class, () -> resume(other, file)).getMessage();
          assertTrue(said.contains(complaint) && !said.contains("987654"), said);
        });
    assertTrue(Arrays.equals(before, Files.readAllBytes(file)));
    for (AppBuilder fitting : List.of(first, App.builder(new Fair(10)))) {
      try (Rig rig = resume(fitting, file)) {
        assertEquals(5, rig.server.tick());
        assertEquals(987_654, rig.server.settings().seed());
      }
    }
  }

  @Test
  void aPublicSeedThatWasSetOutlastsAResume() {
    Path file = folder.resolve("world");
    Set<Long> seen = new HashSet<>();
    Game game =
        rules -> {
          seen.add(rules.publicSeed());
          new Fair(10).define(rules);
        };
    AppBuilder first = App.builder(game).publicSeed(5).options(Map.of("map", "moon"));
    for (AppBuilder builder : List.of(first, App.builder(game), first)) {
      try (Rig rig = resume(builder, file)) {
        rig.run(5);
      }
    }
    assertEquals(Set.of(5L), seen);
    assertThrows(IllegalArgumentException.class, () -> resume(first.publicSeed(6), file));
  }

  @Test
  void aMissingFolderIsNamed() {
    Path missing = folder.resolve("missing");
    String said =
        assertThrows(UncheckedIOException.class, () -> runUntil(missing.resolve("world"), 5))
            .getMessage();
    assertTrue(said.contains(missing + " does not exist. Make that folder"), said);
  }

  private static long runUntil(Path file, long tick) {
    try (Rig rig = new Rig(new Fair(10), 1, server -> server.journal(file, 1000))) {
      long resumed = rig.server.tick();
      rig.run((int) (tick - resumed));
      return resumed;
    }
  }

  @Test
  void aJournalThatEndsInZerosResumesAtItsLastWholeBlock() throws IOException {
    Path file = folder.resolve("world");
    runUntil(file, 20);
    byte[] bytes = Files.readAllBytes(file);
    // From within the last checkpoint, which follows the ticks.
    Arrays.fill(bytes, bytes.length - 300, bytes.length, (byte) 0);
    Files.write(file, bytes);

    assertEquals(20, runUntil(file, 30));
    assertEquals(30, runUntil(file, 30));
  }

  @Test
  void aSecondServerIsRefusedAndTheFirstLosesNothing() {
    Path file = folder.resolve("world");
    try (Rig first = new Rig(new Fair(10), 1, server -> server.journal(file))) {
      first.run(5);
      UncheckedIOException refused =
          assertThrows(UncheckedIOException.class, () -> runUntil(file, 5));
      assertTrue(refused.getMessage().contains("being written"), refused::getMessage);
      first.run(5);
    }
    assertEquals(10, runUntil(file, 10));
  }

  @Test
  void everyEarlierJournalWithTicksIsKeptEvenIfItsNameIsTaken() throws IOException {
    Path file = folder.resolve("world");
    runUntil(file, 5);
    Path taken = Files.writeString(folder.resolve("world.5"), "Another world's.");
    for (int restart = 0; restart < 3; restart++) {
      runUntil(file, 5);
    }
    assertEquals("Another world's.", Files.readString(taken));
    assertEquals(
        Set.of("world", "world.seats", "world.5", "world.5.2"), Set.of(folder.toFile().list()));
  }

  @Test
  void aFileThatIsNoJournalIsRefusedAndLeftAsItWas() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.txt"), "Not a replay, and worth keeping.");
    assertThrows(
        BadFileException.class, () -> new Rig(new Fair(10), 1, server -> server.journal(file)));
    assertEquals("Not a replay, and worth keeping.", Files.readString(file));
    assertEquals(List.of("notes.txt"), List.of(folder.toFile().list()));
  }
}
