package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CrowdCommandTest {
  @Test
  void everyClientMatchesTheServerWhoseWarmTickAllocatesNothing(@TempDir Path folder)
      throws Exception {
    Java java =
        Java.run(
            folder,
            Java.NO_C2,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "crowd",
            "--entities",
            "4000",
            "--clients",
            "12",
            "--ticks",
            "300",
            "--json");
    assertThat(java.status()).as(java.err()).isZero();
    JsonNode report = JsonMapper.shared().readTree(java.out());
    assertThat(report.get("entities").asInt()).isEqualTo(4000);
    assertThat(report.get("mismatches").asInt()).isZero();
    assertThat(report.get("comparedClients").asInt()).isEqualTo(2 * 12);
    assertThat(report.get("comparedEntities").asInt()).isGreaterThan(2 * 12 * 100);
    assertThat(report.get("bytesPerClientTick").asInt()).isGreaterThan(20);
    assertThat(report.get("allocatedBytesPerTick").asInt()).isZero();
    assertThat(report.get("tickMillisP99").asDouble())
        .isGreaterThanOrEqualTo(report.get("tickMillisP50").asDouble());
  }

  @Test
  void itPushesAllThatItWritesAndRunsOnSeveralThreads() {
    StringWriter out = new StringWriter();
    String words =
        "crowd --entities 8000 --clients 20 --ticks 60 --audit-every 10 --detection explicit --threads 2";
    assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute(words.split(" ")))
        .as("%s", out)
        .isZero();
    assertThat(out.toString()).contains("0 mismatches, in 120 comparisons");
  }

  @Test
  void aCountOutOfRangeIsBadUsage() {
    StringWriter err = new StringWriter();
    assertThat(Main.commandLine().setErr(new PrintWriter(err)).execute("crowd", "--clients", "0"))
        .isEqualTo(2);
    assertThat(err.toString()).contains("--clients must be 1 to 4095");
  }
}
