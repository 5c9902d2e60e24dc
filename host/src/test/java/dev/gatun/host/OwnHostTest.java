package dev.gatun.host;

import static dev.gatun.host.ownhost.OwnPipeline.PIXELS;
import static dev.gatun.host.ownhost.OwnPipeline.REACH;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.examples.swarm.Swarm;
import dev.gatun.examples.swarm.SwarmBots;
import dev.gatun.examples.swarm.SwarmDrawing;
import dev.gatun.frame.FrameBody;
import dev.gatun.frame.FrameExchange;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.host.ownhost.OwnDevice;
import dev.gatun.host.ownhost.OwnPipeline;
import dev.gatun.host.ownhost.OwnTarget;
import dev.gatun.rollback.App;
import dev.gatun.rollback.BotPlayers;
import dev.gatun.rollback.event.VisualEvent;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VK10;

/**
 * A host with its own Vulkan device, pipeline, layout and clock, which draws swarm on a second
 * thread, as the manual describes. {@code -Dgatun.picture=FILE} keeps its last picture.
 */
class OwnHostTest {
  private static final int FRAMES_IN_FLIGHT = 2;
  private static final int TICKS = 90;
  private static final int ENTITIES = 3000;
  private static final double FRACTION = 0.5;

  /** An entity as the test expects to see it, read by its handle and without the extract. */
  private record Expected(double x, double y, int team, double radius) {}

  private static final class Frame {
    final FrameView view = new FrameView();
    final InstanceBuffer buffer;
    long vertexBuffer;
    long tick;
    int eventsSoFar;
    final Map<Long, Expected> byNetworkId = new HashMap<>();

    Frame(OwnDevice gpu) {
      buffer =
          InstanceBuffer.growing(
              bytes -> {
                OwnDevice.Mapped mapped = gpu.map(bytes, VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
                vertexBuffer = mapped.handle();
                return mapped.memory();
              });
    }
  }

  private final List<VisualEvent.Phase> heard = new ArrayList<>();

  @Test
  void swarmIsDrawnFromASecondThreadWithEveryPixelOnItsEntity() throws Exception {
    Graphics.requireVulkan();
    List<String> errors = new CopyOnWriteArrayList<>();
    try (OwnDevice gpu = new OwnDevice(errors)) {
      FrameExchange<Frame> frames = new FrameExchange<>(FRAMES_IN_FLIGHT, () -> new Frame(gpu));
      FutureTask<Integer> drawing = new FutureTask<>(() -> draw(gpu, frames));
      Thread thread = Thread.ofPlatform().name("drawing").start(drawing);
      try {
        simulate(frames, drawing);
        assertThat(drawing.get()).as("different frames drawn").isGreaterThanOrEqualTo(TICKS / 10);
      } finally {
        thread.interrupt();
        thread.join();
      }
    }
    assertThat(errors).isEmpty();
    assertThat(heard).contains(VisualEvent.Phase.PREDICTED, VisualEvent.Phase.CONFIRMED);
  }

  private static void simulate(FrameExchange<Frame> frames, FutureTask<?> drawer) {
    int[] events = {0};
    Drawing drawing = Drawing.forPlayer(0).onEvent(frames::addEvent).onEvent(_ -> events[0]++);
    new SwarmDrawing().describe(drawing);
    try (App app = App.builder(new Swarm()).players(4).entities(ENTITIES).threads(1).build();
        FrameBody body =
            new FrameBody(app, drawing, OwnPipeline.layout(field(app.view(), "Team.player")))) {
      BotPlayers bots = new BotPlayers(new SwarmBots(), app);
      while (app.tick() < TICKS) {
        bots.play();
        app.step();
        Frame frame = frames.next();
        body.extract(FRACTION, frame.buffer, frame.view);
        frame.tick = app.tick();
        frame.eventsSoFar = events[0];
        expect(app, frame.byNetworkId);
        frames.publish();
        // Only so that some frames are drawn however busy the machine is. The rest race.
        while (app.tick() % 10 == 0 && !drawer.isDone() && !frames.awaitTaken(10_000_000)) {}
      }
    }
  }

