package dev.gatun.replication.prediction;

import com.carrotsearch.hppc.LongHashSet;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.ecs.engine.NetworkIdIndex;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.Replica;
import dev.gatun.replication.input.InputCodec;
import dev.gatun.replication.input.InputRing;
import dev.gatun.replication.input.LagCompensation;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.History;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * The world that a client predicts in. Its states are numbered as the server's. Up to the newest
 * snapshot they are the server's alone, and the later ones are what the predicted systems make of
 * the player's inputs. Each snapshot replaces those, so no wrong guess outlives it.
 */
final class PredictedWorld implements AutoCloseable {
  final World world;
  final History history;
  final InputRing inputs;
  final Replica replica;

  /** Gives the entity of a network id, or none. */
  final LongUnaryOperator handles;

  private final EngineWorld engine;
  private final Mirror mirror;
  private final int player;
  private final List<Query> shared;
  private final LongHashSet predictedIds = new LongHashSet(64);
  private final ShownEvents events;
  private final PredictionDigests digests;
  private final InputCodec codec;
  private final LagCompensation sight;
  private final Command command;
  private final Command idle;
  private final List<CommandView> commands;
  private final Moment seen = new Moment();
  private final LongList newcomers = new LongList();
  private final Consumer<WorldEditor> applySnapshot = this::applySnapshot;

  private final LongUnaryOperator networkIds;

  /** The newest state that the server has sent, or -1. */
  long snapshotTick = -1;

  private boolean corrected;
  long corrections;
  long ticksRun;

  PredictedWorld(ClientGame game, Mirror mirror, int player, ShownEvents events) {
    this.mirror = mirror;
    this.player = player;
    this.events = events;
    shared = game.prediction().entities();
    // Of its spawns it predicts only the player's, whose network ids are sure to be the server's.
    world = game.world().build(game.prediction().systems(), PredictedSystems.TAG, player);
    engine = new EngineWorld(world);
    history = History.of(world, game.historyTicks());
    replica = new Replica(mirror);
    inputs = new InputRing(game.historyTicks());
    digests = new PredictionDigests(game.written(), player, game.historyTicks());
    CommandType<?> type = game.settings().commandType();
    codec = new InputCodec(type, world.view().numbers());
    sight = new LagCompensation(game.prediction(), history, game.settings().ticksPerSecond());
    command = new Command(type);
    idle = new Command(type);
    commands =
        IntStream.range(0, game.settings().players())
            .<CommandView>mapToObj(each -> each == player ? command : idle)
            .toList();
    handles = new NetworkIdIndex(new StateReader(world.view()))::handleOf;
    networkIds = entity -> PredictionDigests.networkId(world.view(), entity);
  }

  /** Drops the predicted states, before one or more calls of {@link #amend}. */
  void rewind() {
    corrected = false;
    newcomers.clear();
    if (snapshotTick >= 0) {
      history.restore(snapshotTick);
    }
  }

  /** Makes the mirror's state the newest. */
  void amend() {
    long state = mirror.tick();
    if (snapshotTick < 0 || state - snapshotTick >= history.historyTicks()) {
      EngineHistory.of(history).renumber(state);
    }
    // The states that the client was not sent repeat the last, and are never read.
    while (world.tick() < state - 1) {
      engine.stepWithoutSystems(_ -> {});
      history.capture();
    }
    if (world.tick() < state) {
      engine.stepWithoutSystems(applySnapshot);
    } else {
      world.edit(applySnapshot);
    }
    history.capture();
    snapshotTick = state;
    // The later snapshots of a batch meet the same wrong guess.
    if (!corrected && digests.contradicts(state, world.view(), newcomers)) {
      corrected = true;
      corrections++;
    }
  }

  private void applySnapshot(WorldEditor editor) {
    replica.apply(editor);
    for (int i = 0; i < mirror.goneCount(); i++) {
      predictedIds.remove(mirror.gone(i).networkId());
    }
    for (int i = 0; i < mirror.changedCount() && player >= 0; i++) {
      long networkId = mirror.changed(i).networkId();
      long entity = replica.handleOf(networkId);
      boolean predicted = mirror.changed(i).isOwn() || isShared(editor, entity);
      if (predicted == editor.has(entity, PredictedSystems.TAG)) {
        continue;
      }
      if (predicted) {
        editor.add(entity, PredictedSystems.TAG);
        predictedIds.add(networkId);
        if (!digests.wasForeseen(networkId)) {
          newcomers.accept(entity);
        }
      } else {
        editor.remove(entity, PredictedSystems.TAG);
        predictedIds.remove(networkId);
      }
    }
  }

  private boolean isShared(WorldView state, long entity) {
    for (int i = 0; i < shared.size(); i++) {
      if (Views.matches(state, entity, shared.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** Keeps the player's input for a tick, with the verdict that the server is expected to give. */
  void enter(long tick, CommandView entered, Moment shown, LongUnaryOperator shownIds) {
    codec.write(entered, shown, shownIds, tick, inputs);
    codec.read(inputs, tick, handles, command, seen);
    if (seen.later <= snapshotTick) {
      sight.judge(player, command, world.view(), seen, tick, snapshotTick);
      codec.write(command, seen, networkIds, tick, inputs);
    }
  }

  /** Gives the player's input for a tick, with the handles of another world. */
  void read(long tick, LongUnaryOperator otherHandles, Command into) {
    if (inputs.holds(tick)) {
      codec.read(inputs, tick, otherHandles, into, seen);
    } else {
      into.clear();
    }
  }

  /** Runs the predicted systems until the world is at that state, or later. */
  void runUntil(long state) {
    while (world.tick() < state && player >= 0) {
      long tick = world.tick();
      read(tick, handles, command);
      step();
      history.capture();
      ticksRun++;
      TickLog log = history.latestLog();
      int spawned = 0;
      for (int i = 0; i < log.size(); i++) {
        if (log.change(i) == TickLog.Change.SPAWNED && NetworkId.player(log.origin(i)) == player) {
          spawned++;
        }
      }
      digests.predicted(tick + 1, world.view(), spawned);
      noteEvents(tick, log.events());
    }
  }

  /** The server leaves out a command that makes a system throw, and so does this. */
  private void step() {
    try {
      world.step(commands, idle);
    } catch (TickAbortedException aborted) {
      command.clear();
      world.step(commands, idle);
    }
  }

  /** An exclusive system also meets remote entities, whose events only the server can tell. */
  private void noteEvents(long tick, TickLog.Emitted emitted) {
    for (int i = 0; i < emitted.size(); i++) {
      EventType<?> type = emitted.type(i);
      long cause = emitted.sourceOrigin(i) != 0 ? emitted.sourceOrigin(i) : emitted.targetOrigin(i);
      if (type != EventType.SPAWNED
          && type != EventType.DESTROYED
          && (cause == 0 || isPredicted(cause))) {
        events.predicted(tick, emitted, i, networkIds);
      }
    }
  }

  /** Whether the client predicts that entity, or did until it died. */
  boolean isPredicted(long networkId) {
    return replica.handleOf(networkId) == Entity.NONE
        ? networkId != 0 && digests.wasForeseen(networkId)
        : ownsOrShares(networkId);
  }

  /** Whether the newest snapshot has that entity, as one that the client predicts. */
  boolean ownsOrShares(long networkId) {
    return predictedIds.contains(networkId);
  }

  /** Whether the newest snapshot has that entity, as one that the client does not predict. */
  boolean isRemote(long networkId) {
    return replica.handleOf(networkId) != Entity.NONE && !ownsOrShares(networkId);
  }

  @Override
  public void close() {
    world.close();
  }
}
