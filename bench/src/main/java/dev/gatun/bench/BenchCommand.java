package dev.gatun.bench;

import dev.gatun.bench.core.UsedJvm;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point of {@code ./gatun bench}. */
@CommandLine.Command(
    name = "gatun bench",
    description = "Measure speed targets with JMH, each beside its baseline.",
    footer = {"", "Example: ./gatun bench core.capture core.restore.near --json"})
public final class BenchCommand implements Callable<Integer> {

  @Parameters(paramLabel = "ID", description = "Targets, by id or by prefix. Default: all.")
  List<String> ids = new ArrayList<>();

  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "JVMs for each side of a target. Default: 3.")
  int forks = 3;

  @Option(
      names = "--used",
      description = "Play other games in each JVM first, as a real host would have.")
  boolean used;

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description =
          "Measure nothing, and read what --json printed. A later file's row replaces an earlier one's.")
  List<Path> from = new ArrayList<>();

  @Option(
      names = "--page",
      paramLabel = "FILE",
      description = "Rewrite the table in this Markdown page, and the chart beside it.")
  @Nullable Path page;

  @Mixin Output output = new Output();

  /** Runs the command, and exits with its status. */
  public static void main(String[] args) {
    System.exit(Output.commandLine(new BenchCommand()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    if (forks < 1 || forks > 100) {
      throw new IllegalArgumentException("--forks must be 1 to 100, not " + forks + ".");
    }
    List<Target> targets = Targets.select(ids);
    if (page != null && from.isEmpty() && (used || targets.size() < Targets.ALL.size())) {
      throw new IllegalArgumentException(
          "--page needs every target, from fresh JVMs. Save this run with --json, and give it and the others to --from.");
    }
    Page document = page == null ? null : new Page(page);
    Results results = from.isEmpty() ? measure(targets) : Results.read(from).only(targets);
    boolean met = results.results().stream().allMatch(Target.Result::met);
    int status =
        output.print(
            new Report()
                .put("machine", results.machine())
                .put("results", results.results())
                .text(table(results.results()))
                .require(met));
    if (document != null) {
      document.write(results);
    }
    return status;
  }

  /**
   * Each round runs every benchmark once, however many targets share it. So the sides take turns,
   * and a slow spell of the machine falls on only one of a benchmark's forks.
   */
  private Results measure(List<Target> targets) {
    List<String> benchmarks =
        targets.stream().flatMap(target -> target.benchmarks().stream()).distinct().toList();
    int runs = forks * benchmarks.size();
    return output.withProgress(
        "bench",
        runs,
        progress -> {
          Map<String, List<Double>> nanos = new HashMap<>();
          for (int run = 0; run < runs; run++) {
            String benchmark = benchmarks.get(run % benchmarks.size());
            nanos.computeIfAbsent(benchmark, _ -> new ArrayList<>()).add(medianNanos(benchmark));
            progress.accept(run + 1);
          }
          return new Results(
              Results.thisMachine(),
              targets.stream().map(target -> target.judge(nanos, used)).toList());
        });
  }

  private double medianNanos(String benchmark) {
    String[] nameAndVariant = benchmark.split(":", 2);
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote("." + nameAndVariant[0]) + "$")
            .forks(1)
            .jvmArgsPrepend("-D" + UsedJvm.PROPERTY + "=" + used)
            .timeUnit(TimeUnit.NANOSECONDS)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    if (nameAndVariant.length == 2) {
      options.param("variant", nameAndVariant[1]);
    }
    // JMH repeats each fork's start-up notices on standard output, even when silent.
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    try {
      return new Runner(options.build())
          .runSingle()
          .getPrimaryResult()
          .getStatistics()
          .getPercentile(50);
    } catch (RunnerException failure) {
      throw new IllegalStateException("The benchmark " + benchmark + " failed.", failure);
    } finally {
      System.setOut(out);
    }
  }

  private static String table(List<Target.Result> results) {
    StringBuilder table =
        new StringBuilder(
            String.format(
                "%-24s %12s %13s %8s %6s%n",
                "target", "Gatun, us", "baseline, us", "ratio", "bound"));
    for (Target.Result row : results) {
      table.append(
          String.format(
              Locale.ROOT,
              "%-24s %,12.2f %,13.2f %8.4f %6s  %-6s  %s%n",
              row.id(),
              row.oursNanos() / 1000,
              row.baselineNanos() / 1000,
              row.ratio(),
              row.bound(),
              row.met() ? "met" : "MISSED",
              row.baseline() + (row.usedJvm() ? ", in a used JVM" : "")));
    }
    return table.toString();
  }
}
