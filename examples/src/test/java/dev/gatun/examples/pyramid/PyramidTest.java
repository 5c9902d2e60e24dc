package dev.gatun.examples.pyramid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.frame.FrameBody;
import dev.gatun.frame.FrameInput;
import dev.gatun.frame.FrameOutputs;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.TickPolicy;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.jolt.Body;
import dev.gatun.jolt.BodyPose;
import dev.gatun.jolt.Physics;
import dev.gatun.replay.Loaded;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.verify.Checker;
import dev.gatun.verify.SyncTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PyramidTest {
  private static final int TICKS = 4000;
  private static final Query BALLS = Query.all(Balls.TYPE);

  @BeforeAll
  static void requirePhysics() {
    if (!"true".equals(System.getenv("CI"))) {
      assumeTrue(Physics.whyUnavailable().isEmpty(), () -> Physics.whyUnavailable().orElseThrow());
    }
  }

  /** Two bots at a small pyramid game. */
  private static final class Table implements AutoCloseable {
    final App app;
    final List<Bot> bots = List.of(new PyramidBots().create(0, 7), new PyramidBots().create(1, 7));

    Table(int threads) {
      app = match(threads).build();
    }

    static AppBuilder match(int threads) {
      return App.builder(new Pyramid()).players(2).seed(7).entities(5000).threads(threads);
    }

    void play() {
      for (int player = 0; player < bots.size(); player++) {
        bots.get(player).play(app.view(), app.tick(), app.input(player));
      }
      app.step();
    }

    @Override
    public void close() {
      app.close();
    }
  }

  private static List<Float> heights(WorldView world) {
    List<Float> heights = new ArrayList<>();
    world.forEach(Box.ALL, box -> heights.add(world.get(box, BodyPose.POSITION.y())));
    return heights;
  }

  @Test
  void itHasItsFullSizeAndRateAndStandsWhenLeftAlone() {
    try (App app = App.builder(new Pyramid()).build()) {
      assertThat(app.view().count(Query.all(Motes.TYPE))).isEqualTo(100_000);
      assertThat(app.view().count(Query.all(Body.TYPE))).isEqualTo(56);
      for (int frame = 0; frame < 16; frame++) {
        assertThat(app.advanceNanos(62_500_000)).isEqualTo(32);
      }
      assertThat(
              heights(app.view()).stream()
                  .map(height -> Math.round(height - 0.5f))
                  .filter(layer -> layer == 4))
          .hasSize(1);
    }
  }

  @Test
  void theBotsLetItSleepWakeItScoreAndRebuildItAlikeOnEveryMachine() {
    try (Table table = new Table(1)) {
      StringBuilder story = new StringBuilder();
      List<Float> before = List.of();
      long digest = 0;
      while (table.app.tick() < TICKS) {
        table.play();
        if (table.app.tick() % 8 == 0) {
          List<Float> now = heights(table.app.view());
          story.append(now.equals(before) ? 's' : 'm');
          before = now;
          digest = digest * 31 + now.hashCode();
        }
      }
      assertThat(story).matches("m+s+m+.*");
      assertThat(table.app.view().get(MatchView.HITS.get(0))).isPositive();
      assertThat(table.app.view().get(MatchView.HITS.get(1))).isPositive();
      assertThat(table.app.statistics().destroyed()).isGreaterThan(55);
      assertThat(table.app.view().count(Box.ALL)).isEqualTo(55);
      assertThat(Long.toHexString(digest)).isEqualTo("f4722ed7a990f946");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void rollbacksOfOneToTwelveTicksFromEveryPhaseGiveTheStraightRun(int threads) {
    Set<List<Long>> tried = new HashSet<>();
    try (Table straight = new Table(1);
        Table rolling = new Table(threads)) {
      for (long tick = 1; tick <= TICKS; tick++) {
        straight.play();
        rolling.play();
        long length = Math.min(tick, 1 + tick / 8 % 12);
        tried.add(List.of(tick % 8, length));
        rolling.app.restore(tick - length);
        while (rolling.app.tick() < tick) {
          rolling.app.step();
        }
        assertThat(rolling.app.hash()).as("state %d", tick).isEqualTo(straight.app.hash());
      }
    }
    assertThat(tried).hasSize(8 * 12);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void itPassesTheSyncTestThroughARebuild(int threads) {
    SyncTest.of(Table.match(threads)).bots(new PyramidBots()).run(TICKS).assertPassed();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void wronglyGuessedThrowsAndRebuildsLeaveNoTraceOnceCorrected(int threads) {
    SplittableRandom random = new SplittableRandom(threads);
    Command guess = new Command(ThrowView.TYPE);
    int withOtherBodies = 0;
    try (Table straight = new Table(1);
        App guessing = Table.match(threads).build()) {
      while (straight.app.tick() < TICKS) {
        long first = straight.app.tick();
        for (int late = random.nextInt(1, 13); late > 0; late--) {
          straight.play();
          guess.set(ThrowView.TARGET.y(), random.nextFloat(5));
          guess.set(ThrowView.RELEASE, random.nextInt(4) == 0);
          guess.set(ThrowView.REBUILD, random.nextInt(16) == 0);
          guessing.record(random.nextInt(2), guess);
          guessing.step();
        }
        if (!bodies(guessing.view()).equals(bodies(straight.app.view()))) {
          withOtherBodies++;
        }
        for (long tick = first; tick < guessing.tick(); tick++) {
          for (int player = 0; player < 2; player++) {
            guessing.correct(player, tick, straight.app.command(player, tick));
          }
        }
        guessing.reconcile();
        assertThat(guessing.hash()).as("state %d", guessing.tick()).isEqualTo(straight.app.hash());
      }
    }
    assertThat(withOtherBodies).isGreaterThan(200);
  }

  private static List<Long> bodies(WorldView world) {
    List<Long> bodies = new ArrayList<>();
    world.forEach(Query.all(Body.TYPE), bodies::add);
    return bodies;
  }

  @Test
  void aBotThatSeesOneTickInNineRebuildsOnceEachRound() {
    try (App app = App.builder(new Pyramid()).entities(0).build()) {
      Bot bot = new PyramidBots().create(0, 7);
      List<Long> rebuilds = new ArrayList<>();
      for (long tick = 0; tick < 8000; tick++) {
        if (tick % 9 == 0) {
          bot.play(app.view(), tick, app.input(0));
        }
        app.step();
        if (app.command(0, tick).get(ThrowView.REBUILD)) {
          rebuilds.add(tick);
        }
      }
      assertThat(rebuilds).containsExactly(3591L, 7173L);
    }
  }

  @Test
  void aClickOnTheTopBoxKnocksItDown() {
    try (App app = App.builder(new Pyramid()).entities(0).build()) {
      Devices devices = new Devices();
      Vector3d eye = new Vector3d(13, 6.5, 13);
      devices.onRay(eye, new Vector3d(0, 4.6, 0).sub(eye).normalize());
      devices.onKey(Key.MOUSE_LEFT, true);
      PyramidDrawing.steer(0, devices, app.input(0));
      while (app.tick() < 1024) {
        app.step();
      }
      assertThat(app.view().get(MatchView.HITS.get(0))).isOne();
      assertThat(heights(app.view())).allMatch(height -> height < 4);
      assertThat(app.view().count(BALLS)).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 3e38f, -3e38f})
  void noCommandCanFailATickOrFloodTheWorld(float target) {
    try (App app = App.builder(new Pyramid()).players(8).entities(0).build()) {
      Command command = new Command(ThrowView.TYPE);
      command.set(ThrowView.TARGET.x(), target);
      command.set(ThrowView.TARGET.y(), target);
      command.set(ThrowView.RELEASE, true);
      while (app.tick() < 2000) {
        command.set(ThrowView.REBUILD, app.tick() % 500 < 20);
        for (int player = 0; player < 8; player++) {
          app.record(player, command);
        }
        app.step();
      }
      assertThat(app.view().count(BALLS)).isBetween(8, 8 * 13);
    }
  }

  /** The files were written with physics state version 2, and are never made again. */
  @Test
  void aReplayOfPhysicsVersionTwoPlaysToItsHashesAndItsSaveGoesOn() throws IOException {
    Path folder = Path.of("src/test/resources/physics-state-2");
    Snapshot save = Snapshot.read(folder.resolve("pyramid.save"));
    try (Replay replay = Replay.open(folder.resolve("pyramid.replay"));
        Playback playback = replay.play(App.builder(new Pyramid()));
        Loaded loaded = save.load(App.builder(new Pyramid()))) {
      while (playback.tick() < save.tick()) {
        assertThat(playback.step()).isTrue();
      }
      App app = loaded.app();
      assertThat(app.hash()).isEqualTo(save.hash()).isEqualTo(playback.simulation().hash());
      assertThat(app.view().get(MatchView.HITS.get(0))).isPositive();
      List<Float> saved = heights(app.view());
      while (app.tick() < save.tick() + 512) {
        app.step();
      }
      assertThat(heights(app.view())).isNotEqualTo(saved).hasSizeGreaterThan(45);
    }
  }

  @Test
  void itsRulesPassTheBytecodeChecker() {
    Checker.check(new Pyramid()).assertPassed();
  }

  @Test
  void aBallIsDrawnAtAnEvenPaceBetweenPhysicsSteps() {
    try (App app = App.builder(new Pyramid()).entities(0).build()) {
      app.input(0).set(ThrowView.TARGET.y(), 12f).set(ThrowView.RELEASE, true);
      while (app.tick() < 32) {
        app.step();
      }
      long[] ball = {0};
      app.view().forEach(BALLS, entity -> ball[0] = entity);
      Drawing drawing = Drawing.forPlayer(0);
      new PyramidDrawing().describe(drawing);
      FrameBody body = new FrameBody(app, drawing);
      FrameInput input = new FrameInput().tick(TickPolicy.PLAYING, 1_300_000);
      FrameView view = new FrameView();
      Vector3d drawn = new Vector3d();
      double before = 0;
      // Frames are shorter than ticks, and the ball covers 10 m of x in 0.35 s.
      for (int frame = 0; frame < 60; frame++) {
        body.compose(input, view, new FrameOutputs());
        assertThat(body.locate(ball[0], drawn)).isTrue();
        if (frame > 0) {
          assertThat(before - drawn.x)
              .as("frame %d", frame)
              .isCloseTo(0.0013 * 10 / 0.35, within(1e-3));
        }
        before = drawn.x;
      }
    }
  }
}
