package dev.gatun.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.verify.CheckReport.Allowance;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The games are in {@code src/test/resources/games}. A line that must be a finding ends with a
 * comment that names its rule. Twins have none, and only they are ever run.
 */
class CheckerTest {
  private static final Path GAMES = Path.of("src/test/resources/games");
  private static final Pattern GAME =
      Pattern.compile("class (\\w+) (extends Scoring|extends Speeding|implements Game) .*");
  private static final Pattern MARK = Pattern.compile(".* // ([a-z-]+)");

  record Case(String name, Profile profile, List<String> expected) {
    @Override
    public String toString() {
      return name;
    }
  }

  @TempDir static Path classes;
  private static URLClassLoader loader;

  @BeforeAll
  static void compile() throws IOException {
    loader = Javac.compile(classes, sources(), "--add-modules", "jdk.incubator.vector");
    Files.delete(classes.resolve("games/Absent.class"));
  }

  @AfterAll
  static void close() throws IOException {
    loader.close();
  }

  private static List<Path> sources() throws IOException {
    try (Stream<Path> files = Files.list(GAMES)) {
      return files.sorted().toList();
    }
  }

  private static List<Case> cases() throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Path source : sources()) {
      String file = source.getFileName().toString();
      Profile profile = file.equals("FixedOnly.java") ? Profile.FIXED_ONLY : Profile.STRICT_FLOAT;
      List<String> expected = new ArrayList<>();
      List<String> lines = Files.readAllLines(source);
      for (int i = 0; i < lines.size(); i++) {
        Matcher game = GAME.matcher(lines.get(i));
        Matcher mark = MARK.matcher(lines.get(i));
        if (game.matches()) {
          expected = new ArrayList<>();
          cases.add(new Case(game.group(1), profile, expected));
        } else if (mark.matches()) {
          expected.add(file + ":" + (i + 1) + " " + mark.group(1));
        }
      }
    }
    return cases;
  }

  static Stream<Case> broken() throws IOException {
    return cases().stream().filter(each -> !each.name.endsWith("Twin"));
  }

  static Stream<Case> twins() throws IOException {
    return cases().stream().filter(each -> each.name.endsWith("Twin"));
  }

  private static Game game(String name) throws ReflectiveOperationException {
    return Javac.game(loader, "games." + name);
  }

  private static List<String> lines(CheckReport report) {
    return report.findings().stream()
        .map(it -> it.file() + ":" + it.line() + " " + it.rule())
        .toList();
  }

  private static String source(StackTraceElement frame) throws IOException {
    return Files.readAllLines(GAMES.resolve(frame.getFileName())).get(frame.getLineNumber() - 1);
  }

  @ParameterizedTest
  @MethodSource("broken")
  void aBrokenGameIsCaughtOnExactlyItsMarkedLines(Case broken) throws Exception {
    CheckReport report = Checker.check(game(broken.name), broken.profile);
    assertThat(lines(report)).as("%s: %s", broken, report).isNotEmpty().isEqualTo(broken.expected);
  }

  @ParameterizedTest
  @MethodSource("twins")
  void aCorrectTwinIsAcceptedAndRunsTheSameTwice(Case twin) throws Exception {
    Game game = game(twin.name);
    CheckReport report = Checker.check(game, twin.profile);
    report.assertPassed();
    assertThat(report.methods()).isPositive();
    assertThat(hashAfterAFewTicks(game)).isEqualTo(hashAfterAFewTicks(game));
  }

  private static long hashAfterAFewTicks(Game game) {
    try (App app = App.builder(game).build()) {
      app.advanceSeconds(0.1);
      return app.history().hash(app.tick());
    }
  }

  @Test
  void everyRuleHasABrokenGame() throws IOException {
    assertThat(broken().flatMap(each -> each.expected.stream()).map(it -> it.replaceAll(".* ", "")))
        .containsAll(Stream.of(Rule.values()).map(Rule::toString).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "soundLambda,",
    "brokenLambda, clock",
    "soundCapture,",
    "brokenCapture, randomness",
    "capturedCache, clock",
    "withOrderedPrices,",
    "withUnorderedPrices, unspecified-order",
    "withComparator, clock",
    "withComposedComparator, unknown-code",
    "withCounts, mutable-state"
  })
  void aGameIsCheckedWithWhatItCapturedOrWasGiven(String factory, String rule) throws Exception {
    CheckReport report =
        Checker.check((Game) loader.loadClass("games.Given").getMethod(factory).invoke(null));
    assertThat(report.methods()).isPositive();
    assertThat(report.findings()).as("%s", report).hasSize(rule == null ? 0 : 1);
    for (Finding finding : report.findings()) {
      assertThat(finding.rule()).hasToString(rule);
      assertThat(source(finding.callPath().getFirst())).endsWith("// " + rule);
    }
  }

  @Test
  void aFindingGivesItsCallPathOutToTheSystem() throws Exception {
    Finding finding = Checker.check(game("StaticArray")).findings().getFirst();
    assertThat(finding.problem())
        .isEqualTo("Writes to the long[] made at State.java:17, which does not roll back.");
    List<StackTraceElement> path = finding.callPath();
    assertThat(path).hasSize(3);
    assertThat(source(path.get(0))).contains("counts[0]++");
    assertThat(source(path.get(1))).contains("bump(COUNTS[1])");
    assertThat(source(path.get(2))).contains("score(world, tick)");
  }

  @Test
  void aFailedCheckThrowsWithTheLineAndWhatToUseInstead() throws Exception {
    CheckReport report = Checker.check(game("Sine"));
    int line = report.findings().getFirst().line();
    assertThatThrownBy(report::assertPassed)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(
            "EachRule.java:%d [platform-math] Calls Math.sin.\n  Use StrictMath.sin.\n    at games.Sine.score(EachRule.java:%d)",
            line, line);
  }

  @Test
  void aMisusedRealIsNamedWithItsOriginAndTheMethodToUse() throws Exception {
    List<Finding> findings = Checker.check(game("RealsThroughCode")).findings();
    Finding doubled = findings.getFirst();
    Matcher problem =
        Pattern.compile("Applies Java's \\* to a real from Reals.java:(\\d+)\\.")
            .matcher(doubled.problem());
    assertThat(problem.matches()).as(doubled.problem()).isTrue();
    assertThat(
            source(new StackTraceElement("", "", "Reals.java", Integer.parseInt(problem.group(1)))))
        .contains("return world.get(SPEED)");
    assertThat(doubled.advice()).isEqualTo("Use numbers.multiply.");
    assertThat(source(doubled.callPath().get(1))).contains("twice(speed(world))");
  }

  @Test
  void onlyTheFixedOnlyProfileRefusesFloats() throws Exception {
    assertThat(Checker.check(game("Floats")).passed()).isTrue();
    assertThat(Checker.check(game("Floats"), Numbers.floats()).profile())
        .isEqualTo(Profile.STRICT_FLOAT);
    assertThat(Checker.check(game("Floats"), Numbers.fixed()).findings()).hasSize(4);
    assertThat(Checker.check(game("Clock"), Profile.FIXED_ONLY).findings())
        .extracting(Finding::rule)
        .containsOnly(Rule.CLOCK);
  }

  @Test
  void theReportListsEachDeliberateExceptionWithItsReason() throws Exception {
    assertThat(Checker.check(game("AllowedTwin")).allowances())
        .containsExactly(
            new Allowance("games.AllowedTwin.LOG", "It only logs"),
            new Allowance("games.AllowedTwin.TIMES", "Only the profiler reads it"),
            new Allowance("games.AllowedTwin.calls", "Only the profiler reads it"),
            new Allowance("games.AllowedTwin.measure", "It only measures"));
  }

  @Test
  void aGameWithoutLineNumbersIsStillCaught(@TempDir Path out) throws Exception {
    List<Path> sources =
        Stream.of("Scoring", "EachRule", "Vector2i")
            .map(it -> GAMES.resolve(it + ".java"))
            .toList();
    try (URLClassLoader bare = Javac.compile(out, sources, "-g:none")) {
      assertThat(lines(Checker.check(Javac.game(bare, "games.Sine"))))
          .containsExactly("games.Sine:-1 platform-math");
    }
  }

  @Test
  void aGameInAPackageOfTheEnginesNameIsNotTrusted() {
    Game game = rules -> rules.setUp(_ -> Thread.onSpinWait());
    assertThat(Checker.check(game).findings())
        .extracting(Finding::rule)
        .containsExactly(Rule.THREADS);
  }

  @Test
  void aGameWithNoClassFileIsRefusedRatherThanPassed() {
    Game generated =
        (Game)
            java.lang.reflect.Proxy.newProxyInstance(
                loader, new Class<?>[] {Game.class}, (_, _, _) -> false);
    assertThatThrownBy(() -> Checker.check(generated))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Cannot read the code of");
  }
}
