package dev.gatun.memory.page;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * All pages as of the last commit. Writers call in before they write, and each page keeps its old
 * values in whichever of two ways suits its writers.
 *
 * <p>A <em>copy</em> of the page costs a dense writer nothing, and is renewed by the commit. But
 * renewing scattered words costs a cache miss each. So a page that gets a few single writes
 * <em>notes</em> their old values as they happen, and lets its copy go stale: its committed state
 * is then the live page with the notes undone. A <em>pinned</em> page never does, so that one
 * thread can read it, or write one part of it, while another writes.
 */
public final class Base implements PageReader {
  /** Past this many changed words, a page renews its copy and goes on with marks. */
  static final int NOTES_PER_PAGE = 48;

  // In place of a count of notes: why the page uses marks.
  private static final byte OVERFLOWED = -1;
  private static final byte RANGED = -2;
  private static final byte PINNED = -3;

  final PageMap copies;
  private @Nullable WriteListener listener;

  private final BlockPool pool;
  private final PageMap live;
  private final ChangeMarks marks;
  private boolean[] stale = new boolean[0];
  private byte[] noteCounts = new byte[0];

  /** Of each page's notes. A word beyond it is new, which spares ascending writers the search. */
  private short[] highestNotedWords = new short[0];

  /** As in a {@link WordLog}: the old value in the high half, and the word's number in the low. */
  private long[] notes = new long[0];

  Base(BlockPool pool, PageMap live, ChangeMarks marks) {
    this.pool = pool;
    this.live = live;
    this.marks = marks;
    copies = new PageMap(pool);
  }

  void grow(int pages) {
    copies.blocks = Arrays.copyOf(copies.blocks, pages);
    stale = Arrays.copyOf(stale, pages);
    noteCounts = Arrays.copyOf(noteCounts, pages);
    highestNotedWords = Arrays.copyOf(highestNotedWords, pages);
    notes = Arrays.copyOf(notes, pages * NOTES_PER_PAGE);
  }

  /** Tells {@code listener} of all writes from now on, while one thread alone writes. */
  public void listen(@Nullable WriteListener listener) {
    this.listener = listener;
  }

  /** The committed state of the pinned pages, which may be read while the live ones are written. */
  public PageMap pinned() {
    return copies;
  }

  /** Pins a page that has not been written yet. */
  public void pin(int page) {
    noteCounts[page] = PINNED;
  }

  /**
   * Precedes a write of one aligned value, whose live bytes are at {@code offset} in {@code
   * memory}.
   */
  public void beforeWrite(long address, int bytes, MemorySegment memory, long offset) {
    // The rest is apart, so that this much is inlined into a game's loop.
    if (noteCounts[Pages.page(address)] < 0 && listener == null) {
      marks.mark(address, bytes);
    } else {
      noteOrMark(address, bytes, memory, offset & -Integer.BYTES);
    }
  }

  private void noteOrMark(long address, int bytes, MemorySegment memory, long offset) {
    if (listener != null) {
      listener.beforeWrite(address, bytes);
    }
    int page = Pages.page(address);
    int word = Pages.offset(address) / Integer.BYTES;
    int count = noteCounts[page];
    int words = bytes == Long.BYTES ? 2 : 1;
    if (count == 0
        || (count > 0 && word > highestNotedWords[page] && count + words <= NOTES_PER_PAGE)) {
      int first = page * NOTES_PER_PAGE + count;
      notes[first] = (long) memory.get(Pages.INT, offset) << 32 | word;
      if (words == 2) {
        notes[first + 1] = (long) memory.get(Pages.INT, offset + Integer.BYTES) << 32 | (word + 1);
      }
      highestNotedWords[page] = (short) (word + words - 1);
      noteCounts[page] = (byte) (count + words);
      marks.flagPartial(page);
    } else if (count < 0
        || !note(page, word, memory, offset)
        || (words == 2 && !note(page, word + 1, memory, offset + Integer.BYTES))) {
      marks.mark(address, bytes);
    }
  }

  private boolean note(int page, int word, MemorySegment memory, long offset) {
    int first = page * NOTES_PER_PAGE;
    int count = noteCounts[page];
    for (int i = first + count - 1; i != first - 1; i--) {
      if ((int) notes[i] == word) {
        return true;
      }
    }
    if (count == NOTES_PER_PAGE) {
      useMarks(page, OVERFLOWED);
      return false;
    }
    notes[first + count] = (long) memory.get(Pages.INT, offset) << 32 | word;
    highestNotedWords[page] = (short) Math.max(word, highestNotedWords[page]);
    noteCounts[page] = (byte) (count + 1);
    return true;
  }

  /** Precedes a write to a pinned page, whose neighbouring values other threads may be writing. */
  public void beforeSharedWrite(long address, int bytes) {
    marks.markShared(address, bytes);
  }

