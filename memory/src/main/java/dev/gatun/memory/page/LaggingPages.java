package dev.gatun.memory.page;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a rerun pass over pages without copying them. The base always holds the state that the rerun
 * has reached, and moves by exchanging blocks with the deltas of the outdated timeline. A
 * <em>lagging</em> page is one whose live memory has not followed: whoever is about to read or
 * write it there must {@link #catchUp} first.
 */
public final class LaggingPages {
  private static final byte CURRENT = 0;

  /**
   * Has only ever been promised whole blocks. If that lasts until the rerun is back where it
   * started, it is right again.
   */
  private static final byte WAITING = 1;

  private static final byte BEHIND = 2;

  private final PageStore store;
  private final ChangeMarks marks;
  private final IntList lagging;

  private final IntList pages;
  private final IntList blocks;
  private byte[] states = new byte[0];

  /** By page: one more than its entry in {@link #outdated}, if the next commit is to take that. */
  private int[] offers = new int[0];

  /** By page: the number under which it is rerun or kept, or 0 if it may never lag. */
  private int[] groups = new int[0];

  /** The delta whose blocks the next commit is to take, if any. */
  private @Nullable Delta outdated;

  LaggingPages(PageStore store, ChangeMarks marks, Budget budget) {
    this.store = store;
    this.marks = marks;
    lagging = new IntList(budget);
    pages = new IntList(budget);
    blocks = new IntList(budget);
  }

  void grow(int pageCount) {
    states = Arrays.copyOf(states, pageCount);
    offers = Arrays.copyOf(offers, pageCount);
    groups = Arrays.copyOf(groups, pageCount);
  }

  public boolean isEmpty() {
    return lagging.size == 0 && outdated == null;
  }

  /** Lets a page lag, as one of a group whose number is not 0. */
  public void allow(int page, int group) {
    groups[page] = group;
  }

  /**
   * After the crossings of a restore, spares the pages that it would copy whole and that may lag.
   */
  public void leaveBehind() {
    for (int group = marks.nextGroup(0); group >= 0; group = marks.nextGroup(group + 1)) {
      for (long whole = marks.wholePages(group); whole != 0; whole &= whole - 1) {
        int page = group * Long.SIZE + Long.numberOfTrailingZeros(whole);
        if (groups[page] != 0) {
          states[page] = WAITING;
          lagging.add(page);
        }
      }
    }
  }

  /** Takes the lagging pages out of a list. */
  void removeFrom(IntList list) {
    int kept = 0;
    for (int i = 0; i < list.size; i++) {
      if (states[list.values[i]] == CURRENT) {
        list.values[kept++] = list.values[i];
      }
    }
    list.size = kept;
  }

  /**
   * Promises pages the whole versions that they have in a delta which leads on from the base. The
   * next commit takes over those blocks.
   *
   * @param rerun by group, whether its pages are to get no promise
   * @param others is given every other entry of the delta
   */
  public void promise(Delta delta, boolean[] rerun, IntConsumer others) {
    outdated = delta;
    int[] whole = delta.wholePages.values;
    int[] groupOf = groups;
    int[] offered = offers;
    pages.size = 0;
    for (int entry = 0, size = delta.wholePages.size; entry < size; entry++) {
      int group = groupOf[whole[entry]];
      if (group != 0 && !rerun[group]) {
        offered[whole[entry]] = entry + 1;
      } else {
        pages.add(entry);
      }
    }
    for (int i = 0; i < pages.size; i++) {
      others.accept(pages.values[i]);
    }
    for (int entry = delta.wholePages.size; entry < delta.size(); entry++) {
      others.accept(entry);
    }
  }

  /** Repeats, as ordinary writes, what an entry holds of a range of its page's bytes. */
  public void keep(Delta delta, int entry, int from, int to) {
    catchUp(delta.page(entry));
    delta.write(entry, store, from, to);
  }

  /** Makes a page's live memory what it should be by now. */
  public void catchUp(int page) {
    if (offers[page] != 0) {
      store.base().beforeWholeWrite(page);
      int promised = Objects.requireNonNull(outdated).wholeBlocks.values[offers[page] - 1];
      store.pool().copy(promised, store.live().blocks[page], 1);
      offers[page] = 0;
      states[page] = CURRENT;
    } else if (states[page] != CURRENT) {
      store.pool().copy(store.base().copies.blocks[page], store.live().blocks[page], 1);
      states[page] = CURRENT;
    }
  }

  /** Keeps every promise now, for a reader between a barrier and its commit. */
  public void catchUpPromised() {
    for (int i = 0; outdated != null && i < outdated.wholePages.size; i++) {
      catchUp(outdated.wholePages.values[i]);
    }
  }

  /**
   * Drops any promises, and brings all live pages up to the base.
   *
   * @param returned whether the base is at the tick that the rerun started from
   */
  public void catchUpAll(boolean returned) {
    for (int i = 0; outdated != null && i < outdated.wholePages.size; i++) {
      offers[outdated.wholePages.values[i]] = 0;
    }
    outdated = null;
    pages.size = 0;
    for (int i = 0; i < lagging.size; i++) {
      int page = lagging.values[i];
      if (states[page] == BEHIND || (states[page] == WAITING && !returned)) {
        pages.add(page);
      }
      states[page] = CURRENT;
    }
    lagging.size = 0;
    store.base().copies.copyTo(store.live(), pages);
  }

  /** Completes a commit: each promised block becomes the base's, whose own goes to the delta. */
  void redeem(Delta committed) {
    if (outdated == null) {
      return;
    }
    int[] whole = outdated.wholePages.values;
    int[] promised = outdated.wholeBlocks.values;
    int[] baseBlocks = store.base().copies.blocks;
    int size = outdated.wholePages.size;
    outdated = null;
    pages.resize(size);
    blocks.resize(size);
    int[] redeemed = pages.values;
    int[] displaced = blocks.values;
    int[] offered = offers;
    int count = 0;
    for (int entry = 0; entry < size; entry++) {
      int page = whole[entry];
      if (offered[page] != 0) {
        offered[page] = 0;
        if (states[page] == CURRENT) {
          startLagging(page);
        }
        redeemed[count] = page;
        displaced[count++] = baseBlocks[page];
        baseBlocks[page] = promised[entry];
        promised[entry] = BlockPool.ZERO;
      }
    }
    pages.size = count;
    blocks.size = count;
    committed.insertWhole(pages, blocks);
    store.revisions().stamp(pages);
  }

  private void startLagging(int page) {
    store.base().renewCopy(page);
    states[page] = BEHIND;
    lagging.add(page);
  }
}
