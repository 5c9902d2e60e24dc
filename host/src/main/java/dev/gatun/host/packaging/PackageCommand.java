package dev.gatun.host.packaging;

import dev.gatun.host.cli.CatalogOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.rollback.Game;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "package",
    description = "Package a game with a Java runtime, for this platform.",
    footer = {"", "Example: ./gatun package coins --out dist"})
public final class PackageCommand extends Subcommand {
  /** As the launchers have them. Without the first, the kernels would be scalar. */
  private static final List<String> JAVA_OPTIONS =
      List.of(
          "--add-modules=jdk.incubator.vector",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow",
          "-Xlog:disable",
          "-Xlog:all=warning:stderr");

  /** Under the locale C, Java cannot start from a folder with an accent. */
  private static final String LINUX_SCRIPT =
      """
      #!/bin/sh
      # Starts the game in a locale in which Java can read a path with accents.
      case $(locale charmap 2>&1) in
        UTF-8 | ISO-8859-*) ;;
        *) export LC_ALL=C.UTF-8 ;;
      esac
      script=$(readlink -f "$0")
      exec "${script%/bin/*}/libexec/${script##*/}" "$@"
      """;

  @Parameters(
      arity = "0..1",
      paramLabel = "GAME",
      defaultValue = "${sys:gatun.game:-swarm}",
      description = "The game's name. Default: ${DEFAULT-VALUE}.")
  String name = "swarm";

  @Option(names = "--out", paramLabel = "DIR", description = "The package goes into this folder.")
  String out = "dist";

  @Option(
      names = "--add-modules",
      split = ",",
      paramLabel = "MODULE",
      description = "More modules of the JDK, such as jdk.jfr.")
  List<String> moreModules = new ArrayList<>();

  @Mixin CatalogOptions games = new CatalogOptions();

  @Override
  public Integer call() throws IOException {
    Game game = games.catalog().game(name);
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    Path image = Path.of(out, mac ? name + ".app" : name).toAbsolutePath();
    Usage.refuseIf(Files.exists(image), "%s exists. Delete it, or name another --out.", image);
    List<Path> classPath = classPath();
    Usage.refuseIf(
        !classPath.contains(locationOf(getClass())),
        "Only a game on the class path can be packaged. Start Java with -cp.");

    List<Path> own =
        classPath.stream()
            .filter(entry -> Files.isDirectory(entry) || entry.equals(locationOf(game.getClass())))
            .toList();
    Set<String> modules = RuntimeModules.of(own, classPath);
    modules.addAll(moreModules);
    Path input = Files.createTempDirectory("gatun-package");
    try {
      String hostJar = String.valueOf(copyAsJars(classPath, input).get(locationOf(getClass())));
      JdkTool.run("jpackage", jpackageArguments(input, hostJar, modules));
    } finally {
      try (Stream<Path> jars = Files.list(input)) {
        jars.forEach(jar -> jar.toFile().delete());
      }
      Files.delete(input);
    }
    if (System.getProperty("os.name").equals("Linux")) {
      startThroughScript(image);
    }
    Report report = new Report().put("directory", image.toString()).put("modules", modules);
    return output.print(
        report.line("Wrote {directory}. Its program plays the game, or runs the command given."));
  }

  private List<String> jpackageArguments(Path input, String hostJar, Set<String> modules) {
    List<String> arguments = new ArrayList<>(List.of("--type", "app-image", "--name", name));
    arguments.addAll(List.of("--dest", out, "--input", input.toString()));
    arguments.addAll(List.of("--main-jar", hostJar, "--main-class", "dev.gatun.host.Main"));
    arguments.addAll(List.of("--add-modules", String.join(",", modules)));
    // These arguments count only if the program is started with none, as by a double click.
    arguments.addAll(List.of("--arguments", "play"));
    Stream.concat(
            JAVA_OPTIONS.stream(), Stream.of("-Dgatun.game=" + name, "-Dgatun.launcher=" + name))
        .forEach(option -> arguments.addAll(List.of("--java-options", '"' + option + '"')));
    if (System.getProperty("os.name").startsWith("Windows")) {
      arguments.add("--win-console");
    }
    return arguments;
  }

  /** The program finds its files from any folder that lies beside {@code lib}. */
  private void startThroughScript(Path image) throws IOException {
    Path start = image.resolve("bin", name);
    Path program = Files.move(start, Files.createDirectory(image.resolve("libexec")).resolve(name));
    Files.writeString(start, LINUX_SCRIPT);
    Files.setPosixFilePermissions(start, Files.getPosixFilePermissions(program));
  }

  private List<Path> classPath() {
    String joined = System.getProperty("java.class.path") + File.pathSeparator + games.classPath;
    return Stream.of(joined.split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> realPath(Path.of(entry)))
        .filter(Files::exists)
        .distinct()
        .toList();
  }

  /** Returns the name of each entry's jar in {@code folder}. */
  private static Map<Path, String> copyAsJars(List<Path> classPath, Path folder)
      throws IOException {
    Map<Path, String> names = new LinkedHashMap<>();
    for (Path entry : classPath) {
      String plain = String.valueOf(entry.getFileName()).replaceFirst("(\\.jar)?$", ".jar");
      String jar = names.containsValue(plain) ? names.size() + "-" + plain : plain;
      names.put(entry, jar);
      if (Files.isDirectory(entry)) {
        String file = "--file=" + folder.resolve(jar);
        JdkTool.run("jar", List.of("--create", file, "-C", entry.toString(), "."));
      } else {
        Files.copy(entry, folder.resolve(jar));
      }
    }
    return names;
  }

  private static Path locationOf(Class<?> type) {
    String url = type.getProtectionDomain().getCodeSource().getLocation().toString();
    return realPath(Path.of(URI.create(url)));
  }

  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      return path;
    }
  }
}
