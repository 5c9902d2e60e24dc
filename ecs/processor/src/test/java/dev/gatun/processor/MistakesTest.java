package dev.gatun.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mistake in a record is one compile error, at its line. */
class MistakesTest {
  @TempDir Path folder;

  /** Each error and warning, after its line. */
  private List<String> compile(String records) {
    String source = "import dev.gatun.ecs.schema.*; import dev.gatun.ecs.view.*; " + records;
    var found = new DiagnosticCollector<JavaFileObject>();
    var task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(
                null,
                null,
                found,
                List.of(
                    "-Xlint:all,-path,-processing,-auxiliaryclass",
                    "-cp",
                    System.getProperty("java.class.path"),
                    "-d",
                    folder.toString()),
                null,
                List.of(SimpleJavaFileObject.forSource(URI.create("test:///Game.java"), source)));
    task.setProcessors(List.of(new AccessorProcessor()));
    task.call();
    return found.getDiagnostics().stream()
        .map(it -> it.getLineNumber() + ": " + it.getMessage(Locale.ROOT))
        .toList();
  }

  @Test
  void whatTheEngineRefusesIsReportedInItsWordsAtTheField() {
    assertThat(
            compile(
                """
                @ComponentRecord record A(int fine,
                    java.util.List<String> names) {}
                @ComponentRecord record B(int fine,
                    @Real float speed) {}
                @MessageRecord record C(
                    Inner inner) {}
                record Inner(int fine,
                    String text) {}
                @ComponentRecord(tier = Tier.VOLATILE) record D(
                    int[] steps) {}
                @ComponentRecord record E(
                    E next) {}
                @SingletonRecord record F(
                    @Press boolean jump) {}
                @ComponentRecord record G(
                    Empty empty) {}
                enum Empty {}
                @EventRecord(name = "a b") record H() {}
                @ComponentRecord(tier = Tier.STATIC) record I(
                    @Relation long owner) {}
                @ComponentRecord record J(
                    @Relation(orderedBy = "rnak") long owner, int rank) {}
                """))
        .satisfiesExactlyInAnyOrder(
            it -> assertThat(it).startsWith("2: A.names has the unsupported type List."),
            it -> assertThat(it).isEqualTo("4: B.speed is marked @Real. Declare it as an int."),
            it -> assertThat(it).startsWith("6: C.inner.text varies in length"),
            it -> assertThat(it).startsWith("10: D.steps varies in length"),
            it -> assertThat(it).startsWith("12: E.next.* contains its own record"),
            it -> assertThat(it).startsWith("14: F.jump cannot be marked so"),
            it -> assertThat(it).startsWith("16: G.empty has the unsupported type Empty"),
            it -> assertThat(it).startsWith("18: A type cannot be named \"a b\""),
            it -> assertThat(it).startsWith("20: I.owner is static, so it cannot be cleared"),
            it -> assertThat(it).matches("2[12]: J.*\"rnak\".*"));
  }

  @Test
  void whatCannotBeGeneratedNamesTheCure() {
    assertThat(
            compile(
                """
                @ComponentRecord class A {}
                @ComponentRecord @MessageRecord record B() {}
                @ComponentRecord record Cat() {} class Cats {}
                class Outer { @ComponentRecord private record D() {} }
                @ComponentRecord record E(dev.gatun.ecs.math.Vector2 aim,
                    float aimX) {}
                @CommandRecord(orders = Plain.class, maxOrders = 1) record F() {} record Plain() {}
                @CommandRecord(orders = Say.class, maxOrders = 1) record G() {}
                @OrderRecord record Say(String text) {}
                @CommandRecord(orders = Wrong.class, maxOrders = 1) record H() {}
                @OrderRecord record Wrong(@Handle int target) {}
                @ComponentRecord(view = "a.b") record I() {}
                class Hidden { private enum Mood { CALM }
                    @ComponentRecord record J(Mood mood) {} }
                """))
        .satisfiesExactlyInAnyOrder(
            it -> assertThat(it).isEqualTo("1: A is not a record. Declare it as one."),
            it -> assertThat(it).startsWith("2: B has several marks"),
            it -> assertThat(it).startsWith("3: The name Cats is taken"),
            it -> assertThat(it).startsWith("4: D is hidden from the generated class Ds"),
            it -> assertThat(it).startsWith("6: E.aim.x and E.aimX would both be called AIM_X"),
            it -> assertThat(it).isEqualTo("7: Plain is no order. Mark it @OrderRecord."),
            it -> assertThat(it).endsWith("no room for a Say order. Give its mark a maxItems."),
            it -> assertThat(it).startsWith("11: Wrong.target is marked @Handle"),
            it -> assertThat(it).startsWith("12: \"a.b\" is no class name"),
            it -> assertThat(it).startsWith("14: Mood is hidden"));
  }

  @Test
  void aNameThatDoesNotExistIsLeftToTheCompiler() {
    assertThat(
            compile(
                """
                @ComponentRecord record A(Missing part) {}
                @ComponentRecord record B(@Length(MISSING) int[] slots) {}
                @CommandRecord(orders = Absent.class, join = Gone.class) record C() {}
                @ComponentRecord(tier = Tier.WARM) record D() {}
                @CommandRecord(maxOrders = MANY) record E() {}
                """))
        .hasSizeGreaterThanOrEqualTo(6)
        .allMatch(it -> it.matches("(?s)\\d: (cannot find symbol|an enum annotation value).*"));
  }

  @Test
  void awkwardNamesCompileWithNoWarning() {
    assertThat(
            compile(
                """
                @ComponentRecord record Word(int value, int row, int chunk, int index, int of, int all,
                    int read, int views, int columns, int X, Item[] items, Cursor cursor) {}
                record Item(int add, int remove, int size, int item, int value, int Y) {}
                enum Cursor { ON }
                @GridRecord record Cell(int x, int y, int width, int contains, int cells) {}
                @EventRecord record Query(float value, String2 tag) {}
                record String2(int x, int y) {}
                """))
        .isEmpty();
  }
}
