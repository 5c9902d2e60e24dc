package dev.gatun.vulkan.panel;

import dev.gatun.vulkan.panel.Panels.Corner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds places for the notes of one frame, so that none covers an earlier one. */
final class NoteLayout {
  record Note(Box box, List<String> lines) {}

  private static final int PADDING_ACROSS = 24;
  private static final int PADDING_DOWN = 10;
  private static final int GAP = 4;

  /** A narrower note could not be read. */
  private static final int MIN_COLUMNS = 6;

  private final List<Box> placed = new ArrayList<>();

  void clear() {
    placed.clear();
  }

  /**
   * Wraps the lines to an area, and puts them as near to its corner as is free. Returns null if
   * there is no room for even one line.
   */
  @Nullable Note place(Box area, Corner corner, List<String> lines) {
    int columns = Math.min(Panels.MAX_LABEL, (area.width() - PADDING_ACROSS) / BakedFont.ADVANCE);
    if (columns < MIN_COLUMNS) {
      return null;
    }
    List<String> wrapped = lines.stream().flatMap(line -> wrap(line, columns).stream()).toList();
    int longest = wrapped.stream().mapToInt(String::length).max().orElse(0);
    int width = PADDING_ACROSS + BakedFont.ADVANCE * longest;
    int x = corner == Corner.TOP_RIGHT ? area.right() - width : area.x();
    int fitting = Math.min(wrapped.size(), area.height() / Panels.LINE_POINTS);
    for (int count = fitting; count > 0; count--) {
      Box box = freeBox(area, corner, x, width, PADDING_DOWN + Panels.LINE_POINTS * count);
      if (box != null) {
        placed.add(box);
        return new Note(box, wrapped.subList(0, count));
      }
    }
    return null;
  }

  /** A note lies against its area's edge, or against a note that is in its way. */
  private @Nullable Box freeBox(Box area, Corner corner, int x, int width, int height) {
    boolean upward = corner == Corner.BOTTOM_LEFT;
    return Stream.concat(
            Stream.of(upward ? area.bottom() - height : area.y()),
            placed.stream().map(other -> upward ? other.y() - GAP - height : other.bottom() + GAP))
        .filter(y -> y >= area.y() && y + height <= area.bottom())
        .sorted(upward ? Comparator.reverseOrder() : Comparator.naturalOrder())
        .map(y -> new Box(x, y, width, height))
        .filter(box -> placed.stream().noneMatch(box::overlaps))
        .findFirst()
        .orElse(null);
  }

  /** Breaks between phrases, which two spaces part, or else between words, or else anywhere. */
  static List<String> wrap(String line, int columns) {
    List<String> rows = new ArrayList<>();
    String rest = line;
    while (rest.length() > columns) {
      int phrase = rest.lastIndexOf("  ", columns);
      int word = rest.lastIndexOf(' ', columns);
      int end = phrase > columns / 2 ? phrase : word > 0 ? word : columns;
      rows.add(rest.substring(0, end).stripTrailing());
      rest = rest.substring(end).stripLeading();
    }
    if (rows.isEmpty() || !rest.isEmpty()) {
      rows.add(rest);
    }
    return rows;
  }
}
