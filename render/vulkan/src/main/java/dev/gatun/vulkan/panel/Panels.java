package dev.gatun.vulkan.panel;

import static org.lwjgl.nuklear.Nuklear.NK_ANTI_ALIASING_OFF;
import static org.lwjgl.nuklear.Nuklear.NK_BUTTON_LEFT;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_BORDER;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_BUTTON_HOVER;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_COUNT;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_SCROLLBAR;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_SCROLLBAR_CURSOR;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_SLIDER_CURSOR;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_SLIDER_CURSOR_ACTIVE;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_SLIDER_CURSOR_HOVER;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_TEXT;
import static org.lwjgl.nuklear.Nuklear.NK_COLOR_WINDOW;
import static org.lwjgl.nuklear.Nuklear.NK_FORMAT_COUNT;
import static org.lwjgl.nuklear.Nuklear.NK_FORMAT_FLOAT;
import static org.lwjgl.nuklear.Nuklear.NK_FORMAT_R8G8B8A8;
import static org.lwjgl.nuklear.Nuklear.NK_TEXT_LEFT;
import static org.lwjgl.nuklear.Nuklear.NK_VERTEX_ATTRIBUTE_COUNT;
import static org.lwjgl.nuklear.Nuklear.NK_VERTEX_COLOR;
import static org.lwjgl.nuklear.Nuklear.NK_VERTEX_POSITION;
import static org.lwjgl.nuklear.Nuklear.NK_VERTEX_TEXCOORD;
import static org.lwjgl.nuklear.Nuklear.NK_WINDOW_NO_INPUT;
import static org.lwjgl.nuklear.Nuklear.NK_WINDOW_NO_SCROLLBAR;
import static org.lwjgl.nuklear.Nuklear.nk__draw_begin;
import static org.lwjgl.nuklear.Nuklear.nk__draw_next;
import static org.lwjgl.nuklear.Nuklear.nk_begin;
import static org.lwjgl.nuklear.Nuklear.nk_buffer_clear;
import static org.lwjgl.nuklear.Nuklear.nk_buffer_free;
import static org.lwjgl.nuklear.Nuklear.nk_buffer_init;
import static org.lwjgl.nuklear.Nuklear.nk_buffer_init_fixed;
import static org.lwjgl.nuklear.Nuklear.nk_button_label;
import static org.lwjgl.nuklear.Nuklear.nk_clear;
import static org.lwjgl.nuklear.Nuklear.nk_convert;
import static org.lwjgl.nuklear.Nuklear.nk_end;
import static org.lwjgl.nuklear.Nuklear.nk_free;
import static org.lwjgl.nuklear.Nuklear.nk_init;
import static org.lwjgl.nuklear.Nuklear.nk_input_begin;
import static org.lwjgl.nuklear.Nuklear.nk_input_button;
import static org.lwjgl.nuklear.Nuklear.nk_input_end;
import static org.lwjgl.nuklear.Nuklear.nk_input_motion;
import static org.lwjgl.nuklear.Nuklear.nk_input_scroll;
import static org.lwjgl.nuklear.Nuklear.nk_label_colored;
import static org.lwjgl.nuklear.Nuklear.nk_layout_row_template_begin;
import static org.lwjgl.nuklear.Nuklear.nk_layout_row_template_end;
import static org.lwjgl.nuklear.Nuklear.nk_layout_row_template_push_dynamic;
import static org.lwjgl.nuklear.Nuklear.nk_layout_row_template_push_static;
import static org.lwjgl.nuklear.Nuklear.nk_prog;
import static org.lwjgl.nuklear.Nuklear.nk_rect;
import static org.lwjgl.nuklear.Nuklear.nk_rgba;
import static org.lwjgl.nuklear.Nuklear.nk_stroke_circle;
import static org.lwjgl.nuklear.Nuklear.nk_style_from_table;
import static org.lwjgl.nuklear.Nuklear.nk_widget_bounds;
import static org.lwjgl.nuklear.Nuklear.nk_window_get_canvas;

