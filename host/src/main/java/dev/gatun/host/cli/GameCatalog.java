package dev.gatun.host.cli;

import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.scene.SceneText;
import dev.gatun.replication.Replication;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The games, bots and drawings that {@link ServiceLoader} finds, here and on a user's class path.
 */
public final class GameCatalog {
  private final ClassLoader loader;
  private final Map<Class<?>, List<? extends ServiceLoader.Provider<?>>> providers =
      new ConcurrentHashMap<>();

  public GameCatalog(String classPath) {
    URL[] urls =
        Pattern.compile(Pattern.quote(File.pathSeparator))
            .splitAsStream(classPath)
            .filter(entry -> !entry.isEmpty())
            .map(GameCatalog::url)
            .toArray(URL[]::new);
    loader = new URLClassLoader(urls, GameCatalog.class.getClassLoader());
  }

  public Game game(String name) {
    List<Game> games = load(Game.class);
    Optional<Game> found = games.stream().filter(game -> game.name().equals(name)).findFirst();
    Usage.refuseIf(
        found.isEmpty(),
        "There is no game \"%s\". Choose from %s. One of your own needs a jar or folder on"
            + " --class-path that names its class in META-INF/services/%s.",
        name,
        games.stream().map(Game::name).toList(),
        Game.class.getName());
    return found.orElseThrow();
  }

  public Optional<Bot.Provider> bots(String game) {
    return find(Bot.Provider.class, Bot.Provider::game, game);
  }

  public boolean replicates(String game) {
    return find(Replication.Provider.class, Replication.Provider::game, game).isPresent();
  }

  public Replication replication(String game) {
    String what =
        "what \"" + game + "\" replicates. Choose another --mode, or write a Replication.Provider";
    return find(Replication.Provider.class, Replication.Provider::game, game)
        .orElseThrow(() -> missing(what, Replication.Provider.class))
        .replication();
  }

  public Optional<Drawing.Provider> drawing(String game) {
    return find(Drawing.Provider.class, Drawing.Provider::game, game);
  }

  /** The error for a game that lacks a provider. {@code what} follows "Nothing says". */
  public static IllegalArgumentException missing(String what, Class<?> provider) {
    return new UsageException(
        "Nothing says %s for it, and name its class in META-INF/services/%s."
            .formatted(what, provider.getName()));
  }

  private <T> Optional<T> find(Class<T> service, Function<T, String> gameOf, String game) {
    return load(service).stream().filter(each -> gameOf.apply(each).equals(game)).findFirst();
  }

  /** A file, or else the scene of that name that comes with a game. */
  public SceneText scene(String name) {
    if (!Files.exists(Path.of(name)) && name.matches("[\\w-]+")) {
      try (InputStream bundled =
          loader.getResourceAsStream("META-INF/gatun/scenes/" + name + ".json")) {
        if (bundled != null) {
          return SceneText.read(name + ".json", bundled);
        }
      } catch (IOException unreadable) {
        throw new UsageException(
            "Cannot read the scene " + name + ": " + unreadable.getMessage(), unreadable);
      }
    }
    return SceneText.read(Path.of(name));
  }

  private <T> List<T> load(Class<T> service) {
    try {
      return providers
          .computeIfAbsent(service, _ -> ServiceLoader.load(service, loader).stream().toList())
          .stream()
          .map(provider -> service.cast(provider.get()))
          .toList();
    } catch (ServiceConfigurationError | LinkageError broken) {
      throw new UsageException(
          "Cannot load a game from --class-path: "
              + Objects.toString(broken.getMessage(), "a class failed to start")
              + rootCause(broken),
          broken);
    }
  }

  /**
   * An initialiser's failure comes wrapped twice, and only the innermost says what is wrong and
   * where.
   */
  private static String rootCause(Throwable failure) {
    if (failure.getCause() == null) {
      return "";
    }
    Throwable root = failure;
    for (int depth = 0; depth < 32 && root.getCause() != null; depth++) {
      root = root.getCause();
    }
    String place =
        Stream.of(root.getStackTrace())
            .filter(frame -> !frame.getClassName().matches("(dev\\.gatun|java|jdk|picocli)\\..*"))
            .findFirst()
            .map(frame -> ", at " + frame)
            .orElse("");
    return " (" + root + place + ")";
  }

  private static URL url(String entry) {
    Usage.refuseIf(
        !Files.exists(Path.of(entry)), "--class-path names %s, which does not exist.", entry);
    try {
      return Path.of(entry).toUri().toURL();
    } catch (MalformedURLException malformed) {
      throw new UsageException(
          "--class-path names " + entry + ", which is no usable path.", malformed);
    }
  }
}
