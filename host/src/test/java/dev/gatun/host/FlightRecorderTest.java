package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest {
  /** Such a JVM rewrites each event class as it loads it, which a later recording does not test. */
  @Test
  void aJvmThatRecordsFromItsStartGetsEveryEvent(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("run.jfr");
    Java java =
        Java.run(
            folder,
            "-XX:StartFlightRecording=filename=" + file,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "demo",
            "--entities=500",
            "--ticks=60",
            "--kernels=scalar");

    assertThat(java.status()).as(java.err()).isZero();
    assertThat(
            RecordingFile.readAllEvents(file).stream().map(each -> each.getEventType().getName()))
        .contains("dev.gatun.Tick", "dev.gatun.System", "dev.gatun.Capture", "dev.gatun.Restore");
  }
}
