package dev.gatun.memory.page;

/** A version of all pages that remembers where it has found them. */
public interface CachedPages extends PageReader {
  /** What is known of this version now. A {@link #read} of a page that it lacks may add that. */
  PageCache cache();

  /** The pool's block in which the page lies whole, as after a dense write, or -1. Only read it. */
  int wholeBlock(int page);

  /** Whether the live page is known to be the same as this version's, between ticks. */
  boolean matchesLive(int page);
}
