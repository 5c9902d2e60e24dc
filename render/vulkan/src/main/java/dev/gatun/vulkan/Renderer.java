package dev.gatun.vulkan;

import dev.gatun.frame.FrameExchange;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.rollback.event.VisualEvent;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;

/**
 * Draws frames, with two in flight. For each frame, compose into the buffer of {@link #nextBuffer},
 * and then {@link #draw}. One thread at a time may use it: with a window, the window's. To compose
 * on another thread, see {@link #exchange}.
 */
public final class Renderer implements AutoCloseable {
  private static final int FRAMES_IN_FLIGHT = 2;

  private final @Nullable Validation validation;
  private final Gpu gpu;
  private final FrameSlot[] slots = new FrameSlot[FRAMES_IN_FLIGHT];
  private final InstanceBuffer[] slotBuffers = new InstanceBuffer[FRAMES_IN_FLIGHT];
  private final Map<InstanceBuffer, LentBuffer> lent = new HashMap<>();
  private final MeshBuffers meshes;
  private final DrawCommands draws;
  private final @Nullable Swapchain swapchain;
  private @Nullable RenderTarget target;
  private int next;
  private boolean takenSinceDraw;
  private boolean closed;

  private Renderer(@Nullable Window window, boolean validate) {
    Lwjgl.configure();
    validation = validate ? new Validation() : null;
    gpu = new Gpu(window, validation);
    try {
      Pipelines pipelines = new Pipelines(gpu);
      Arrays.setAll(slots, _ -> new FrameSlot(gpu, pipelines));
      Arrays.setAll(slotBuffers, _ -> lend());
      meshes = new MeshBuffers(gpu, pipelines);
      draws = new DrawCommands(pipelines, meshes);
      swapchain = window == null ? null : new Swapchain(gpu, window);
    } catch (RuntimeException | Error failure) {
      gpu.close();
      throw failure;
    }
  }

  /**
   * A renderer that needs no display.
   *
   * @throws GraphicsUnavailableException if there is no driver, or no layer to validate with
   */
  public static Renderer offscreen(boolean validate) {
    return new Renderer(null, validate);
  }

  /** A renderer that also shows each frame in a window. Close it before the window. */
  public static Renderer in(Window window, boolean validate) {
    return new Renderer(Objects.requireNonNull(window, "window"), validate);
  }

  /** The name of the device that draws. */
  public String deviceName() {
    return gpu.name;
  }

  /**
   * Waits until the GPU is done with the next frame's mapped buffer, and lends it until {@link
   * #draw}.
   */
  public InstanceBuffer nextBuffer() {
    requireOpen();
    slots[next].await();
    return slotBuffers[next];
  }

  private InstanceBuffer lend() {
    LentBuffer buffer = new LentBuffer(gpu);
    lent.put(buffer.instances, buffer);
    return buffer.instances;
  }

  /**
   * Makes the frames for a host that composes on another thread, each around a mapped buffer of its
   * own. Take them by {@link #take}, and stop that thread before closing this renderer.
   */
  public <F> FrameExchange<F> exchange(Function<InstanceBuffer, F> newFrame) {
    requireOpen();
    return new FrameExchange<>(FRAMES_IN_FLIGHT, () -> newFrame.apply(lend()));
  }

  /**
   * Waits until the GPU is done with the frame that the exchange gets back, and returns the newest
   * frame, or null before the first. It need not be drawn.
   *
   * @param listener hears the events that crossed with it
   */
  public <F> @Nullable F take(FrameExchange<F> frames, Consumer<? super VisualEvent> listener) {
    requireOpen();
    slots[next].await();
    if (takenSinceDraw) {
      // The exchange counts takes, so after one with no draw it gives back a later frame.
      Arrays.stream(slots).forEach(FrameSlot::await);
    }
    takenSinceDraw = true;
    return frames.take(listener);
  }

