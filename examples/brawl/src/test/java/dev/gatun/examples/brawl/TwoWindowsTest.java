package dev.gatun.examples.brawl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.WorldView;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.Fighter.Stance;
import dev.gatun.examples.brawl.rules.Fighters;
import dev.gatun.examples.brawl.rules.RoundView;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.App;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole game as two people get it: two processes, two screens, real keys and real sockets. */
class TwoWindowsTest {
  private static final String END = "All agree on (state \\d+, with hash \\w+)";

  @TempDir Path folder;

  private Program brawl(String name, VirtualScreen screen, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("--height=270", "--folder=" + folder.resolve(name)));
    return new Program(
        folder.resolve(name),
        screen.display,
        Main.class.getName(),
        arguments.toArray(String[]::new));
  }

  @Test
  void twoProcessesPlayARoundAndEndOnOneHash() throws Exception {
    try (VirtualScreen left = new VirtualScreen();
        VirtualScreen right = new VirtualScreen();
        Program host = brawl("host", left, "--host", "--port=0", "--stocks=1", "--seconds=8");
        Program guest =
            brawl("guest", right, "--latency=80", "--join=" + host.await("Invite: (.*)\\R"))) {
      left.type("key f");
      host.repeatUntil("guest takes a seat", () -> right.type("key comma sleep 0.3"));
      host.repeatUntil("A round of 2 begins", () -> left.type("key Return sleep 1"));
      guest.await("A round of 2 begins");

      // The host runs at the guest, and both lash out, until one falls off or the time is up.
      right.type("key F12");
      left.type("keydown d");
      String end =
          host.repeatUntil(
              END,
              () -> {
                left.type("key f sleep 0.15");
                right.type("key comma sleep 0.15");
              });
      assertThat(guest.await(END)).isEqualTo(end);

      left.type("keyup d sleep 0.2 key Return");
      guest.await("(?s)begins.*begins");
      assertThat(host.output() + guest.output())
          .doesNotContain("Out of sync", "Exception", "WARNING");
      assertThat(replay("host")).isEqualTo(end);
      assertThat(replay("guest")).isEqualTo(end);
      assertShowsBothFighters(Path.of(guest.await("Saved (.*)\\R")));
    }
    watch(firstReplay("guest"));
  }

  private void watch(Path replay) throws Exception {
    try (VirtualScreen screen = new VirtualScreen();
        Program watcher = brawl("watcher", screen, "--replay=" + replay)) {
      String png =
          watcher.repeatUntil("Saved (.*)\\R", () -> screen.type("key Right sleep 0.3 key F12"));
      BufferedImage picture = ImageIO.read(new File(png));
      assertThat(picture.getRGB(0, 0, 100, 15, null, 0, 100))
          .as("the word REPLAY, in gold")
          .contains(0xffffd84a);
    }
  }

  private Path firstReplay(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.filter(file -> file.toString().endsWith(".replay")).sorted().toList().getFirst();
    }
  }

  /** Plays a process's first replay here, and says how it ends. */
  private String replay(String name) throws IOException {
    try (Replay replay = Replay.open(firstReplay(name));
        Playback playback = replay.play(App.builder(new Brawl()))) {
      WorldView world = playback.simulation().view();
      Set<Integer> attackers = new HashSet<>();
      while (playback.step()) {
        world.forEach(
            Fighters.ALL,
            entity -> {
              if (Fighters.of(world, entity).stance() == Stance.ATTACKING) {
                attackers.add(Fighters.of(world, entity).player());
              }
            });
      }
      assertThat(attackers).containsExactly(0, 1);
      assertThat(RoundView.of(world).over()).isTrue();
      return "state %d, with hash %016x".formatted(playback.tick(), playback.simulation().hash());
    }
  }

  private static void assertShowsBothFighters(Path png) throws IOException {
    BufferedImage picture = ImageIO.read(png.toFile());
    int[] aboveTheCards =
        picture.getRGB(0, 0, picture.getWidth(), 230, null, 0, picture.getWidth());
    assertThat(aboveTheCards).as("the fox's fur, and the frog's").contains(0xfff58f3c, 0xff74d45c);
  }
}
