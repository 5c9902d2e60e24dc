package dev.gatun.host.packaging;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Chooses the modules of the JDK that a packaged game gets. */
final class RuntimeModules {
  /** What the command line needs, with its libraries. */
  private static final List<String> HOST =
      List.of(
          "java.logging",
          "java.net.http",
          "jdk.httpserver",
          "jdk.incubator.vector",
          "jdk.management",
          "jdk.unsupported");

  private RuntimeModules() {}

  /** The host's, and those that the classes in {@code game} use, or reach through libraries. */
  static Set<String> of(List<Path> game, List<Path> classPath) {
    Set<String> modules = new TreeSet<>(HOST);
    modules.addAll(used(game, classPath, "--recursive"));
    // Every game reaches this through the engine, which can do without it.
    modules.remove("jdk.jfr");
    modules.addAll(used(game, classPath, "--no-recursive"));
    return modules;
  }

  private static List<String> used(List<Path> game, List<Path> classPath, String depth) {
    List<String> arguments =
        new ArrayList<>(
            List.of("--print-module-deps", "--ignore-missing-deps", "--multi-release=25", depth));
    arguments.add("--class-path");
    arguments.add(String.join(File.pathSeparator, classPath.stream().map(Path::toString).toList()));
    game.forEach(path -> arguments.add(path.toString()));
    return List.of(JdkTool.run("jdeps", arguments).strip().split(",", -1));
  }
}
