import dev.gatun.ecs.math.Numbers;
import dev.gatun.jolt.PhysicsUnavailableException;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.BotPlayers;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Records or plays a replay of each game on the class path, in each number mode. One JVM does them
 * all, because starting one under emulation takes longer than a replay.
 */
public final class Replays {
  private static final int TICKS = 300;
  private static final int ENTITIES = 1_000;

  private Replays() {}

  /** Takes {@code record} or {@code play}, and the folder of the replays. */
  public static void main(String[] args) throws IOException {
    for (Game game : ServiceLoader.load(Game.class)) {
      for (Numbers numbers : new Numbers[] {Numbers.floats(), Numbers.fixed()}) {
        Path file = Path.of(args[1], game.name() + "-" + numbers.mode() + ".replay");
        if (args[0].equals("record")) {
          record(game, numbers, file);
        } else if (Files.exists(file)) {
          play(game, file);
        }
      }
    }
  }

  private static void record(Game game, Numbers numbers, Path file) throws IOException {
    AppBuilder builder = App.builder(game).numbers(numbers).players(2).entities(ENTITIES).seed(1);
    try (App app = builder.build();
        Recorder _ = Recorder.start(app, file)) {
      Optional<BotPlayers> players = bots(game).map(bots -> new BotPlayers(bots, app));
      while (app.tick() < TICKS) {
        players.ifPresent(BotPlayers::play);
        app.step();
        app.confirm(app.tick());
      }
      System.out.printf("Recorded %s, ending in %016x.%n", file.getFileName(), app.hash());
    } catch (PhysicsUnavailableException needsPhysics) {
      System.out.println("Left out " + file.getFileName() + ", which needs physics.");
    }
  }

  /** A game such as crowd has none, and moves by itself. */
  private static Optional<Bot.Provider> bots(Game game) {
    return ServiceLoader.load(Bot.Provider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(bots -> bots.game().equals(game.name()))
        .findFirst();
  }

  /** A playback throws at the first state whose hash is not the recorded one. */
  private static void play(Game game, Path file) throws IOException {
    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(game).threads(2), replay.firstTick())) {
      while (playback.step()) {}
      System.out.println((playback.tick() == TICKS ? "same " : "cut short ") + file.getFileName());
    } catch (RuntimeException failure) {
      System.out.println("FAILED " + file.getFileName() + ": " + failure);
    }
  }
}
