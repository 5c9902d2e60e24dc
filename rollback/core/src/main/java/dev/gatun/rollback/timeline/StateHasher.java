package dev.gatun.rollback.timeline;

import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.kernel.PageSum;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import dev.gatun.memory.page.Revisions;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The state hash: over all pages, the sum of each page's {@link PageSum} mixed with its key. Pages
 * of zeros add nothing, so it does not matter which pages a world happens to have. Any change to it
 * must raise {@code EngineHistory.HASH_SCHEME}.
 */
public final class StateHasher {

  private final PageStore store;
  private final Kernels kernels;
  private final Timeline timeline;
  private final MemorySegment scratch;
  private final BitSet visited = new BitSet();

  // Each page's term and their total, for the base as it was at this revision.
  private long[] terms = new long[0];
  private long total;
  private long revision;

  public StateHasher(PageStore store, Kernels kernels, Timeline timeline) {
    this.store = store;
    this.kernels = kernels;
    this.timeline = timeline;
    scratch = store.pool().takeScratch(Pages.BYTES);
  }

  /** The hash of state {@code tick}, which {@code retained} reads. */
  public long hash(long tick, PageReader retained) {
    catchUpWithBase();
    long hash = total;
    visited.clear();
    for (int step = 0; step < timeline.distance(tick); step++) {
      Delta delta = timeline.toward(tick, step);
      for (int entry = 0; entry < delta.size(); entry++) {
        int page = delta.page(entry);
        if (!visited.get(page) && store.key(page) != PageStore.UNHASHED) {
          visited.set(page);
          retained.copy(page, scratch, 0);
          hash += term(page, scratch, 0) - terms[page];
        }
      }
    }
    return hash;
  }

  private void catchUpWithBase() {
    if (terms.length < store.pageCount()) {
      terms = Arrays.copyOf(terms, store.pageCount() * 3 / 2);
    }
    Revisions revisions = store.revisions();
    for (int page = revisions.nextChangedSince(revision, 0);
        page >= 0;
        page = revisions.nextChangedSince(revision, page + 1)) {
      if (store.key(page) != PageStore.UNHASHED) {
        long term = committedTerm(page);
        total += term - terms[page];
        terms[page] = term;
      }
    }
    revision = revisions.current();
  }

  private long committedTerm(int page) {
    PageMap version = store.isCommitted(page) ? store.live() : store.base().inPlace(page);
    if (version != null) {
      return term(page, version.slab(Pages.address(page)), version.offset(Pages.address(page)));
    }
    store.base().copy(page, scratch, 0);
    return term(page, scratch, 0);
  }

  private long term(int page, MemorySegment memory, long offset) {
    long key = store.key(page);
    return SplitMix.mix(key + kernels.pageSum(memory, offset)) - SplitMix.mix(key);
  }
}
