package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.memory.buffer.LongList;
import java.util.Arrays;

/** Who follows whom, so that a leader that changes its place can take its followers along. */
final class Followers {
  // By entity index. Links are one more than an index, so that 0 is none.
  private int[] leaders = new int[0];
  private int[] firsts = new int[0];
  private int[] nexts = new int[0];
  private int[] previous = new int[0];

  /** Sets the leader of the entity of this index: a live entity, or {@link Entity#NONE}. */
  void follow(int index, long leader) {
    int link = leader == Entity.NONE ? 0 : Entity.index(leader) + 1;
    if (link == (index < leaders.length ? leaders[index] : 0)) {
      return;
    }
    reserve(Math.max(index + 1, link));
    if (leaders[index] != 0) {
      if (previous[index] == 0) {
        firsts[leaders[index] - 1] = nexts[index];
      } else {
        nexts[previous[index] - 1] = nexts[index];
      }
      if (nexts[index] != 0) {
        previous[nexts[index] - 1] = previous[index];
      }
    }
    leaders[index] = link;
    if (link != 0) {
      previous[index] = 0;
      nexts[index] = firsts[link - 1];
      if (nexts[index] != 0) {
        previous[nexts[index] - 1] = index + 1;
      }
      firsts[link - 1] = index + 1;
    }
  }

  private void reserve(int count) {
    if (count > leaders.length) {
      int capacity = count + count / 4 + 1024;
      leaders = Arrays.copyOf(leaders, capacity);
      firsts = Arrays.copyOf(firsts, capacity);
      nexts = Arrays.copyOf(nexts, capacity);
      previous = Arrays.copyOf(previous, capacity);
    }
  }

  /** Appends the indices of an entity's followers. */
  void list(int index, LongList indices) {
    for (int link = index < firsts.length ? firsts[index] : 0; link != 0; link = nexts[link - 1]) {
      indices.accept(link - 1);
    }
  }
}
