package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OffscreenTest {
  @TempDir Path folder;

  /** In this process, which is quicker. */
  private Java run(String arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        InProcess.gatun(out, err, arguments.replace("FOLDER", folder.toString()).split(" ", -1));
    return new Java(status, out.toString(), err.toString());
  }

  private JsonNode draw(String arguments) {
    Graphics.requireVulkan();
    return Graphics.report(
        run(
            arguments
                + " --offscreen --validate --json --quality low --threads 1 --force --png FOLDER/last.png"));
  }

  /** How many pixels have much more of one of red, green and blue than of another. */
  private long pixels(int muchShift, int littleShift) throws IOException {
    BufferedImage picture = ImageIO.read(folder.resolve("last.png").toFile());
    return IntStream.of(
            picture.getRGB(
                0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
        .filter(rgb -> (rgb >> muchShift & 0xff) > (rgb >> littleShift & 0xff) + 60)
        .count();
  }

  @Test
  void swarmDrawsAHundredThousandEntitiesInTheirTeamsColours() throws IOException {
    JsonNode report = draw("play swarm --frames 3 --size 640x360");
    assertThat(report.get("frames").asInt()).isEqualTo(3);
    assertThat(report.get("instances").asInt())
        .isGreaterThanOrEqualTo(report.get("entities").asInt())
        .isGreaterThanOrEqualTo(100_000);
    assertThat(pixels(0, 16)).as("cyan").isGreaterThan(3000);
    assertThat(pixels(16, 0)).as("ember").isGreaterThan(3000);
  }

  @Test
  void playingAgainstBotsRollsBackAndEndsAtTheTickAskedForInEitherNumberMode() {
    JsonNode report =
        draw("play swarm --entities 500 --numbers fixed --ticks 45 --speed 4 --size 64x48");
    assertThat(report.get("tick").asInt()).isEqualTo(45);
    assertThat(report.get("rollbacks").asInt()).isPositive();
  }

  @Test
  void thePlayerAndTheEditorReachTheSameStateAndDrawTheSameInstances() throws IOException {
    JsonNode played = draw("play outpost --latency 0 --ticks 12 --speed 4 --size 64x48");
    JsonNode edited = draw("edit outpost --ticks 12 --speed 4 --size 640x360");
    assertThat(edited.get("hash")).isEqualTo(played.get("hash"));
    assertThat(edited.get("instances")).isEqualTo(played.get("instances"));
    assertThat(pixels(8, 0)).as("grass").isGreaterThan(1000);
  }

  @Test
  void theOrbitSceneShowsItsPlanet() throws IOException {
    JsonNode report = draw("play swarm --scene orbit --entities 100 --frames 1 --size 800x450");
    assertThat(report.get("status").toString())
        .contains("Julian date 2460000.500", "Tellus at 24.0, 0.0");
    assertThat(pixels(0, 16)).as("sea and air").isGreaterThan(8000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      play swarm --scene FOLDER/bad.json --entities 9 | bad.json:2: there is no component "Positon" here. Did you mean "Position"?
      edit swarm --scene FOLDER/bad.json --entities 9 | bad.json:2: there is no component "Positon" here.
      play swarm --scene nowhere                      | nowhere: cannot read the scene: there is no such file
      play swarm --size 12                            | --size must be like 1280x720
      play swarm --quality best                       | low, medium, high or ultra
      play swarm --frames 0                           | at least 1
      play swarm --speed -1                           | 0 to 1000
      play swarm --latency -1                         | 0 to 2000
      edit swarm --png FOLDER/absent/a.png            | a folder that you can write to
      edit chess                                      | There is no game "chess"
      """)
  void badUsageGivesAMessageAndStatusTwo(String arguments, String message) throws IOException {
    Files.writeString(
        folder.resolve("bad.json"), "{\"entities\": [\n{\"components\": {\"Positon\": {}}}]}");
    Java run = run(arguments + " --offscreen");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("\tat ");
  }

  @Test
  @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
  void withNoDriverOrNoDisplayItSaysWhatToInstall() throws Exception {
    ProcessBuilder driverless = Graphics.gatun(folder, "play outpost --offscreen --frames 1");
    driverless.environment().put("VK_ICD_FILENAMES", folder.resolve("absent.json").toString());
    driverless.environment().remove("VK_DRIVER_FILES");
    Java run = Graphics.finish(driverless.start(), folder);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err())
        .contains("apt-get install libvulkan1 mesa-vulkan-drivers")
        .doesNotContain("\tat ");

    run = Graphics.finish(Graphics.gatun(folder, "play outpost --frames 1").start(), folder);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("apt-get install xvfb").doesNotContain("\tat ");
  }
}