  /**
   * Draws a picture of this many pixels, and shows it unless the window is minimised. It does not
   * wait for the GPU.
   */
  public void draw(FrameView view, @Nullable Overlay overlay, int width, int height) {
    LentBuffer instances = lent.get(view.buffer());
    InstanceBuffer due = nextBuffer();
    if (instances == null || (!takenSinceDraw && !due.equals(view.buffer()))) {
      throw new IllegalArgumentException(
          "This view was composed into another buffer. Pass nextBuffer() to the FrameInput before each compose, or take() a frame of exchange() before each draw.");
    }
    if (!view.buffer().layout().equals(InstanceLayout.STANDARD)) {
      throw new IllegalArgumentException(
          "This renderer draws only the standard instance layout. Make the frame body without one of your own.");
    }
    if (Math.min(width, height) > 1
        && view.cameras().size() == 1
        && view.cameras().getFirst().width() * view.cameras().getFirst().height() == 1) {
      throw new IllegalArgumentException(
          "The frame's one viewport is a single pixel. Call size(width, height) on the PlayerState before composing.");
    }
    FrameSlot slot = slots[next];
    RenderTarget images = targetOf(width, height, view.settings().quality().pixelSamples());
    meshes.update(view.assets(), slot);
    slot.upload(view, instances.mapped(), overlay);
    slot.beginFrame();
    images.begin(slot.commands);
    for (int i = 0; i < view.cameras().size(); i++) {
      draws.drawScene(slot.commands, images, view, view.cameras().get(i));
    }
    if (overlay != null) {
      draws.drawOverlay(slot.commands, images, overlay, slot.overlayBuffer());
    }
    images.end(slot.commands);
    if (swapchain != null && swapchain.acquire(width, height, slot.imageAcquired)) {
      slot.submit(swapchain.copyFrom(images, slot.commands));
      swapchain.present();
    } else {
      slot.submit(VK10.VK_NULL_HANDLE);
    }
    next = (next + 1) % slots.length;
    takenSinceDraw = false;
  }

  /** Waits for the frame that was drawn last, and returns its pixels. */
  public Picture capture() {
    requireOpen();
    RenderTarget drawn = target;
    if (drawn == null) {
      throw new IllegalStateException("There is no frame to capture. Draw one first.");
    }
    FrameSlot slot = slots[next];
    slot.await();
    try (MappedBuffer pixels =
        new MappedBuffer(
            gpu, 4L * drawn.width * drawn.height, VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT)) {
      slot.runAndWait(commands -> drawn.copyTo(commands, pixels));
      return new Picture(drawn.width, drawn.height, pixels.memory.toArray(ValueLayout.JAVA_BYTE));
    }
  }

  /**
   * How many errors validation has found. After {@link #close} that includes anything left
   * undestroyed.
   */
  public int validationErrors() {
    return validation == null ? 0 : validation.errors();
  }

  /** The first 32 of them. */
  public List<String> validationMessages() {
    return validation == null ? List.of() : validation.messages();
  }

  private RenderTarget targetOf(int width, int height, int samples) {
    if (Math.min(width, height) < 1 || Math.max(width, height) > gpu.maxPixels) {
      throw new IllegalArgumentException(
          "Each side of a picture must be 1 to "
              + gpu.maxPixels
              + " pixels, not "
              + width
              + " by "
              + height
              + ".");
    }
    if (target != null
        && (target.width != width || target.height != height || target.samples != samples)) {
      gpu.waitUntilIdle();
      target.close();
      target = null;
    }
    if (target == null) {
      target = new RenderTarget(gpu, width, height, samples);
    }
    return target;
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("This renderer is closed. Make a new one.");
    }
  }

  /** Waits for the GPU, and frees everything, the buffers that were lent included. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    // A lost device fails this wait, and must still be destroyed.
    VK10.vkDeviceWaitIdle(gpu.device);
    if (target != null) {
      target.close();
    }
    gpu.close();
  }
}
