package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.host.file.Destination;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command destroys a file unasked. In a command here, {@code @} stands for the folder. */
@DisabledOnOs(OS.WINDOWS)
class OutputFilesTest {
  private static final String PONG = " pong --players 2 --ticks 5 ";
  private static final String SERVE = "serve arena --mode replicated --port 0 --start-with 0 ";

  /** Throws on its fourth tick. */
  public static final class Brittle implements Game {
    @Override
    public void define(Rules rules) {
      rules.systems(
          SystemSpec.named("divide").exclusive((_, tick) -> Math.floorDiv(1, tick.number() - 3)));
    }
  }

  @TempDir private Path folder;
  private final StringWriter said = new StringWriter();

  /** {@code SERVER} stands for a socket of the test's own, which never answers. */
  private int run(String words) {
    try (DatagramSocket server = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"))) {
      return execute(words.replace("SERVER", "127.0.0.1:" + server.getLocalPort()));
    } catch (SocketException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private int execute(String words) {
    return InProcess.gatun(
        said,
        said,
        Stream.of(words.split(" ", -1))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "record" + PONG + "--out @a",
        "record" + PONG + "--out @new --save @a",
        "replay @in --save @a",
        "bake pong --players 2 --out @a",
        "match" + PONG + "--record @a",
        "match arena --mode replicated --players 1 --ticks 5 --record @a",
        SERVE + "--ticks 5 --record @a"
      })
  void aFileThatExistsIsReplacedOnlyWithForce(String command) throws IOException {
    assertThat(run("record" + PONG + "--out @in")).as("%s", said).isZero();
    Path file = Files.writeString(folder.resolve("a"), "earlier");

    assertThat(run(command)).isEqualTo(2);
    assertThat(said.toString()).contains(file + " exists", "--force");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "in");

    assertThat(run(command + " --force")).as("%s", said).isZero();
    if (command.startsWith("bake")) {
      assertThat(file).content().startsWith("schema 1");
      assertThat(run(command)).as("baking again").isZero();
    } else {
      assertThat(run("inspect @a")).as("%s", said).isZero();
    }
    assertThat(folder.toFile().list()).isSubsetOf("a", "in", "new");
  }

  @ParameterizedTest
  @ValueSource(strings = {"play --png @a", "edit --png @a", "join SERVER --record @a"})
  void aFileThatExistsIsRefusedBeforeAWindowOrConnectionOpens(String command) throws IOException {
    Files.writeString(folder.resolve("a"), "earlier");

    assertThat(run(command)).isEqualTo(2);
    assertThat(said.toString()).contains("--force");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "replay @a --save @a",
        "replay @a --save @soft",
        "replay @a --save @hard",
        "record --out @new --save @./new",
        "record --out @new --save @dangling",
        "record --class-path @:@a --out @a",
        "bake --class-path @a --out @a",
        "play --scene @a --png @a",
        "join SERVER --record @new --png @new",
        "join SERVER --authority @a --record @a",
        SERVE + "--ticks 1 --journal @new --record @new",
        SERVE + "--ticks 1 --key-store @a --record @a"
      })
  void oneFileInTwoRolesIsRefusedEvenWithForce(String command) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "earlier");
    Files.createLink(folder.resolve("hard"), file);
    Files.createSymbolicLink(folder.resolve("soft"), file);
    Files.createSymbolicLink(folder.resolve("dangling"), Path.of("new"));

    assertThat(run(command + " --force")).isEqualTo(2);
    assertThat(said.toString()).contains("name the same file");
    assertThat(file).hasContent("earlier");
    assertThat(folder.resolve("new")).doesNotExist();
  }

  @Test
  void aFileThatAppearsWhileTheCommandRunsIsKeptToo() throws IOException {
    Destination late = new Destination(Files.writeString(folder.resolve("a"), "earlier"), false);
    try (App app = App.builder(new Brittle()).build()) {
      assertThatThrownBy(late::open).hasMessageContaining("--force");
      assertThatThrownBy(() -> late.save(Snapshot.of(app))).hasMessageContaining("--force");
    }
    assertThat(late.path()).hasContent("earlier");
  }

  @Test
  void aGameThatThrowsLeavesTheEarlierFileAndItsOwnReplayBesideIt() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "earlier");
    Files.writeString(
        Files.createDirectories(folder.resolve("META-INF/services")).resolve(Game.class.getName()),
        Brittle.class.getName());

    assertThat(run("record brittle --class-path @ --out @a --force")).as("%s", said).isEqualTo(1);
    assertThat(file).hasContent("earlier");
    try (Replay replay = Replay.open(folder.resolve("a.partial"))) {
      assertThat(replay.lastTick()).isEqualTo(3);
    }
  }

  @Test
  void aRecordingThatRunsOutOfRoomLeavesTheEarlierFileWhole() throws Exception {
    Path file = Files.writeString(folder.resolve("a"), "earlier");
    ProcessBuilder record =
        Graphics.gatun(folder, "record swarm --entities 300 --checkpoints 5 --out a --force");
    record.command().addAll(0, List.of("sh", "-c", "ulimit -f 400 && exec \"$@\"", "sh"));

    Java run = Graphics.finish(record.start(), folder);

    assertThat(run.status()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains("incomplete", "a.partial, and a is unchanged");
    assertThat(file).hasContent("earlier");
    assertThat(run("replay @a.partial")).as("%s", said).isZero();
  }

  @Test
  void anotherProcessCannotTakeAFileThatIsBeingRecordedInto() throws Exception {
    Path file = folder.resolve("a");
    try (App app = App.builder(new Brittle()).build();
        Recorder _ = Recorder.start(app, file)) {
      // Neither of these may cost this process its lock.
      assertThatThrownBy(() -> Recorder.start(app, file)).hasMessageContaining("being written");
      Files.copy(file, folder.resolve("backup"));

      Java other =
          Graphics.finish(
              Graphics.gatun(folder, "record" + PONG + "--out a --force").start(), folder);

      assertThat(other.status()).isEqualTo(2);
      assertThat(other.err()).contains("being written");
    }
  }

  @Test
  void eachFileIsSyncedAndThenItsFolder() throws IOException {
    Path real = Files.createDirectory(folder.resolve("files")).toRealPath();
    Files.writeString(real.resolve("replay"), "earlier");
    Path events = folder.resolve("events.jfr");
    try (Recording flight = new Recording();
        App app = App.builder(new Brittle()).build()) {
      flight.enable("jdk.FileForce").withoutThreshold();
      flight.start();
      Snapshot.of(app).write(real.resolve("save"));
      flight.dump(events);
      assertThat(synced(events, real)).containsExactly("partial", "folder");

      Recorder.start(app, real.resolve("replay")).close();
      flight.dump(events);
      assertThat(synced(events, real)).endsWith("partial", "folder").hasSizeGreaterThan(3);
    }
  }

  private static List<String> synced(Path events, Path in) throws IOException {
    return RecordingFile.readAllEvents(events).stream()
        .filter(event -> event.getEventType().getName().equals("jdk.FileForce"))
        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
        .map(event -> Path.of(event.getString("path")))
        .filter(path -> path.startsWith(in))
        .map(path -> path.equals(in) ? "folder" : path.toString().replaceFirst(".*\\.", ""))
        .toList();
  }
}
