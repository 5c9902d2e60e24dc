/** Meshes, textures and materials. Nothing here knows of a world or a GPU. */
@NullMarked
package dev.gatun.frame.asset;

import org.jspecify.annotations.NullMarked;