  /** Returns how many different frames it drew. */
  private int draw(OwnDevice gpu, FrameExchange<Frame> frames) throws IOException {
    List<OwnTarget> targets = List.of(new OwnTarget(gpu), new OwnTarget(gpu));
    Frame[] inFlight = new Frame[FRAMES_IN_FLIGHT];
    Set<Long> ticks = new HashSet<>();
    for (int slot = 0; !Thread.interrupted(); slot = (slot + 1) % FRAMES_IN_FLIGHT) {
      MemorySegment pixels = targets.get(slot).await();
      if (inFlight[slot] != null) {
        check(inFlight[slot], pixels);
        ticks.add(inFlight[slot].tick);
        if (inFlight[slot].tick == TICKS) {
          keep(pixels);
          break;
        }
      }
      inFlight[slot] = frames.take(event -> heard.add(event.phase()));
      if (inFlight[slot] != null) {
        assertThat(heard).hasSize(inFlight[slot].eventsSoFar);
        targets.get(slot).draw(inFlight[slot].view, inFlight[slot].vertexBuffer);
      }
    }
    return ticks.size();
  }

  private static void expect(App app, Map<Long, Expected> byNetworkId) {
    WorldView now = app.view();
    WorldView then = app.history().at(app.tick() - 1);
    Field x = field(now, "Position.x");
    Field y = field(now, "Position.y");
    Field player = field(now, "Team.player");
    Component<?> drone = (Component<?>) field(now, "Drone.phase").owner();
    byNetworkId.clear();
    Entities all = now.select(Query.all((Component<?>) x.owner()));
    for (int i = 0; i < all.size(); i++) {
      long entity = all.entity(i);
      WorldView from = then.isAlive(entity) ? then : now;
      boolean hasTeam = now.has(entity, (Component<?>) player.owner());
      byNetworkId.put(
          now.networkId(entity),
          new Expected(
              get(from, entity, x) * (1 - FRACTION) + get(now, entity, x) * FRACTION,
              get(from, entity, y) * (1 - FRACTION) + get(now, entity, y) * FRACTION,
              hasTeam ? (int) now.bits(entity, player) + 1 : 0,
              0.6 * (now.has(entity, drone) ? 2.6 : hasTeam ? 5 : 13)));
    }
  }

  private static void check(Frame frame, MemorySegment pixels) {
    Set<Long> seen = new HashSet<>();
    for (int pixel = 0; pixel < PIXELS * PIXELS; pixel++) {
      long id = pixels.get(JAVA_LONG_UNALIGNED, 16L * pixel + 8);
      if (id == 0) {
        continue;
      }
      seen.add(id);
      int row = pixel / PIXELS;
      double x = ((pixel % PIXELS + 0.5) * 2 / PIXELS - 1) * REACH;
      double y = (1 - (row + 0.5) * 2 / PIXELS) * REACH;
      int team = pixels.get(JAVA_INT_UNALIGNED, 16L * pixel + 4);
      Expected entity = frame.byNetworkId.get(id);
      if (entity == null
          || entity.team != team
          || Math.hypot(entity.x - x, entity.y - y) > entity.radius + 0.01) {
        throw new AssertionError(
            "State %d shows team %d at %s, %s for %s".formatted(frame.tick, team, x, y, entity));
      }
    }
    assertThat(seen.size()).as("entities in view").isGreaterThan(ENTITIES / 2);
  }

  private static void keep(MemorySegment pixels) throws IOException {
    String file = System.getProperty("gatun.picture");
    if (file != null) {
      BufferedImage picture = new BufferedImage(PIXELS, PIXELS, BufferedImage.TYPE_INT_RGB);
      for (int pixel = 0; pixel < PIXELS * PIXELS; pixel++) {
        picture.setRGB(pixel % PIXELS, pixel / PIXELS, pixels.get(JAVA_INT_UNALIGNED, 16L * pixel));
      }
      ImageIO.write(picture, "png", new File(file));
    }
  }

  /** Swarm keeps its components to itself, so they are found by name. */
  static Field field(WorldView world, String name) {
    return world.components().stream()
        .flatMap(component -> component.fields().stream())
        .filter(field -> field.toString().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static double get(WorldView world, long entity, Field field) {
    return world.numbers().toDouble(field, world.bits(entity, field));
  }
}