import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.vulkan.Overlay;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lwjgl.nuklear.NkBuffer;
import org.lwjgl.nuklear.NkColor;
import org.lwjgl.nuklear.NkContext;
import org.lwjgl.nuklear.NkConvertConfig;
import org.lwjgl.nuklear.NkDrawCommand;
import org.lwjgl.nuklear.NkDrawVertexLayoutElement;
import org.lwjgl.nuklear.NkRect;
import org.lwjgl.nuklear.NkVec2;
import org.lwjgl.system.MemoryStack;

/**
 * One frame after another of immediate-mode panels: {@link #begin}, any number of panels, and
 * {@link #end}. All sizes are in points, which grow with the display's scale. Make a renderer
 * first.
 */
public final class Panels implements AutoCloseable {
  /** The points that one row of text takes, with its gap. */
  public static final int LINE_POINTS = BakedFont.HEIGHT + 4;

  /** The points that one character takes. */
  public static final int CHARACTER_POINTS = BakedFont.ADVANCE;

  public static final int TEXT = 0xdde3ee;
  public static final int DIM = 0x8d98ad;
  public static final int ACCENT = 0x62d0ff;

  /** How a panel looks. */
  public enum Style {
    /** Opaque, with a scroll bar when its rows do not fit. */
    SCROLLING,
    /** Opaque. */
    FIXED,
    /** Lets the scene show through, and takes no input. */
    GLASS
  }

  /** Where in its area a note wants to be. */
  public enum Corner {
    TOP_LEFT,
    TOP_RIGHT,
    BOTTOM_LEFT
  }

  // Panels are magnified only so far that the picture keeps this many points.
  private static final int MIN_WIDTH = 640;
  private static final int MIN_HEIGHT = 360;

  // Sixteen-bit indices reach this many vertices. What does not fit is left out.
  private static final int MAX_VERTICES = 1 << 16;
  private static final int MAX_INDICES = 3 * MAX_VERTICES;
  static final int MAX_LABEL = 200;

  private final Arena arena = Arena.ofShared();
  private final MemorySegment vertices =
      arena.allocate((long) (MAX_VERTICES - 1) * Overlay.VERTEX_BYTES, 16);
  private final MemorySegment indices = arena.allocate((long) MAX_INDICES * Short.BYTES, 16);

  // The garbage collector frees these structs.
  private final NkContext context = NkContext.create();
  private final NkBuffer commands = NkBuffer.create();
  private final NkConvertConfig config = NkConvertConfig.create();
  private final NkDrawVertexLayoutElement.Buffer layout = NkDrawVertexLayoutElement.create(4);
  private final NkRect rectangle = NkRect.create();
  private final NkColor colour = NkColor.create();
  private final BakedFont font = new BakedFont(config.tex_null());
  private final NoteLayout notes = new NoteLayout();
  private Box picture = new Box(0, 0, 1, 1);
  private double scale = 1;
  private Devices devices = new Devices();
  private boolean dragging;

  public Panels() {
    nk_init(context, font.allocator, font.font);
    nk_buffer_init(commands, font.allocator, 4096);
    layout.get(0).attribute(NK_VERTEX_POSITION).format(NK_FORMAT_FLOAT).offset(0);
    layout.get(1).attribute(NK_VERTEX_TEXCOORD).format(NK_FORMAT_FLOAT).offset(8);
    layout.get(2).attribute(NK_VERTEX_COLOR).format(NK_FORMAT_R8G8B8A8).offset(16);
    layout.get(3).attribute(NK_VERTEX_ATTRIBUTE_COUNT).format(NK_FORMAT_COUNT);
    config
        .vertex_layout(layout)
        .vertex_size(Overlay.VERTEX_BYTES)
        .vertex_alignment(4)
        .global_alpha(1)
        .circle_segment_count(22)
        .curve_segment_count(22)
        .arc_segment_count(22)
        .shape_AA(NK_ANTI_ALIASING_OFF)
        .line_AA(NK_ANTI_ALIASING_OFF);
    applyTheme();
  }

