package dev.gatun.host.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that builds a game, even one that a file or a server names. */
public class CatalogOptions {
  @Option(
      names = "--class-path",
      order = 1,
      paramLabel = "PATH",
      description = "Jars and folders with games of your own.")
  public String classPath = "";

  @Option(
      names = "--threads",
      order = 1,
      description = "Threads for each world. Default: one per core, up to 4.")
  public int threads = Math.min(4, Runtime.getRuntime().availableProcessors());

  @Nullable GameCatalog catalog;

  /** The games here and on the user's class path, whose classes are loaded only once. */
  public final synchronized GameCatalog catalog() {
    catalog = catalog == null ? new GameCatalog(classPath) : catalog;
    return catalog;
  }
}
