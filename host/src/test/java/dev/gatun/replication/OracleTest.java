package dev.gatun.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.host.load.ViewAudit;
import dev.gatun.match.Refusal;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every client is decoded and compared with the server. -Dgatun.seeds=N runs more. */
class OracleTest {
  private static final int SEEDS = Integer.getInteger("gatun.seeds", 1);

  /** Reading retained states is slow, so a short run compares only every third. */
  private static final int STRIDE = SEEDS > 1 ? 1 : 3;

  private static final int PLAYERS = 4;

  @Test
  void trackedClientsEqualTheServer() {
    assertNoMismatch(Detection.TRACKED);
  }

  @Test
  void explicitClientsEqualTheServer() {
    assertNoMismatch(Detection.EXPLICIT);
  }

  @Test
  void scannedClientsEqualTheServer() {
    assertNoMismatch(Detection.SCAN);
  }

  @Test
  void clientsEqualTheServerWhileParentsComeAndGo() {
    for (int seed = 1; seed <= 2 * SEEDS; seed++) {
      Fair game = new Fair(200);
      game.hasParents = true;
      Detection detection = seed % 2 == 0 ? Detection.TRACKED : Detection.EXPLICIT;
      assertEquals(List.of(), play(game, detection, seed, 200, false).stream().limit(5).toList());
    }
  }

  @Test
  void clientsEqualTheServerWithABarrierInMidTick() {
    for (int seed = 1; seed <= 2 * SEEDS; seed++) {
      Fair game = new Fair(200);
      game.hasBarrier = true;
      game.hasParents = seed % 4 == 1;
      Detection detection = seed % 2 == 0 ? Detection.TRACKED : Detection.EXPLICIT;
      assertEquals(List.of(), play(game, detection, seed, 200, false).stream().limit(5).toList());
    }
  }

  @Test
  void theOracleCatchesOneRemovedPushWhichTrackingDoesNotNeed() {
    Fair game = new Fair(200);
    game.forgetsOnePush = true;
    List<String> found = play(game, Detection.EXPLICIT, 1, 100, false);
    assertFalse(found.isEmpty());
    assertTrue(found.stream().allMatch(line -> line.contains("Life.health")), found::toString);
    assertEquals(List.of(), play(game, Detection.TRACKED, 1, 100, false));
  }

  @Test
  void tablesOfSeveralChunksReplicate() {
    Fair game = new Fair(5000);
    game.changesPerTick = 600;
    try (Rig rig = new Rig(game, 2, server -> server.detection(Detection.EXPLICIT))) {
      Rig.Client client = rig.join(0);
      rig.run(20);
      assertTrue(client.mirror().size() > 100);
      assertEquals(List.of(), client.mismatches());
    }
  }

  private static void assertNoMismatch(Detection detection) {
    for (long seed = 1; seed <= SEEDS; seed++) {
      long own = seed * 10 + detection.name().length();
      assertEquals(
          List.of(),
          play(new Fair(200), detection, own, 450, true).stream().limit(5).toList(),
          "seed " + own);
    }
  }

  private static List<String> play(
      Fair game, Detection detection, long seed, int ticks, boolean expectsSkips) {
    Conditions rough =
        Conditions.PERFECT
            .withLatency(Duration.ofMillis(80), Duration.ofMillis(15))
            .withLoss(0.05)
            .withDisorder(0.05, 0.05);
    SimulatedNetwork network = new SimulatedNetwork(seed, rough);
    List<String> found = new ArrayList<>();
    AppBuilder app = App.builder(game).seed(seed).players(PLAYERS).historyTicks(64);
    try (Rig rig =
        new Rig(
            app,
            Fair.REPLICATION,
            network,
            server -> server.detection(detection).allowScan().maxSpectators(1))) {
      rig.playersReturn = true;
      Host host = new Host(rig, new SplittableRandom(seed));
      rig.onSnapshot =
          client -> {
            client.settings = host.standpointAt(client);
            if (client.mirror().tick() >= rig.server.history().oldestTick()
                && client.mirror().tick() % STRIDE == 0) {
              client
                  .mismatches()
                  .forEach(
                      line ->
                          found.add(
                              "state "
                                  + client.mirror().tick()
                                  + ", peer "
                                  + client.peer
                                  + ", "
                                  + line));
            }
            if (client.ticks.size() % (4 * STRIDE) == 0) {
              client.checkReplica();
            }
          };
      IntStream.of(0, 1, 2, RemoteClient.SPECTATOR).forEach(rig::dial);
      for (int tick = 0; tick < ticks; tick++) {
        host.meddle(tick);
        rig.run(1);
      }
      for (Rig.Client client : rig.clients.subList(1, rig.clients.size())) {
        assertTrue(client.connection.isInPlay(), client.connection.network::closeReason);
        assertTrue(client.ticks.size() > 5 && client.mirror().size() > 0);
      }
      if (expectsSkips) {
        assertTrue(rig.server.figures().skippedFrames() > 200);
        assertTrue(
            rig.clients.get(1).ticks.getLast() > ticks - 40,
            "the client that stopped reading came back");
      }
      assertEquals(0, rig.server.refused(Refusal.MALFORMED));
    }
    return found;
  }

  /** Joins, leaves, stalls and redirections, and a record of where each client looked from when. */
  private static final class Host {
    private final Rig rig;
    private final SplittableRandom random;
    private final Map<Integer, TreeMap<Long, ViewAudit.ClientSettings>> standpoints =
        new HashMap<>();

    Host(Rig rig, SplittableRandom random) {
      this.rig = rig;
      this.random = random;
    }

    ViewAudit.ClientSettings standpointAt(Rig.Client client) {
      var entry =
          standpoints.getOrDefault(client.peer, new TreeMap<>()).floorEntry(client.mirror().tick());
      return entry != null ? entry.getValue() : client.settings;
    }

    void meddle(int tick) {
      switch (tick) {
        case 40 -> rig.dial(3);
        // For longer than the traces last, so that it must be given everything again.
        case 60 -> rig.clients.get(1).reads = false;
        case 400 -> rig.clients.get(1).reads = true;
        case 150 -> rig.clients.get(0).connection.close();
        case 200 -> rig.dial(0);
        default -> {}
      }
      for (RemoteClient client : rig.server.clients()) {
        if (random.nextInt(25) == 0) {
          client.setBytesPerSecond(client.player() == 2 || random.nextInt(4) == 0 ? 4000 : 1 << 20);
        }
        if (random.nextInt(client.player() < 0 ? 3 : 40) == 0) {
          redirect(client);
        }
      }
    }

    private void redirect(RemoteClient client) {
      int profile = random.nextInt(4) / 3;
      double[] viewpoints =
          random
              .doubles(2L * random.nextInt(client.player() < 0 ? 1 : 0, 3), -10, Fair.SIDE + 10)
              .toArray();
      int team =
          client.player() < 0 ? (int) (rig.server.tick() / 50 % 4) - 1 : ViewAudit.OBSERVERS_TEAM;
      client.setProfile(profile == 0 ? Fair.NEAR : Fair.SCOUT);
      client.setViewpoints(viewpoints);
      if (client.player() < 0) {
        client.setTeam(team);
      }
      standpoints
          .computeIfAbsent(client.peer(), _ -> new TreeMap<>())
          .put(
              rig.server.tick() + 1,
              new ViewAudit.ClientSettings(
                  client.player(), profile, team, Arrays.stream(viewpoints).boxed().toList()));
    }
  }
}
