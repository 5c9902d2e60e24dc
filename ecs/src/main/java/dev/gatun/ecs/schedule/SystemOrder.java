package dev.gatun.ecs.schedule;

import static java.util.stream.Collectors.joining;

import dev.gatun.ecs.Phase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts systems in the order that their phases, {@code before} and {@code after} ask for, and
 * otherwise in that of registration. The system that names another is the one that moves, so a
 * module's new system leaves the order of a game's own as it was.
 */
public final class SystemOrder {
  private final List<SystemDeclaration> systems;
  private final List<Phase> phases;

  /** The nodes of a graph: the systems, and then each phase's start and its end. */
  private final List<String> nodes = new ArrayList<>();

  private final List<BitSet> next = new ArrayList<>();

  /** For each node that has been visited, all that must come after it. */
  private final @Nullable BitSet[] later;

  /** Each system's {@link #turn}, or -1 until that is known. */
  private final int[] turns;

  private SystemOrder(List<SystemDeclaration> systems, List<List<Phase>> chains) {
    this.systems = systems;
    phases = chains.stream().flatMap(List::stream).distinct().toList();
    systems.forEach(system -> addNode("\"" + system.name() + "\""));
    for (Phase phase : phases) {
      addNode("the start of phase " + phase);
      addNode("the end of phase " + phase);
      next.get(start(phase)).set(end(phase));
    }
    for (List<Phase> chain : chains) {
      for (int i = 1; i < chain.size(); i++) {
        next.get(end(chain.get(i - 1))).set(start(chain.get(i)));
      }
    }
    IntStream.range(0, systems.size()).forEach(this::link);
    later = new BitSet[nodes.size()];
    turns = new int[systems.size()];
    Arrays.fill(turns, -1);
  }

  /** Each of {@code chains} is a list of phases in their order. */
  public static List<SystemDeclaration> of(
      List<SystemDeclaration> systems, List<List<Phase>> chains) {
    return new SystemOrder(systems, chains).sort();
  }

  private void addNode(String name) {
    nodes.add(name);
    next.add(new BitSet());
  }

  private int start(Phase phase) {
    return systems.size() + 2 * phases.indexOf(phase);
  }

  private int end(Phase phase) {
    return start(phase) + 1;
  }

  private void link(int node) {
    SystemDeclaration system = systems.get(node);
    Phase phase = system.timing().phase();
    if (phase != null) {
      if (!phases.contains(phase)) {
        throw new IllegalArgumentException(
            system
                + " is in the phase "
                + phase
                + ", but the world has only "
                + phases
                + ". Give it its place with phases(...).");
      }
      next.get(start(phase)).set(node);
      next.get(node).set(end(phase));
    }
    system.timing().before().forEach(name -> next.get(node).set(find(name, system)));
    system.timing().after().forEach(name -> next.get(find(name, system)).set(node));
  }

  private int find(String name, SystemDeclaration asker) {
    int node = nodes.indexOf("\"" + name + "\"");
    if (node < 0) {
      throw new IllegalArgumentException(
          asker
              + " is ordered against \""
              + name
              + "\", but no system has that name. Correct it, or use phases for a system that may be absent. The systems are "
              + nodes.subList(0, systems.size())
              + ".");
    }
    return node;
  }

  private List<SystemDeclaration> sort() {
    IntStream.range(0, nodes.size()).forEach(node -> later(node, new ArrayList<>()));
    List<Integer> order = new ArrayList<>();
    IntStream.range(0, systems.size())
        .boxed()
        .sorted(Comparator.comparingInt(this::turn).thenComparing(node -> turn(node) != node))
        .forEach(node -> order.add(place(node, order), node));
    return order.stream().map(systems::get).toList();
  }

  /** Systems are placed as they were registered, but each waits for those that it is after. */
  private int turn(int node) {
    if (turns[node] < 0) {
      turns[node] = node;
      for (String name : systems.get(node).timing().after()) {
        turns[node] = Math.max(turns[node], turn(find(name, systems.get(node))));
      }
    }
    return turns[node];
  }

  /** Before the first that must follow it, and before those registered later where it can be. */
  private int place(int node, List<Integer> order) {
    int place = 0;
    while (place < order.size() && !precedes(node, order.get(place))) {
      place++;
    }
    while (place > 0 && order.get(place - 1) > node && !precedes(order.get(place - 1), node)) {
      place--;
    }
    return place;
  }

  private boolean precedes(int node, int other) {
    return later(node, List.of()).get(other);
  }

  /** {@code path} is the nodes whose visits have led here. */
  private BitSet later(int node, List<Integer> path) {
    BitSet found = later[node];
    if (found != null) {
      return found;
    }
    if (path.contains(node)) {
      throw cycle(path.subList(path.indexOf(node), path.size()));
    }
    path.add(node);
    BitSet all = (BitSet) next.get(node).clone();
    for (int each : next.get(node).stream().toArray()) {
      all.or(later(each, path));
    }
    path.removeLast();
    later[node] = all;
    return all;
  }

  private IllegalArgumentException cycle(List<Integer> cycle) {
    return new IllegalArgumentException(
        "The order of systems has a cycle: "
            + cycle.stream().map(nodes::get).collect(joining(" before "))
            + " before "
            + nodes.get(cycle.getFirst())
            + ". Drop one before or after, or change a phase.");
  }
}
