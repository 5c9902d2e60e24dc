package dev.gatun.jolt;

import dev.gatun.jolt.generated.Shim;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds, checks and loads the shim, once for the process. */
final class JoltLibrary {
  static final String PROPERTY = "gatun.jolt.library";

  /** The checkout's launcher sets this, so that physics is built when a game first needs it. */
  private static final String BUILD_PROPERTY = "gatun.buildNative";

  private static final String FILE = System.mapLibraryName("gatun_jolt");
  private static final String REBUILD = " Run native/build-shim, which builds the right one.";
  private static final String OTHER_FOLDER =
      " The folder in -Djava.io.tmpdir must be writable, and must allow programs to run.";
  private static final int MESSAGE_BYTES = 512;

  /** As Linux names them. Jolt uses them while it loads, so it is too late to ask the shim. */
  private static final List<String> CPU_FLAGS =
      List.of("sse4_2", "popcnt", "avx2", "bmi1", "abm", "f16c");

  private static final class Loaded {
    static final Optional<String> PROBLEM = setUp();
  }

  private JoltLibrary() {}

  /** Why physics cannot run, if it cannot. */
  static Optional<String> problem() {
    return Loaded.PROBLEM;
  }

  /** The cause of the last failure of a native call on this thread. */
  static String lastError() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment message = arena.allocate(MESSAGE_BYTES);
      Shim.gj_last_error(message, MESSAGE_BYTES);
      return message.getString(0);
    }
  }

  /** The shim's file, if there is one. */
  static Optional<Path> file() {
    return candidates().stream().filter(Files::isRegularFile).findFirst();
  }

  private static Optional<String> setUp() {
    String os = System.getProperty("os.name");
    String arch = System.getProperty("os.arch");
    NativesJar jar = NativesJar.of(os, arch).orElse(null);
    if (jar == null) {
      return Optional.of(
          "Physics needs Linux, Windows or macOS on x86-64 or Arm64, and this is %s on %s."
              .formatted(os, arch));
    }
    Optional<String> cpu = jar.classifier().equals("natives-linux") ? checkCpu() : Optional.empty();
    return cpu.or(JoltLibrary::build).or(() -> load(jar));
  }

  private static Optional<String> checkCpu() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return checkCpu(lines.filter(line -> line.startsWith("flags")).findFirst().orElse(""));
    } catch (IOException unreadable) {
      return Optional.of(
          "Physics cannot tell what this CPU supports. Make /proc/cpuinfo readable.");
    }
  }

  static Optional<String> checkCpu(String flags) {
    List<String> missing =
        CPU_FLAGS.stream().filter(flag -> !(flags + " ").contains(" " + flag + " ")).toList();
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of("This CPU lacks " + missing + ", which Jolt needs. Use one with AVX2.");
  }

  /** Brings the checkout's shim up to date, if that is wanted. The script says what went wrong. */
  private static Optional<String> build() {
    Path root = checkout().orElse(null);
    if (root == null
        || !Boolean.getBoolean(BUILD_PROPERTY)
        || System.getProperty(PROPERTY) != null) {
      return Optional.empty();
    }
    ProcessBuilder script =
        new ProcessBuilder(root.resolve("native/build-shim").toString())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT);
    try {
      return script.start().onExit().join().exitValue() == 0
          ? Optional.empty()
          : Optional.of(
              "Physics could not be built. The lines above say why, and what to install.");
    } catch (IOException failure) {
      return Optional.of("Physics could not be built: " + failure.getMessage());
    }
  }

  private static List<Path> candidates() {
    String named = System.getProperty(PROPERTY);
    if (named != null) {
      return List.of(Path.of(named).toAbsolutePath());
    }
    List<Path> paths = new ArrayList<>();
    checkoutsFile().ifPresent(paths::add);
    for (String folder : System.getProperty("java.library.path", "").split(File.pathSeparator, 0)) {
      if (!folder.isEmpty()) {
        paths.add(Path.of(folder, FILE).toAbsolutePath());
      }
    }
    return paths;
  }

  private static Optional<Path> checkoutsFile() {
    return checkout().map(root -> root.resolve("native/build/cmake").resolve(FILE));
  }

  /** The checkout, if this class was loaded from the {@code target} of one of its modules. */
  private static Optional<Path> checkout() {
    Path folder = location().orElse(null);
    while (folder != null && !folder.endsWith("target")) {
      folder = folder.getParent();
    }
    return Optional.ofNullable(folder)
        .map(Path::getParent)
        .map(Path::getParent)
        .filter(root -> Files.exists(root.resolve("native/build-shim")));
  }

  /** The jar or folder that this class was loaded from. */
  private static Optional<Path> location() {
    CodeSource source = JoltLibrary.class.getProtectionDomain().getCodeSource();
    if (source == null || !source.getLocation().getProtocol().equals("file")) {
      return Optional.empty();
    }
    try {
      return Optional.of(Path.of(source.getLocation().toURI()));
    } catch (URISyntaxException notAPath) {
      return Optional.empty();
    }
  }

  /** A named shim comes first, then the checkout's, the natives jar, and the library path. */
  private static Optional<String> load(NativesJar jar) {
    boolean fromJar =
        jar.isPresent()
            && System.getProperty(PROPERTY) == null
            && checkoutsFile().filter(Files::isRegularFile).isEmpty();
    Path file = fromJar ? null : file().orElse(null);
    if (!fromJar && file == null) {
      return Optional.of(
          ("Physics needs its native library, and none is at %s. Add dev.gatun:gatun-jolt with"
                  + " the classifier %s to the class path. To build that, install CMake, make, a C++"
                  + " compiler and micromamba or conda, and run native/build-shim in Gatun's"
                  + " checkout.")
              .formatted(candidates(), jar.classifier()));
    }
    String source = file == null ? "The jar " + jar.classifier() : file.toString();
    try {
      if (file == null) {
        jar.load();
      } else {
        loadFile(file);
      }
    } catch (IOException failure) {
      return Optional.of("Physics cannot unpack " + failure + "." + OTHER_FOLDER);
    } catch (UnsatisfiedLinkError failure) {
      String cure = fromJar ? OTHER_FOLDER + REBUILD : REBUILD;
      return Optional.of("Physics cannot load " + failure.getMessage() + "." + cure);
    } catch (IllegalCallerException denied) {
      return Optional.of(
          "Physics may not call native code. Start Java with --enable-native-access=dev.gatun.jolt,"
              + " or on the class path with --enable-native-access=ALL-UNNAMED.");
    }
    if (SymbolLookup.loaderLookup().find("gj_header_hash").isEmpty()
        || Shim.gj_header_hash() != Shim.GJ_HEADER_HASH()) {
      return Optional.of(source + " is not the shim of this version of Gatun." + REBUILD);
    }
    return Shim.gj_initialize() < 0 ? Optional.of(lastError() + REBUILD) : Optional.empty();
  }

  private static void loadFile(Path shim) {
    // Away from its checkout, the shim no longer finds Jolt where it was linked.
    Path jolt = shim.resolveSibling(System.mapLibraryName("Jolt"));
    if (Files.isRegularFile(jolt)) {
      System.load(jolt.toString());
    }
    System.load(shim.toString());
  }
}
