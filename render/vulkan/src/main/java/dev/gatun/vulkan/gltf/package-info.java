/**
 * Turns a glTF 2.0 file into a mesh. It uses JglTF's classes for the document and its accessors,
 * but not its scene model, which fails on valid skins and follows addresses on the network.
 */
@NullMarked
package dev.gatun.vulkan.gltf;

import org.jspecify.annotations.NullMarked;
