package dev.gatun.vulkan.panel;

import static org.lwjgl.nuklear.Nuklear.NK_FONT_ATLAS_ALPHA8;
import static org.lwjgl.nuklear.Nuklear.nk_font_atlas_add_default;
import static org.lwjgl.nuklear.Nuklear.nk_font_atlas_bake;
import static org.lwjgl.nuklear.Nuklear.nk_font_atlas_begin;
import static org.lwjgl.nuklear.Nuklear.nk_font_atlas_clear;
import static org.lwjgl.nuklear.Nuklear.nk_font_atlas_end;
import static org.lwjgl.nuklear.Nuklear.nk_font_atlas_init;
import static org.lwjgl.nuklear.Nuklear.nk_font_config;

import dev.gatun.vulkan.Overlay;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.lwjgl.nuklear.NkAllocator;
import org.lwjgl.nuklear.NkDrawNullTexture;
import org.lwjgl.nuklear.NkFontAtlas;
import org.lwjgl.nuklear.NkFontConfig;
import org.lwjgl.nuklear.NkHandle;
import org.lwjgl.nuklear.NkUserFont;
import org.lwjgl.system.MemoryUtil;

/** Nuklear's own pixel font, baked into an atlas. */
final class BakedFont implements AutoCloseable {
  static final int HEIGHT = 13;
  static final int ADVANCE = 7;

  final NkUserFont font;
  final Overlay.Atlas atlas;

  final NkAllocator allocator =
      NkAllocator.create()
          .alloc((_, _, size) -> MemoryUtil.nmemAllocChecked(size))
          .mfree((_, memory) -> MemoryUtil.nmemFree(memory));
  private final NkFontAtlas baker = NkFontAtlas.create();

  /** Also tells {@code white} where the atlas is solid, for shapes. */
  BakedFont(NkDrawNullTexture white) {
    nk_font_atlas_init(baker, allocator);
    nk_font_atlas_begin(baker);
    try (NkFontConfig config = NkFontConfig.calloc()) {
      // The atlas is not filtered, so each texel must be one pixel.
      nk_font_config(HEIGHT, config).oversample_h(true).oversample_v(true).pixel_snap(true);
      font = Objects.requireNonNull(nk_font_atlas_add_default(baker, HEIGHT, config)).handle();
    }
    int[] width = {0};
    int[] height = {0};
    long pixels =
        MemoryUtil.memAddress(
            Objects.requireNonNull(nk_font_atlas_bake(baker, width, height, NK_FONT_ATLAS_ALPHA8)));
    MemorySegment baked =
        MemorySegment.ofBuffer(MemoryUtil.memByteBuffer(pixels, width[0] * height[0]));
    atlas =
        new Overlay.Atlas(
            width[0], height[0], Arena.ofAuto().allocate(baked.byteSize()).copyFrom(baked));
    try (NkHandle texture = NkHandle.calloc()) {
      nk_font_atlas_end(baker, texture, white);
    }
  }

  @Override
  public void close() {
    nk_font_atlas_clear(baker);
    Objects.requireNonNull(allocator.alloc()).free();
    Objects.requireNonNull(allocator.mfree()).free();
  }
}
