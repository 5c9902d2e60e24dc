package dev.gatun.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A baseline in C++, which a script has built into the checkout's {@code native/build}. */
@SuppressWarnings("restricted")
public final class NativeBaseline {
  private final SymbolLookup library;

  /** Loads {@code file}. Under the launcher, {@code script} first brings it up to date. */
  public NativeBaseline(String file, String script) {
    if (Boolean.getBoolean("gatun.buildNative")) {
      build(script);
    }
    Path path = buildFolder().resolve(file);
    if (!Files.exists(path)) {
      throw new IllegalStateException("Found no " + path + ". Run " + script + ".");
    }
    library = SymbolLookup.libraryLookup(path, Arena.global());
  }

  private static void build(String script) {
    try {
      Process build =
          new ProcessBuilder(("./" + script).split(" ", -1))
              .directory(buildFolder().resolve("../..").normalize().toFile())
              .redirectErrorStream(true)
              .start();
      String log = new String(build.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (build.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(script + " failed:\n" + log);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The checkout is two folders above this jar or folder of classes. */
  private static Path buildFolder() {
    try {
      return Path.of(
              NativeBaseline.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .resolveSibling("../../native/build")
          .normalize();
    } catch (URISyntaxException notAPath) {
      throw new IllegalStateException(notAPath);
    }
  }

  public MethodHandle find(String name, FunctionDescriptor signature) {
    return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), signature);
  }

  /** Calls a function slowly, for work outside the timing. */
  public Object call(String name, FunctionDescriptor signature, Object... arguments) {
    try {
      return find(name, signature).invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }
}
