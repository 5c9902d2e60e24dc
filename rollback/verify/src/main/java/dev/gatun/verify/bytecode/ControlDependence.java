package dev.gatun.verify.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which branches decide whether each instruction of a method runs. It is found from the
 * post-dominators, by Cooper, Harvey and Kennedy's iteration. A path that only throws is left out,
 * so code that follows a failed check does not depend on that check.
 */
final class ControlDependence {
  private static final int NONE = -1;

  private final List<List<Integer>> successors;
  private final int exit;

  /** Each instruction's place in a breadth-first walk backwards from the exit. */
  private final int[] rank;

  /** The first instruction that every path from each one to the exit passes. */
  private final int[] postDominator;

  /** A return's one successor is the exit, whose index is the number of instructions. */
  ControlDependence(List<List<Integer>> successors) {
    this.successors = successors;
    exit = successors.size();
    rank = new int[exit + 1];
    postDominator = new int[exit + 1];
    Arrays.fill(postDominator, NONE);
    postDominator[exit] = exit;
    List<Integer> order = rankFromExit();
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int at : order.subList(1, order.size())) {
        int meeting = NONE;
        for (int next : successors.get(at)) {
          if (postDominator[next] != NONE) {
            meeting = meeting == NONE ? next : meet(meeting, next);
          }
        }
        changed |= postDominator[at] != meeting;
        postDominator[at] = meeting;
      }
    }
  }

  /** For each instruction, the nearest branches that decide whether it runs. */
  List<Set<Integer>> branches() {
    List<Set<Integer>> branches = new ArrayList<>();
    successors.forEach(_ -> branches.add(new TreeSet<>()));
    for (int branch = 0; branch < exit; branch++) {
      for (int next : successors.get(branch)) {
        for (int at = next;
            postDominator[at] != NONE && at != postDominator[branch];
            at = postDominator[at]) {
          branches.get(at).add(branch);
        }
      }
    }
    return branches;
  }

  private List<Integer> rankFromExit() {
    List<List<Integer>> predecessors = new ArrayList<>();
    for (int at = 0; at <= exit; at++) {
      predecessors.add(new ArrayList<>());
    }
    for (int at = 0; at < exit; at++) {
      for (int next : successors.get(at)) {
        predecessors.get(next).add(at);
      }
    }
    List<Integer> order = new ArrayList<>(List.of(exit));
    for (int i = 0; i < order.size(); i++) {
      for (int before : predecessors.get(order.get(i))) {
        if (rank[before] == 0) {
          rank[before] = order.size();
          order.add(before);
        }
      }
    }
    return order;
  }

  private int meet(int a, int b) {
    while (a != b) {
      if (rank[a] > rank[b]) {
        a = postDominator[a];
      } else {
        b = postDominator[b];
      }
    }
    return a;
  }
}
