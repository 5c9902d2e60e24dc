package dev.gatun.vulkan;

import static org.lwjgl.glfw.GLFW.GLFW_CLIENT_API;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_DISABLED;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_NORMAL;
import static org.lwjgl.glfw.GLFW.GLFW_ICONIFIED;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_0;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_9;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_A;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_BACKSPACE;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_DELETE;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_DOWN;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_END;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_ENTER;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_ESCAPE;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_F1;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_F12;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_HOME;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_KP_ENTER;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LEFT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LEFT_ALT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LEFT_CONTROL;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LEFT_SHIFT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_RIGHT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_RIGHT_ALT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_RIGHT_CONTROL;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_RIGHT_SHIFT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_SPACE;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_TAB;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_UP;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_Z;
import static org.lwjgl.glfw.GLFW.GLFW_MOUSE_BUTTON_LEFT;
import static org.lwjgl.glfw.GLFW.GLFW_MOUSE_BUTTON_MIDDLE;
import static org.lwjgl.glfw.GLFW.GLFW_MOUSE_BUTTON_RIGHT;
import static org.lwjgl.glfw.GLFW.GLFW_NO_API;
import static org.lwjgl.glfw.GLFW.GLFW_NO_ERROR;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_NULL;
import static org.lwjgl.glfw.GLFW.GLFW_RELEASE;
import static org.lwjgl.glfw.GLFW.GLFW_TRUE;
import static org.lwjgl.glfw.GLFW.glfwCreateWindow;
import static org.lwjgl.glfw.GLFW.glfwDestroyWindow;
import static org.lwjgl.glfw.GLFW.glfwGetError;
import static org.lwjgl.glfw.GLFW.glfwGetFramebufferSize;
import static org.lwjgl.glfw.GLFW.glfwGetPlatform;
import static org.lwjgl.glfw.GLFW.glfwGetWindowAttrib;
import static org.lwjgl.glfw.GLFW.glfwGetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwPollEvents;
import static org.lwjgl.glfw.GLFW.glfwSetCursorPosCallback;
import static org.lwjgl.glfw.GLFW.glfwSetInputMode;
import static org.lwjgl.glfw.GLFW.glfwSetKeyCallback;
import static org.lwjgl.glfw.GLFW.glfwSetMouseButtonCallback;
import static org.lwjgl.glfw.GLFW.glfwSetScrollCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowTitle;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFW.glfwWaitEventsTimeout;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.glfw.GLFW.glfwWindowShouldClose;

import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWVulkan;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkInstance;

/**
 * A resizable GLFW window that feeds {@link Devices}. Use it on the main thread, and have one open
 * at a time.
 */
public final class Window implements AutoCloseable {
  /** While nothing is shown, no display paces the frames. */
  private static final double MINIMISED_WAIT_SECONDS = 1.0 / 60;

  private final long handle;
  private final Devices devices;
  private final GamepadReader gamepads = new GamepadReader(GLFW::glfwGetGamepadState);
  private int width = 1;
  private int height = 1;
  private double pixelsPerPoint = 1;
  private double scale = 1;
  private boolean minimised;
  private boolean verticalSync = true;
  private boolean captured;
  private boolean closed;

  private Window(long handle, Devices devices) {
    this.handle = handle;
    this.devices = devices;
    glfwSetKeyCallback(handle, (_, code, _, action, _) -> report(devices, key(code), action));
    glfwSetMouseButtonCallback(
        handle, (_, code, action, _) -> report(devices, button(code), action));
    glfwSetCursorPosCallback(
        handle, (_, x, y) -> devices.onPointer(x * pixelsPerPoint, y * pixelsPerPoint));
    glfwSetScrollCallback(handle, (_, _, notches) -> devices.onScroll(notches));
    measure();
  }

