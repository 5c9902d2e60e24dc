package dev.gatun.rollback.event;

import static dev.gatun.rollback.event.Brawl.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * Checks events against a model that keeps every event in one list and searches it, and a bridge
 * against the whole world.
 */
final class Witness implements TickListener, Bridge.Host<Witness.Puppet> {
  static final class Puppet {
    long origin;
    int name;
    boolean lingers;
  }

  private static final class Shown {
    String key;
    String values;
    long tick;
    long id = -1;
    boolean missing;
  }

  final List<String> heard = new ArrayList<>();
  int revivals;

  private final Simulation simulation;
  private final int window;
  private final SplittableRandom random;
  private final Events events;
  private final Bridge<Puppet> bridge;
  private final Set<Puppet> puppets = new LinkedHashSet<>();
  private final List<String> expected = new ArrayList<>();
  private final List<Shown> open = new ArrayList<>();
  private long nextId;

  Witness(Simulation simulation, int window, long seed) {
    this.simulation = simulation;
    this.window = window;
    random = new SplittableRandom(seed);
    events = Events.of(simulation, window, 10_000);
    bridge = events.bridge(SHOWN, this);
    events.addListener(
        event -> {
          String key = key(event.type(), event.sourceOrigin(), event.targetOrigin(), event.tag());
          String values = event.type() == STRUCK ? "damage " + event.get(STRUCK_DAMAGE) : "";
          heard.add(line(event.phase().name(), event.id(), event.tick(), key, values));
        });
    simulation.addListener(this);
  }

  private static String key(EventType<?> type, long source, long target, long tag) {
    return type + " " + source + " " + target + " " + tag;
  }

  private static String line(String phase, long id, long tick, String key, String values) {
    return phase + " " + id + " " + tick + " " + key + " " + values;
  }

  @Override
  public void amended(long state) {
    open.removeIf(each -> each.tick >= state && each.id < 0);
    List<Shown> undone = open.stream().filter(each -> each.tick >= state && !each.missing).toList();
    undone.forEach(each -> each.missing = true);
    open.removeAll(undone);
    open.addAll(0, undone);
  }

  @Override
  public void ran(long tick) {
    amended(tick);
    TickLog.Emitted log = simulation.history().log(tick).events();
    for (int i = 0; i < log.size(); i++) {
      String key =
          key(log.type(i), log.sourceOrigin(i), log.targetOrigin(i), log.bits(i, EventType.TAG));
      Shown event =
          open.stream()
              .filter(each -> each.missing && each.key.equals(key))
              .filter(each -> Math.abs(each.tick - tick) <= window)
              .min(Comparator.comparingLong(each -> each.tick))
              .orElseGet(Shown::new);
      event.key = key;
      event.tick = tick;
      event.missing = false;
      event.values = log.type(i) == STRUCK ? "damage " + log.bits(i, STRUCK_DAMAGE) : "";
      open.remove(event);
      open.add(event);
    }
  }

  @Override
  public void discarded(long state) {
    amended(state);
    settled(state);
    cancelFrom(state);
  }

  private void cancelFrom(long state) {
    open.stream()
        .map(each -> each.tick)
        .filter(tick -> tick >= state)
        .sorted()
        .toList()
        .forEach(tick -> close("CANCELLED", each -> each.tick == tick));
  }

  @Override
  public void settled(long state) {
    for (Shown each : open) {
      if (each.id < 0) {
        each.id = nextId++;
        expected.add(line("PREDICTED", each.id, each.tick, each.key, each.values));
      }
    }
  }

  @Override
  public void confirmed(long tick) {
    settled(tick);
    close("CONFIRMED", each -> !each.missing && each.tick == tick);
    close("CANCELLED", each -> each.missing && each.tick + window <= tick);
  }

  private void close(String phase, Predicate<Shown> which) {
    open.stream()
        .filter(which)
        .forEach(each -> expected.add(line(phase, each.id, each.tick, each.key, each.values)));
    open.removeIf(which);
  }

  /** Catches up after a failed step. */
  void dispatch() {
    events.dispatch();
    settled(simulation.tick());
  }

  void check() {
    assertThat(heard).isEqualTo(expected);
    WorldView world = simulation.view();
    Map<Puppet, Long> wanted = new HashMap<>();
    world.forEach(
        SHOWN,
        entity -> {
          Puppet puppet = bridge.get(entity);
          assertThat(puppet).isNotNull();
          assertThat(List.of(puppet.origin, puppet.name, puppet.lingers))
              .isEqualTo(List.of(world.networkId(entity), world.get(entity, NAME), false));
          wanted.put(puppet, entity);
        });
    puppets.stream().filter(each -> each.lingers).forEach(each -> wanted.put(each, Entity.NONE));
    Map<Puppet, Long> found = new HashMap<>();
    bridge.forEach(found::put);
    assertThat(found).isEqualTo(wanted);
    assertThat(puppets).isEqualTo(wanted.keySet());
    for (Puppet puppet : List.copyOf(puppets)) {
      if (random.nextInt(6) == 0) {
        assertThat(bridge.finish(puppet.origin)).isEqualTo(puppet.lingers);
      }
    }
  }

  void close() {
    events.close();
    assertThat(puppets).isEmpty();
    assertThat(
            heard.stream()
                .filter(line -> !line.startsWith("PREDICTED"))
                .map(line -> line.split(" ", 3)[1]))
        .doesNotHaveDuplicates()
        .hasSize((int) nextId);
  }

  @Override
  public Puppet create(WorldView world, long entity) {
    Puppet puppet = new Puppet();
    puppet.origin = world.networkId(entity);
    puppet.name = world.get(entity, NAME);
    assertThat(puppets).noneMatch(each -> each.origin == puppet.origin);
    puppets.add(puppet);
    return puppet;
  }

  @Override
  public void release(Puppet puppet) {
    assertThat(puppets.remove(puppet)).isTrue();
  }

  @Override
  public boolean linger(Puppet puppet, long origin, Bridge.Loss loss) {
    assertThat(puppet.lingers).isFalse();
    puppet.lingers = random.nextBoolean();
    return puppet.lingers;
  }

  @Override
  public boolean rebind(Puppet puppet, WorldView world, long entity) {
    revivals += puppet.lingers ? 1 : 0;
    puppet.lingers = false;
    return puppet.name == world.get(entity, NAME);
  }
}
