Third-party software in this archive
====================================

The libraries are in lib/, unchanged. A jar that holds its own licence and notices has them under
META-INF: that includes quiche and BoringSSL, in Netty's native jars, and Jolt Physics, in the natives
jar of gatun-jolt. The other texts are in licenses/.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId} ${library.version}: ${entry.getValue()?join("; ")}
</#list>

Copyright notices that the jars do not hold, and the native code inside them
---------------------------------------------------------------------------

licenses/BSD-3-Clause.txt
  LWJGL: Copyright (c) 2012-present Lightweight Java Game Library. All rights reserved.
  JLine: Copyright (c) the original author or authors. All rights reserved.

licenses/MIT.txt
  JOML: Copyright (c) 2015-2026 JOML
  JglTF: Copyright (c) Marco Hutter
  Bouncy Castle: Copyright (c) 2000-2023 The Legion of the Bouncy Castle Inc.
  progressbar: Copyright (c) 2015-2020 Tongfei Chen
  libffi, in LWJGL: Copyright (c) 1996-2020 Anthony Green, Red Hat, Inc and others
  Vulkan Memory Allocator, in LWJGL: Copyright (c) Advanced Micro Devices, Inc. All rights reserved.

licenses/Apache-2.0.txt
  MoltenVK, shaderc and SPIRV-Tools, in LWJGL.

licenses/Zlib.txt
  GLFW, in LWJGL: Copyright (c) Marcus Geelnard and Camilla Lowy

Under several licences, in LWJGL
  glslang, in shaderc, has parts under BSD, MIT and Apache licences. Its sources name their holders.
  Nuklear and stb: public domain, or the MIT licence.
