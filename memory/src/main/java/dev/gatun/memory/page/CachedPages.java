package dev.gatun.memory.page;

/** A version of all pages that remembers where it has found them. */
public interface CachedPages extends PageReader {
  /** What is known of this version now. A {@link #read} of a page that it lacks may add that. */
  PageCache cache();
}