  /** Precedes writes anywhere in a run of bytes, which may cross pages. */
  public void beforeWrites(long address, long bytes) {
    if (listener != null) {
      listener.beforeWrites(address, bytes);
    }
    for (long end = address + bytes; address < end; ) {
      int page = Pages.page(address);
      long stop = Math.min(end, Pages.address(page + 1));
      // Logging copies a value twice, and a whole page is copied once.
      if (stop - address >= Pages.BYTES / 2) {
        beforeWholeWrite(page);
      } else {
        useMarks(page, RANGED);
        marks.markWords(address / Integer.BYTES, (stop - 1) / Integer.BYTES);
      }
      address = stop;
    }
  }

  /**
   * Makes a page rely on its copy and its marks until the next commit, and keep the copy after it.
   */
  void useMarks(int page) {
    useMarks(page, RANGED);
  }

  private void useMarks(int page, byte reason) {
    renewCopy(page);
    for (int i = 0; i < noteCounts[page]; i++) {
      marks.mark(Pages.address(page) + 4L * (int) notes[page * NOTES_PER_PAGE + i], Integer.BYTES);
    }
    if (noteCounts[page] > reason) {
      noteCounts[page] = reason;
    }
  }

  void renewCopies(IntList pages) {
    int[] list = pages.values;
    for (int i = 0, size = pages.size; i < size; i++) {
      renewCopy(list[i]);
    }
  }

  void beforeWholeWrite(int page) {
    renewCopy(page);
    marks.markWhole(page);
  }

  void renewCopy(int page) {
    if (stale[page]) {
      copy(page, pool.slab(copies.blocks[page]), BlockPool.offset(copies.blocks[page]));
      stale[page] = false;
    }
  }

  /**
   * A block that holds the committed page, whatever is written, until the next commit or restore.
   */
  public int wholeBlock(int page) {
    renewCopy(page);
    return copies.blocks[page];
  }

  /** The number of the page's notes, or a negative number if it uses marks. */
  int noteCount(int page) {
    return noteCounts[page];
  }

  /** Writes the page's notes to a log, and lets its copy go stale. */
  void handOverNotes(int page, MemorySegment log, long at) {
    MemorySegment.copy(notes, page * NOTES_PER_PAGE, log, Pages.LONG, at, noteCounts[page]);
    stale[page] = true;
  }

  /**
   * Says whether a change to part of the committed page must go to its copy too. If not, the copy
   * is stale from now on.
   */
  boolean keepsCopy(int page) {
    stale[page] = noteCounts[page] > RANGED && !marks.isWhole(page);
    return !stale[page];
  }

  /** Forgets all notes and marks. */
  void clear() {
    for (int group = marks.nextGroup(0); group >= 0; group = marks.nextGroup(group + 1)) {
      for (long pages = marks.partialPages(group); pages != 0; pages &= pages - 1) {
        int page = group * Long.SIZE + Long.numberOfTrailingZeros(pages);
        if (noteCounts[page] < 0) {
          marks.clearWords(page);
        }
        if (noteCounts[page] != PINNED) {
          noteCounts[page] = 0;
        }
      }
      marks.clearGroup(group);
    }
  }

  void release(int firstPage, int count) {
    copies.release(firstPage, count);
    Arrays.fill(stale, firstPage, firstPage + count, false);
  }

  /**
   * A version in which the committed page lies as it is, or null if it has to be pieced together.
   */
  public @Nullable PageMap inPlace(int page) {
    return !stale[page] ? copies : noteCounts[page] == 0 ? live : null;
  }

  @Override
  public long read(long address, int bytes) {
    PageMap version = inPlace(Pages.page(address));
    if (version != null) {
      return version.read(address, bytes);
    }
    return Pages.fromWords(
        address,
        bytes,
        word(address & -Integer.BYTES),
        bytes == Long.BYTES ? word(address + Integer.BYTES) : 0);
  }

  private int word(long address) {
    int page = Pages.page(address);
    for (int i = 0; i < noteCounts[page]; i++) {
      long note = notes[page * NOTES_PER_PAGE + i];
      if ((int) note == Pages.offset(address) / Integer.BYTES) {
        return (int) (note >> 32);
      }
    }
    return (int) live.read(address, Integer.BYTES);
  }

  @Override
  public void copy(int page, MemorySegment target, long targetOffset) {
    (stale[page] ? live : copies).copy(page, target, targetOffset);
    for (int i = 0; stale[page] && i < noteCounts[page]; i++) {
      long note = notes[page * NOTES_PER_PAGE + i];
      target.set(Pages.INT, targetOffset + 4L * (int) note, (int) (note >> 32));
    }
  }
}
