package dev.gatun.rollback.area;

import static dev.gatun.rollback.area.Villages.EVERYONE;
import static dev.gatun.rollback.area.Villages.FLASH;
import static dev.gatun.rollback.area.Villages.FLASH_NUMBER;
import static dev.gatun.rollback.area.Villages.FLASH_VILLAGE;
import static dev.gatun.rollback.area.Villages.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.event.Bridge;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A host that notes all that it is told of a game of {@link Villages}. */
final class Audience implements Bridge.Host<Audience.Puppet> {
  /** The host's object, which has an identity of its own. */
  static final class Puppet {
    long name;
  }

  /** A flash, or with no number and village a spawn or destroy. */
  record Told(EventType<?> type, long tick, long number, int village) {}

  /** With the handles and network ids. */
  final List<List<Object>> confirmed = new ArrayList<>();

  final List<Told> predicted = new ArrayList<>();
  final Map<Long, Told> open = new HashMap<>();
  int cancelled;
  int confirmedOtherwise;
  int confirmedWithOtherSource;

  private final Map<Long, Long> predictedSources = new HashMap<>();
  private final Set<Puppet> puppets = new HashSet<>();
  private final Simulation simulation;
  private final Bridge<Puppet> bridge;

  Audience(Simulation simulation) {
    this.simulation = simulation;
    Events events = Events.of(simulation);
    events.addListener(this::hear);
    bridge = events.bridge(EVERYONE, this);
  }

  private void hear(VisualEvent event) {
    Told told =
        event.type() == FLASH
            ? new Told(FLASH, event.tick(), event.get(FLASH_NUMBER), event.get(FLASH_VILLAGE))
            : new Told(event.type(), event.tick(), 0, -1);
    if (event.phase() == VisualEvent.Phase.PREDICTED) {
      assertThat(open.put(event.id(), told)).isNull();
      predictedSources.put(event.id(), event.sourceOrigin());
      predicted.add(told);
      return;
    }
    Told first = Objects.requireNonNull(open.remove(event.id()), "An event ended twice.");
    if (event.phase() == VisualEvent.Phase.CANCELLED) {
      cancelled++;
      return;
    }
    confirmedOtherwise += first.equals(told) ? 0 : 1;
    confirmedWithOtherSource += predictedSources.get(event.id()) == event.sourceOrigin() ? 0 : 1;
    confirmed.add(
        List.of(told, event.source(), event.sourceOrigin(), event.target(), event.targetOrigin()));
  }

  /**
   * Checks that each entity has an object made for it, and no other lives. Returns them by name.
   */
  Map<Long, Puppet> puppets() {
    Map<Long, Puppet> byName = new HashMap<>();
    WorldView world = simulation.view();
    world.forEach(EVERYONE, entity -> byName.put(name(world, entity), bridge.get(entity)));
    assertThat(byName.entrySet())
        .allMatch(each -> each.getValue() != null && each.getValue().name == each.getKey());
    assertThat(List.of(puppets.size(), byName.size())).containsOnly(world.count(EVERYONE));
    return byName;
  }

  @Override
  public Puppet create(WorldView world, long entity) {
    Puppet puppet = new Puppet();
    puppet.name = name(world, entity);
    puppets.add(puppet);
    return puppet;
  }

  @Override
  public void release(Puppet puppet) {
    assertThat(puppets.remove(puppet)).isTrue();
  }

  @Override
  public boolean rebind(Puppet puppet, WorldView world, long entity) {
    return puppet.name == name(world, entity);
  }
}