  private void applyTheme() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      NkColor.Buffer table = NkColor.calloc(NK_COLOR_COUNT, stack);
      for (int i = 0; i < NK_COLOR_COUNT; i++) {
        int rgb =
            switch (i) {
              case NK_COLOR_TEXT -> TEXT;
              case NK_COLOR_WINDOW, NK_COLOR_SCROLLBAR -> 0x161a24;
              case NK_COLOR_BUTTON_HOVER, NK_COLOR_BORDER, NK_COLOR_SCROLLBAR_CURSOR -> 0x3c475f;
              case NK_COLOR_SLIDER_CURSOR,
                  NK_COLOR_SLIDER_CURSOR_HOVER,
                  NK_COLOR_SLIDER_CURSOR_ACTIVE ->
                  ACCENT;
              default -> 0x2a3244;
            };
        table.put(i, colour(rgb, 255));
      }
      nk_style_from_table(context, table);
    }
    context.style().window().padding().set(8, 6);
  }

  /** Begins a frame of this many pixels, for a display that wants so many for each point. */
  public void begin(Devices devices, int width, int height, double displayScale) {
    double room = Math.min((double) width / MIN_WIDTH, (double) height / MIN_HEIGHT);
    scale = Math.max(1, Math.min(displayScale, room));
    picture = new Box(0, 0, (int) Math.ceil(width / scale), (int) Math.ceil(height / scale));
    notes.clear();
    this.devices = devices;
    int x = points(devices.pointerX());
    int y = points(devices.pointerY());
    nk_input_begin(context);
    nk_input_motion(context, x, y);
    nk_input_button(context, NK_BUTTON_LEFT, x, y, devices.isHeld(Key.MOUSE_LEFT));
    try (MemoryStack stack = MemoryStack.stackPush()) {
      nk_input_scroll(context, NkVec2.calloc(stack).y((float) devices.scrolled()));
    }
    nk_input_end(context);
  }

  /** The whole picture. */
  public Box picture() {
    return picture;
  }

  public int points(double pixels) {
    return (int) (pixels / scale);
  }

  public int pixels(double points) {
    return (int) Math.round(points * scale);
  }

  /** A panel of a unique name, whose rows {@code content} adds. */
  public void panel(String name, Style style, Box box, Runnable content) {
    background(style == Style.GLASS ? colour(0x0a0d16, 215) : colour(0x161a24, 255));
    int flags =
        (style == Style.SCROLLING ? 0 : NK_WINDOW_NO_SCROLLBAR)
            | (style == Style.GLASS ? NK_WINDOW_NO_INPUT : 0);
    try {
      if (nk_begin(
          context,
          name,
          nk_rect(box.x(), box.y(), Math.max(1, box.width()), Math.max(1, box.height()), rectangle),
          flags)) {
        content.run();
      }
    } finally {
      nk_end(context);
    }
  }

  /**
   * A glass panel that just fits its lines, in a corner of an area. It gives way to the frame's
   * earlier notes: it moves along the edge, and then loses its last lines.
   */
  public void note(String name, Box area, Corner corner, List<String> lines) {
    NoteLayout.Note note = notes.place(area, corner, lines);
    if (note != null) {
      panel(name, Style.GLASS, note.box(), () -> note.lines().forEach(line -> line(line, TEXT)));
    }
  }

  /** A ring around a pixel. */
  public void ring(String name, double pixelX, double pixelY, int radius) {
    double x = pixelX / scale;
    double y = pixelY / scale;
    background(colour(0, 0));
    int reach = radius + 16;
    if (nk_begin(
        context,
        name,
        nk_rect((int) x - reach, (int) y - reach, 2 * reach, 2 * reach, rectangle),
        NK_WINDOW_NO_SCROLLBAR | NK_WINDOW_NO_INPUT)) {
      nk_rect((float) x - radius, (float) y - radius, 2 * radius, 2 * radius, rectangle);
      nk_stroke_circle(
          Objects.requireNonNull(nk_window_get_canvas(context)),
          rectangle,
          2,
          colour(0xffffff, 255));
    }
    nk_end(context);
  }

  /** A row of text. */
  public void line(String text, int rgb) {
    row(BakedFont.HEIGHT, 0);
    label(text, rgb);
  }

  /** Rows of text, of at most so many characters each. */
  public void lines(String text, int columns, int rgb) {
    NoteLayout.wrap(text, columns).forEach(row -> line(row, rgb));
  }

  /** Begins a row of cells with these widths. Those of width 0 share what is left. */
  public void row(int height, int... widths) {
    nk_layout_row_template_begin(context, height);
    for (int width : widths) {
      if (width == 0) {
        nk_layout_row_template_push_dynamic(context);
      } else {
        nk_layout_row_template_push_static(context, width);
      }
    }
    nk_layout_row_template_end(context);
  }

  public void label(String text, int rgb) {
    nk_label_colored(
        context,
        text.length() > MAX_LABEL ? text.substring(0, MAX_LABEL) : text,
        NK_TEXT_LEFT,
        colour(rgb, 255));
  }

  /** Returns whether it was clicked. */
  public boolean button(String text) {
    boolean clicked = isNextWidgetClicked();
    nk_button_label(context, text);
    return clicked;
  }

  /**
   * Nuklear goes by the mouse button's state in each frame, and so loses quick clicks in slow
   * frames.
   */
  private boolean isNextWidgetClicked() {
    nk_widget_bounds(context, rectangle);
    double x = devices.pointerX() / scale - rectangle.x();
    double y = devices.pointerY() / scale - rectangle.y();
    return devices.wasPressed(Key.MOUSE_LEFT)
        && x >= 0
        && y >= 0
        && x < rectangle.w()
        && y < rectangle.h();
  }

  /**
   * The one bar, filled to {@code value} of {@code max}. Returns where the person has clicked or
   * dragged it.
   */
  public long bar(long value, long max) {
    dragging = isNextWidgetClicked() || (dragging && devices.isHeld(Key.MOUSE_LEFT));
    double share =
        Math.clamp((devices.pointerX() / scale - rectangle.x()) / Math.max(1, rectangle.w()), 0, 1);
    nk_prog(context, max == 0 ? 1 : value, Math.max(1, max), false);
    return dragging ? Math.round(share * (double) max) : value;
  }

  /** The frame's triangles, which are good until the next {@link #end}. */
  public Overlay end() {
    List<Overlay.Draw> draws = new ArrayList<>();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      NkBuffer vertexBuffer = NkBuffer.calloc(stack);
      NkBuffer indexBuffer = NkBuffer.calloc(stack);
      nk_buffer_init_fixed(vertexBuffer, vertices.asByteBuffer());
      nk_buffer_init_fixed(indexBuffer, indices.asByteBuffer());
      nk_convert(context, commands, vertexBuffer, indexBuffer, config);
      for (NkDrawCommand draw = nk__draw_begin(context, commands);
          draw != null;
          draw = nk__draw_next(draw, commands, context)) {
        NkRect clip = draw.clip_rect();
        if (draw.elem_count() > 0) {
          draws.add(
              new Overlay.Draw(
                  draw.elem_count(),
                  pixels(clip.x()),
                  pixels(clip.y()),
                  pixels(clip.w()),
                  pixels(clip.h())));
        }
      }
      magnify(vertexBuffer.allocated());
      nk_clear(context);
      nk_buffer_clear(commands);
      return new Overlay(
          vertices.asSlice(0, vertexBuffer.allocated()),
          indices.asSlice(0, indexBuffer.allocated()),
          draws,
          font.atlas);
    }
  }

  private void magnify(long vertexBytes) {
    for (long at = 0; at < vertexBytes; at += Overlay.VERTEX_BYTES) {
      for (long axis = at; axis <= at + Float.BYTES; axis += Float.BYTES) {
        float points = vertices.get(ValueLayout.JAVA_FLOAT, axis);
        vertices.set(ValueLayout.JAVA_FLOAT, axis, (float) (points * scale));
      }
    }
  }

  private void background(NkColor fill) {
    context.style().window().fixed_background().data().color().set(fill);
  }

  private NkColor colour(int rgb, int alpha) {
    return nk_rgba(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff, alpha, colour);
  }

  @Override
  public void close() {
    nk_buffer_free(commands);
    nk_free(context);
    font.close();
    arena.close();
  }
}
