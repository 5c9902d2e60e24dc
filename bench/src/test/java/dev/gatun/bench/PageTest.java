package dev.gatun.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.host.cli.Output;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class PageTest {
  @TempDir Path folder;
  private final StringWriter err = new StringWriter();

  @Test
  void thePageGetsTheLatestResultsAndKeepsItsOwnText() throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("speed.md"),
            "Before\n" + Page.BEGIN + "\nstale\n" + Page.END + "\nAfter\n");
    int status =
        run(
            "--page",
            page.toString(),
            "--from",
            save(
                "a",
                "box",
                Targets.ALL.stream().map(target -> row(target.id(), 9, false)).toList()),
            "--from",
            results("b", "box", 1.2345, false),
            "--from",
            results("c", "box", 2.5, true));

    assertThat(status).as("a missed bound").isEqualTo(1);
    assertThat(Files.readString(page))
        .startsWith("Before\n")
        .endsWith("\nAfter\n")
        .contains(
            "| 1,230 | Peer | 1,000 | 1.23 | **2.5** | 2 |", "Measured on box.", "(speed.png)")
        .doesNotContain("stale");
    assertThat(javax.imageio.ImageIO.read(folder.resolve("speed.png").toFile()).getWidth())
        .isPositive();
  }

  @Test
  void unusableInputIsRefusedByName() throws IOException {
    String notes = Files.writeString(folder.resolve("notes.md"), "{}").toString();
    assertThat(run("--from", notes)).isEqualTo(2);
    assertThat(run("--page", notes)).isEqualTo(2);
    assertThat(
            run("--from", results("a", "one", 1, false), "--from", results("b", "two", 1, false)))
        .isEqualTo(2);
    String page = Files.writeString(folder.resolve("page.md"), Page.BEGIN + Page.END).toString();
    assertThat(run("core.lookup", "--page", page)).isEqualTo(2);
    assertThat(run("--page", page, "--from", results("c", "one", 1, false))).isEqualTo(2);
    assertThat(err.toString())
        .contains(
            "needs every target",
            "would lose the rows [tick.swarm",
            "holds no results",
            "no place for the table",
            "different machines: [one, two]");
  }

  private String results(String name, String machine, double ratio, boolean used)
      throws IOException {
    return save(name, machine, List.of(row("core.lookup", ratio, used)));
  }

  private static Target.Result row(String id, double ratio, boolean used) {
    return new Target.Result(id, ratio, ratio * 1e6, 1e6, "Peer", 2, ratio <= 2, used);
  }

  private String save(String name, String machine, List<Target.Result> rows) throws IOException {
    return Files.writeString(
            folder.resolve(name),
            JsonMapper.shared().writeValueAsString(new Results(machine, rows)))
        .toString();
  }

  private int run(String... arguments) {
    return Output.commandLine(new BenchCommand())
        .setOut(new PrintWriter(new StringWriter()))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }
}
