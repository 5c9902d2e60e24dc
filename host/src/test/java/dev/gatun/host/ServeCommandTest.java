package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.replay.Replay;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeCommandTest {
  private final StringWriter said = new StringWriter();

  private int run(String words) {
    return InProcess.gatun(said, said, words.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--matches 0 | --matches must be 1 to 256, not 0.",
        "--spectators 64 | --spectators must be 0 to 63, not 64.",
        "--bots 5 | --bots must be 0 to 4, not 5.",
        "--repeat --record one.replay | For several, give only --replays DIR.",
        "--replays pom.xml | not a folder that you can write to",
        "--monitor-bind 127.0.0.1 | Add --monitor-port.",
        "--journal world.replay | Only --mode replicated resumes",
        "--mode replicated --bots 1 | run join --headless",
        "--relay --matches 2 | A relay hosts no match, so it takes no --matches.",
        "--matches 2 --memory 1 --entities 20000 | raise --memory or lower --matches."
      })
  void whatCannotWorkIsRefusedWithItsFix(String words, String message) {
    assertThat(run("serve --port 0 --seconds 0 " + words)).as("%s", said).isEqualTo(2);
    assertThat(said.toString()).contains(message).doesNotContain("\tat ");
  }

  @Test
  void aReplicatedWorldResumesFromItsJournal(@TempDir Path folder) {
    String serve =
        "serve arena --mode replicated --seed 1 --port 0 --start-with 0 --threads 1 --ticks ";
    assertThat(run(serve + "20")).as("%s", said).isZero();
    String straight = said.toString().lines().toList().getLast();
    String journal = " --journal " + folder.resolve("world.replay");
    assertThat(run(serve + "10" + journal)).as("%s", said).isZero();
    said.getBuffer().setLength(0);
    assertThat(run(serve + "20" + journal)).as("%s", said).isZero();
    assertThat(straight).startsWith("Confirmed state 20, with hash");
    assertThat(said.toString()).contains("playing arena from state 10", straight);
  }

  @Test
  void aResumedWorldKeepsItsOptionsAndRefusesOthers(@TempDir Path folder) {
    String serve =
        "serve arena --mode replicated --port 0 --start-with 0 --threads 1 --journal "
            + folder.resolve("world.replay");
    assertThat(run(serve + " --ticks 2 --seed 5 --players 3 --numbers fixed"))
        .as("%s", said)
        .isZero();
    assertThat(run(serve + " --ticks 4")).as("%s", said).isZero();
    assertThat(run(serve + " --ticks 6 --seed 1 --players 4")).as("%s", said).isEqualTo(2);
    assertThat(said.toString())
        .contains("from state 2", "its seed is not 1; its number of players is 3, not 4");
  }

  @Test
  void aSoakOfBothKindsOfMatchComparesItsGuestsWithTheReplays() {
    int status = run("soak arena --seconds 0 --ticks 64 --players 1 --modes server,replicated");
    assertThat(status).as("%s", said).isZero();
    assertThat(said.toString()).contains("2 matches in", " 0 desyncs", "not judged");
  }

  @Test
  void aGameThatDeclaresReplicationIsServedSoWithASecretSeed(@TempDir Path folder)
      throws Exception {
    Set<Long> seeds = new HashSet<>(Set.of(1L));
    for (String name : List.of("first", "second")) {
      Path journal = folder.resolve(name);
      assertThat(run("serve arena --port 0 --start-with 0 --ticks 2 --journal " + journal))
          .as("%s", said)
          .isZero();
      try (Replay replay = Replay.open(journal)) {
        seeds.add(replay.fingerprint().seed());
      }
    }
    assertThat(seeds).hasSize(3);
  }

  @Test
  void theSeedOfOneReplicatedMatchSaysNothingOfAnother(@TempDir Path folder) throws Exception {
    assertThat(run("serve arena --port 0 --start-with 0 --ticks 2 --matches 2 --replays " + folder))
        .as("%s", said)
        .isZero();
    List<Long> seeds = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.replay")) {
      for (Path file : files) {
        try (Replay replay = Replay.open(file)) {
          seeds.add(replay.fingerprint().seed());
        }
      }
    }
    assertThat(seeds).hasSize(2);
    assertThat(seeds.get(0) - seeds.get(1)).isNotIn(-1L, 0L, 1L);
  }

  @Test
  void theHelpGivesServesOwnDefaults() {
    assertThat(run("serve --help")).isZero();
    assertThat(said.toString()).contains("Default: never.").doesNotContain("600");
  }
}