  /**
   * Opens a window.
   *
   * @throws GraphicsUnavailableException if there is no display
   */
  public static Window open(String title, int width, int height, Devices devices) {
    Lwjgl.configure();
    if (!glfwInit()) {
      throw noWindow();
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    long handle =
        glfwGetPlatform() == GLFW_PLATFORM_NULL ? 0 : glfwCreateWindow(width, height, title, 0, 0);
    if (handle == 0) {
      GraphicsUnavailableException failure = noWindow();
      glfwTerminate();
      throw failure;
    }
    return new Window(handle, devices);
  }

  private static GraphicsUnavailableException noWindow() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer description = stack.callocPointer(1);
      String reason =
          glfwGetError(description) == GLFW_NO_ERROR
              ? "no display"
              : MemoryUtil.memUTF8Safe(description.get(0));
      return new GraphicsUnavailableException(
          "Cannot open a window ("
              + reason
              + "). Run on a desktop, or under xvfb-run (apt-get install xvfb), or draw offscreen.",
          null);
    }
  }

  /**
   * Passes the events so far to the devices, and returns false once the person has closed the
   * window.
   */
  public boolean poll() {
    requireOpen();
    if (minimised) {
      glfwWaitEventsTimeout(MINIMISED_WAIT_SECONDS);
    } else {
      glfwPollEvents();
    }
    gamepads.poll(devices);
    measure();
    return !glfwWindowShouldClose(handle);
  }

  /** The width in pixels, as of the last poll at which the window had one. */
  public int width() {
    return width;
  }

  /** The height in pixels, likewise. */
  public int height() {
    return height;
  }

  /** The pixels that its display wants for each point of a UI, such as 2 on a dense one. */
  public double scale() {
    return scale;
  }

  /** Whether nothing of the window can be shown. */
  public boolean isMinimised() {
    return minimised;
  }

  /** Sets the title. */
  public void title(String title) {
    requireOpen();
    glfwSetWindowTitle(handle, title);
  }

  /**
   * Sets whether the pointer is hidden and moves without bounds, while the window has the focus.
   */
  public void capturePointer(boolean capture) {
    requireOpen();
    if (capture != captured) {
      captured = capture;
      glfwSetInputMode(handle, GLFW_CURSOR, capture ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    }
  }

  /** Sets whether frames wait for the display. At first they do. */
  public void verticalSync(boolean verticalSync) {
    this.verticalSync = verticalSync;
  }

  boolean hasVerticalSync() {
    return verticalSync;
  }

  List<String> instanceExtensions() {
    requireOpen();
    PointerBuffer names = GLFWVulkan.glfwGetRequiredInstanceExtensions();
    if (names == null) {
      throw new GraphicsUnavailableException(
          "Found no Vulkan driver that can draw in a window." + Gpu.INSTALL, null);
    }
    return IntStream.range(0, names.remaining()).mapToObj(names::getStringUTF8).toList();
  }

  long createSurface(VkInstance instance) {
    long[] surface = {0};
    Lwjgl.check(
        GLFWVulkan.glfwCreateWindowSurface(instance, handle, null, surface), "draw in the window");
    return surface[0];
  }

  private void measure() {
    int[] across = {0};
    int[] down = {0};
    glfwGetFramebufferSize(handle, across, down);
    minimised =
        across[0] == 0 || down[0] == 0 || glfwGetWindowAttrib(handle, GLFW_ICONIFIED) == GLFW_TRUE;
    if (!minimised) {
      width = across[0];
      height = down[0];
      glfwGetWindowSize(handle, across, down);
      pixelsPerPoint = (double) width / Math.max(1, across[0]);
      float[] wanted = {1};
      GLFW.glfwGetWindowContentScale(handle, wanted, null);
      scale = wanted[0] > 0 ? wanted[0] : 1;
    }
  }

  private static void report(Devices devices, @Nullable Key key, int action) {
    if (key != null) {
      devices.onKey(key, action != GLFW_RELEASE);
    }
  }

  private static @Nullable Key button(int code) {
    return switch (code) {
      case GLFW_MOUSE_BUTTON_LEFT -> Key.MOUSE_LEFT;
      case GLFW_MOUSE_BUTTON_RIGHT -> Key.MOUSE_RIGHT;
      case GLFW_MOUSE_BUTTON_MIDDLE -> Key.MOUSE_MIDDLE;
      default -> null;
    };
  }

  private static @Nullable Key key(int code) {
    if (code >= GLFW_KEY_A && code <= GLFW_KEY_Z) {
      return Key.valueOf(Character.toString(code));
    }
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) {
      return Key.valueOf("DIGIT_" + (code - GLFW_KEY_0));
    }
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) {
      return Key.valueOf("F" + (code - GLFW_KEY_F1 + 1));
    }
    return switch (code) {
      case GLFW_KEY_UP -> Key.UP;
      case GLFW_KEY_DOWN -> Key.DOWN;
      case GLFW_KEY_LEFT -> Key.LEFT;
      case GLFW_KEY_RIGHT -> Key.RIGHT;
      case GLFW_KEY_SPACE -> Key.SPACE;
      case GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER -> Key.ENTER;
      case GLFW_KEY_ESCAPE -> Key.ESCAPE;
      case GLFW_KEY_TAB -> Key.TAB;
      case GLFW_KEY_BACKSPACE -> Key.BACKSPACE;
      case GLFW_KEY_DELETE -> Key.DELETE;
      case GLFW_KEY_HOME -> Key.HOME;
      case GLFW_KEY_END -> Key.END;
      case GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT -> Key.SHIFT;
      case GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL -> Key.CONTROL;
      case GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT -> Key.ALT;
      default -> null;
    };
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("This window is closed. Open a new one.");
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      Callbacks.glfwFreeCallbacks(handle);
      glfwDestroyWindow(handle);
      glfwTerminate();
    }
  }
}
