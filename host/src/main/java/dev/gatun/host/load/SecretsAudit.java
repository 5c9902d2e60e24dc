package dev.gatun.host.load;

import dev.gatun.ecs.WorldView;
import dev.gatun.replication.Replication;
import dev.gatun.rollback.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Checks that no byte to a client depends on what it may not see. It keeps two copies of a server's
 * world, forges the client's secrets in one, and compares the snapshots that the two lead to, under
 * budgets and stalls that come and go. It allocates freely.
 */
public final class SecretsAudit implements AutoCloseable {
  private static final int MEAN_TICKS_OF_A_BUDGET = 20;
  private static final int ENTITIES_PER_TICK = 200;
  private static final long[] CREDITS = {1 << 20, 1 << 20, 1 << 20, 400, 40, 0};

  private final Simulation server;
  private final Replication replication;
  private final SplittableRandom random;
  private final ShadowServer faithful;
  private final ShadowServer forged;
  private final int player;
  private final List<String> leaks = new ArrayList<>();
  private int team = -1;
  private long credit = CREDITS[0];
  private boolean canReceive = true;
  private long nextTick;
  private long forgedValues;
  private long comparedBytes;

  /** An audit of what one of the server's players, whom the seed picks, is sent. */
  public SecretsAudit(Simulation server, Replication replication, long seed) {
    this.server = server;
    this.replication = replication;
    random = new SplittableRandom(seed);
    player = random.nextInt(server.settings().players());
    faithful = new ShadowServer(server, replication, player);
    forged = new ShadowServer(server, replication, player);
  }

  /**
   * Takes in the server's newest state, if that is new. Of a large world it leaves out states, so
   * that the cost of a tick stays about the same. After a leak it does nothing.
   */
  public void follow() {
    long tick = server.tick();
    if (tick < nextTick || tick == server.history().oldestTick() || !leaks.isEmpty()) {
      return;
    }
    nextTick = tick + 1 + server.view().count() / ENTITIES_PER_TICK;
    faithful.copy(server.view(), server.history().latestLog().events(), ShadowServer.Forgery.NONE);
    WorldView state = faithful.world.view();
    ViewAudit.Observer client = new ViewAudit(replication, state).observer(player, team);
    team = client.team();
    SecretForger forger = new SecretForger(replication.declared(), state, client, random);
    forged.copy(state, faithful.history.latestLog().events(), forger);
    forgedValues += forger.forged;
    if (random.nextInt(MEAN_TICKS_OF_A_BUDGET) == 0) {
      credit = CREDITS[random.nextInt(CREDITS.length)];
      canReceive = random.nextInt(5) > 0;
    }
    byte[] expected = faithful.snapshot(canReceive, credit);
    int differs = Arrays.mismatch(expected, forged.snapshot(canReceive, credit));
    comparedBytes += expected.length;
    if (differs >= 0) {
      leaks.add(
          "state %d: byte %d of player %d's snapshot depends on what it may not see"
              .formatted(tick, differs, player));
    }
  }

  /** The first leak, if there was one. */
  public List<String> leaks() {
    return List.copyOf(leaks);
  }

  public long forgedValues() {
    return forgedValues;
  }

  public long comparedBytes() {
    return comparedBytes;
  }

  @Override
  public void close() {
    faithful.close();
    forged.close();
  }
}
