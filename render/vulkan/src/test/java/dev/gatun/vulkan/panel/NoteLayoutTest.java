package dev.gatun.vulkan.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.vulkan.panel.Panels.Corner;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NoteLayoutTest {
  private static Rectangle rectangle(Box box) {
    return new Rectangle(box.x(), box.y(), box.width(), box.height());
  }

  @Test
  void inAnyWindowNotesStayInsideApartAndLoseOnlyTheirLastLines() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      boolean tall = seed % 2 == 0;
      Box area =
          new Box(5, 7, random.nextInt(tall ? 70 : 0, 900), tall ? 9000 : random.nextInt(300));
      NoteLayout layout = new NoteLayout();
      List<Rectangle> earlier = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        List<String> lines =
            Stream.generate(() -> "ab  cde fghijklmn ".repeat(5).substring(random.nextInt(80)))
                .limit(1 + random.nextInt(5))
                .toList();
        NoteLayout.Note note =
            layout.place(area, List.of(Corner.values()).get(random.nextInt(3)), lines);
        String wanted = String.join("", lines).replace(" ", "");
        String shown = note == null ? "" : String.join("", note.lines()).replace(" ", "");
        assertThat(shown)
            .as("seed %d", seed)
            .isEqualTo(tall ? wanted : wanted.substring(0, shown.length()));
        if (note != null) {
          Rectangle box = rectangle(note.box());
          assertThat(rectangle(area).contains(box)).as("seed %d", seed).isTrue();
          assertThat(earlier).as("seed %d", seed).noneMatch(box::intersects);
          assertThat(note.lines()).allMatch(line -> line.length() * 7 < box.width);
          earlier.add(box);
        }
      }
    }
  }

  @Test
  void notesWithRoomSitInTheirCornersAndKeysStayWithWhatTheyDo() {
    NoteLayout layout = new NoteLayout();
    Box area = new Box(10, 10, 600, 400);
    assertThat(Stream.of(Corner.values()).map(at -> layout.place(area, at, List.of("ab")).box()))
        .containsExactly(
            new Box(10, 10, 38, 27), new Box(572, 10, 38, 27), new Box(10, 383, 38, 27));
    assertThat(NoteLayout.wrap("F1 panels  F2 fly  F3 display", 22))
        .containsExactly("F1 panels  F2 fly", "F3 display");
  }
}
