package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import java.util.function.IntConsumer;

/**
 * The sources of each target of one relation, in their order. Entities are named by index.
 *
 * <p>Each target has a treap: a search tree in which a node also outranks its descendants by a
 * priority. Here that is a hash of its index, so the tree's shape follows from its members alone,
 * and each operation takes logarithmic time however many share a target. The trees are in pages, so
 * they roll back. They are neither hashed nor saved, because the fields say the same.
 */
public final class RelationIndex {
  private static final int NONE = -1;

  // Where an entity's links are: the root of its sources' tree; and as a source, its two subtrees
  // and the number of nodes from it down. Nodes are stored plus one, so that 0 is none.
  private static final int ROOT = 0;
  private static final int LEFT = 4;
  private static final int RIGHT = 8;
  private static final int SIZE = 12;

  private final PageStore store;
  private final PageMap live;
  private final Directory directory;

  /** By source: the handle and the order under which it is listed. */
  private final IndexedColumn targets;

  private final IndexedColumn orders;

  /** By entity, the four ints above. In one column, a change to a tree touches few pages. */
  private final IndexedColumn links;

  // The two trees that the latest split left.
  private int before;
  private int after;

  RelationIndex(PageStore store, Directory directory, ComponentSlot component) {
    this.store = store;
    live = store.live();
    this.directory = directory;
    targets = new IndexedColumn(store, Long.BYTES, PageStore.UNHASHED);
    orders = new IndexedColumn(store, Integer.BYTES, PageStore.UNHASHED);
    links = new IndexedColumn(store, 4 * Integer.BYTES, PageStore.UNHASHED);
    links.describe(IndexedColumn.Role.SOURCES, component);
  }

  /** The number of a target's sources. {@code reads} is told each node that decides that. */
  public int count(PageReader state, int target, IntConsumer reads) {
    return size(state, node(state, ROOT, target), reads);
  }

  /** The source at a place below the target's {@link #count}. */
  public int source(PageReader state, int target, int place, IntConsumer reads) {
    int node = node(state, ROOT, target);
    while (true) {
      reads.accept(node);
      int left = node(state, LEFT, node);
      int earlier = size(state, left, reads);
      if (place == earlier) {
        return node;
      }
      node = place < earlier ? left : node(state, RIGHT, node);
      place -= place < earlier ? 0 : earlier + 1;
    }
  }

  private int size(PageReader state, int node, IntConsumer reads) {
    if (node == NONE) {
      return 0;
    }
    reads.accept(node);
    return read(state, SIZE, node);
  }

  boolean hasSources(int target) {
    return node(live, ROOT, target) != NONE;
  }

  /** The handle under which a source is listed, or {@link Entity#NONE}. */
  long target(int source) {
    return targets.readLiveLong(source);
  }

  int order(int source) {
    return (int) orders.read(live, source);
  }

  /** Lists a source that is not listed. */
  void add(int source, long target, int order) {
    targets.write(source, target);
    orders.update(source, order);
    setNode(ROOT, Entity.index(target), insert(node(live, ROOT, Entity.index(target)), source));
  }

  /** Takes a source out, if it is listed. It must still have its network id. */
  void remove(int source) {
    long target = target(source);
    if (target != Entity.NONE) {
      setNode(ROOT, Entity.index(target), delete(node(live, ROOT, Entity.index(target)), source));
      forget(source);
    }
  }

  /** Takes out all sources of a target, and appends them to {@code removed}. */
  void removeAll(int target, LongList removed) {
    if (hasSources(target)) {
      forgetTree(node(live, ROOT, target), removed);
      setNode(ROOT, target, NONE);
    }
  }

  private void forgetTree(int node, LongList removed) {
    if (node != NONE) {
      forgetTree(left(node), removed);
      forgetTree(right(node), removed);
      forget(node);
      removed.accept(node);
    }
  }

  private void forget(int node) {
    targets.write(node, Entity.NONE);
    orders.update(node, 0);
    setNode(LEFT, node, NONE);
    setNode(RIGHT, node, NONE);
    write(SIZE, node, 0);
  }

  private int insert(int tree, int node) {
    if (tree == NONE || outranks(node, tree)) {
      split(tree, node);
      return join(before, node, after);
    }
    return precedes(node, tree)
        ? join(insert(left(tree), node), tree, right(tree))
        : join(left(tree), tree, insert(right(tree), node));
  }

  private int delete(int tree, int node) {
    if (tree == node) {
      return merge(left(node), right(node));
    }
    return precedes(node, tree)
        ? join(delete(left(tree), node), tree, right(tree))
        : join(left(tree), tree, delete(right(tree), node));
  }

  /** Leaves the nodes that precede {@code node} in {@link #before}, and the rest in the other. */
  private void split(int tree, int node) {
    if (tree == NONE) {
      before = NONE;
      after = NONE;
    } else if (precedes(tree, node)) {
      split(right(tree), node);
      before = join(left(tree), tree, before);
    } else {
      split(left(tree), node);
      after = join(after, tree, right(tree));
    }
  }

  /** One tree of two, of which the first's nodes all precede the second's. */
  private int merge(int first, int second) {
    if (first == NONE || second == NONE) {
      return first == NONE ? second : first;
    }
    return outranks(first, second)
        ? join(left(first), first, merge(right(first), second))
        : join(merge(first, left(second)), second, right(second));
  }

  /** Gives a node its subtrees, and returns it. */
  private int join(int left, int node, int right) {
    setNode(LEFT, node, left);
    setNode(RIGHT, node, right);
    write(SIZE, node, liveSize(left) + 1 + liveSize(right));
    return node;
  }

  private static boolean outranks(int a, int b) {
    return SplitMix.mix(a + SplitMix.GAMMA) > SplitMix.mix(b + SplitMix.GAMMA);
  }

  /** By order, and then by age as network ids tell it, which a replica shares with its server. */
  private boolean precedes(int a, int b) {
    if (order(a) != order(b)) {
      return order(a) < order(b);
    }
    long first = directory.networkIds().readLiveLong(a);
    long second = directory.networkIds().readLiveLong(b);
    if (NetworkId.tick(first) != NetworkId.tick(second)) {
      return NetworkId.tick(first) < NetworkId.tick(second);
    }
    return first != second ? first < second : a < b;
  }

  private int left(int node) {
    return node(live, LEFT, node);
  }

  private int right(int node) {
    return node(live, RIGHT, node);
  }

  private int liveSize(int node) {
    return node == NONE ? 0 : read(live, SIZE, node);
  }

  private int node(PageReader state, int link, int index) {
    return read(state, link, index) - 1;
  }

  private void setNode(int link, int index, int node) {
    write(link, index, node + 1);
  }

  private int read(PageReader state, int link, int index) {
    return (int) state.read(links.address(index) + link, Integer.BYTES);
  }

  private void write(int link, int index, int value) {
    if (read(live, link, index) != value) {
      store.write(links.reserve(index) + link, Integer.BYTES, value);
    }
  }
}
