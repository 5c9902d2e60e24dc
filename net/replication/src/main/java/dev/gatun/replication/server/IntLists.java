package dev.gatun.replication.server;

import java.util.Arrays;

/** Numbered lists of numbers above 0, each of which is in at most one. A list ends with 0. */
final class IntLists {
  private int[] firsts = new int[0];
  private int[] nexts = new int[1];

  /** Before a list's first member stands the complement of the list's number. */
  private int[] previous = new int[1];

  /** Moves a member to a list, or with a negative number out of any. */
  void move(int member, int list) {
    if (member >= nexts.length) {
      if (list < 0) {
        return;
      }
      nexts = Arrays.copyOf(nexts, member + member / 4 + 1024);
      previous = Arrays.copyOf(previous, nexts.length);
    }
    if (list >= firsts.length) {
      firsts = Arrays.copyOf(firsts, list + list / 4 + 1024);
    }
    link(previous[member], nexts[member]);
    link(member, list < 0 ? 0 : firsts[list]);
    link(list < 0 ? 0 : ~list, member);
  }

  private void link(int before, int after) {
    if (before < 0) {
      firsts[~before] = after;
    } else {
      nexts[before] = after;
    }
    previous[after] = before;
  }

  boolean isListed(int member) {
    return member < previous.length && previous[member] != 0;
  }

  int first(int list) {
    return list < firsts.length ? firsts[list] : 0;
  }

  int next(int member) {
    return nexts[member];
  }
}
