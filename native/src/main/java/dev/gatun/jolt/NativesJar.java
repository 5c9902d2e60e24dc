package dev.gatun.jolt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;

/** The shim and Jolt for one platform, in the jar that has this classifier. */
record NativesJar(String classifier) {
  /** Names the libraries, one to a line, in the order in which they must be loaded. */
  private static final String LIST = "libraries.txt";

  private static final String FOLDER_PREFIX = "gatun-jolt-natives-";

  /** After this long, whoever made a folder has loaded what is in it. */
  private static final long ABANDONED_MILLIS = 600_000;

  /** The jar for an {@code os.name} and an {@code os.arch}, if the shim supports them. */
  static Optional<NativesJar> of(String os, String arch) {
    String system = os.equals("Linux") ? "linux" : os.startsWith("Mac") ? "macos" : "windows";
    if (system.equals("windows") && !os.startsWith("Windows")) {
      return Optional.empty();
    }
    return switch (arch) {
      case "amd64", "x86_64" -> Optional.of(new NativesJar("natives-" + system));
      case "aarch64" -> Optional.of(new NativesJar("natives-" + system + "-arm64"));
      default -> Optional.empty();
    };
  }

  boolean isPresent() {
    return NativesJar.class.getClassLoader().getResource(resource(LIST)) != null;
  }

  /** Loads the libraries from copies in a new folder that only this user can reach. */
  void load() throws IOException {
    List<String> libraries;
    try (InputStream list = open(LIST)) {
      libraries = new String(list.readAllBytes(), UTF_8).lines().toList();
    }
    Path folder = Files.createTempDirectory(FOLDER_PREFIX).toAbsolutePath();
    try {
      deleteAbandoned(folder, libraries);
      for (String library : libraries) {
        try (InputStream bytes = open(library)) {
          Files.copy(bytes, folder.resolve(library));
        }
        System.load(folder.resolve(library).toString());
      }
    } finally {
      delete(folder, libraries);
    }
  }

  /** Windows cannot delete a library that is loaded, so a later process does it. */
  private static void deleteAbandoned(Path own, List<String> libraries) throws IOException {
    FileTime limit =
        FileTime.fromMillis(Files.getLastModifiedTime(own).toMillis() - ABANDONED_MILLIS);
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(own.resolve(".."), FOLDER_PREFIX + "*")) {
      for (Path folder : folders) {
        if (Files.isDirectory(folder, NOFOLLOW_LINKS)
            && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))
            && Files.getLastModifiedTime(folder).compareTo(limit) < 0) {
          delete(folder, libraries);
        }
      }
    } catch (IOException goneOrUnreadable) {
      // Another process has just deleted its folder. The next start sees to the rest.
    }
  }

  /** What is still in use stays. */
  private static void delete(Path folder, List<String> libraries) {
    libraries.forEach(library -> folder.resolve(library).toFile().delete());
    folder.toFile().delete();
  }

  private InputStream open(String name) throws IOException {
    InputStream bytes = NativesJar.class.getClassLoader().getResourceAsStream(resource(name));
    if (bytes == null) {
      throw new FileNotFoundException(resource(name));
    }
    return bytes;
  }

  private String resource(String name) {
    return "dev/gatun/jolt/" + classifier + "/" + name;
  }
}
