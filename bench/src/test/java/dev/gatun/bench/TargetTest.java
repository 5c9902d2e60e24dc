package dev.gatun.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

class TargetTest {
  @Test
  void aRatioIsOfMediansAgainstTheFasterBaseline() {
    Target target =
        new Target(
            "t",
            0.5,
            0.1,
            new Target.Side("ours", "Ours"),
            List.of(new Target.Side("slow", "Slow"), new Target.Side("fast", "Fast")));
    assertThat(
            target.judge(
                Map.of(
                    "ours",
                    List.of(60.0, 1.0, 900.0),
                    "slow",
                    List.of(500.0, 2.0, 500.0),
                    "fast",
                    List.of(100.0, 100.0, 9999.0)),
                false))
        .isEqualTo(new Target.Result("t", 0.6, 60, 100, "Fast", 0.5, false, false));
  }

  @Test
  void targetsAreChosenByIdOrPrefix() {
    assertThat(Targets.select(List.of("core.hash.all", "core.iterate")).stream().map(Target::id))
        .containsExactly("core.hash.all", "core.iterate.kernel", "core.iterate.loop");
    assertThatThrownBy(() -> Targets.select(List.of("net")))
        .hasMessageContaining("No target starts with \"net\"");
  }

  @Test
  void everyTargetNamesBenchmarksThatExistOnce() {
    List<String> all =
        BenchmarkList.defaultList()
            .getAll(
                OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT), List.of())
            .stream()
            .flatMap(TargetTest::names)
            .toList();
    for (String benchmark :
        Targets.ALL.stream().flatMap(target -> target.benchmarks().stream()).toList()) {
      assertThat(all).as(benchmark).filteredOn(name -> name.endsWith("." + benchmark)).hasSize(1);
    }
  }

  private static Stream<String> names(BenchmarkListEntry entry) {
    String[] variants = entry.getParams().orElse(Map.of()).get("variant");
    return variants == null
        ? Stream.of(entry.getUsername())
        : Stream.of(variants).map(variant -> entry.getUsername() + ":" + variant);
  }
}
