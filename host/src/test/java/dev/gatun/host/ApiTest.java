package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExportsTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads the sources of every exported package. A member that overrides inherits its Javadoc, and a
 * nested type its thread rules. Enums, annotations and exceptions need none.
 */
class ApiTest {
  private static final Pattern THREAD_RULES = Pattern.compile("\\bImmutable\\b|\\bthread\\b");
  private static final Set<String> NOT_LIBRARIES = Set.of("bench", "examples", "host");

  private final List<String> faults = new ArrayList<>();
  private final List<String> hidden = new ArrayList<>();
  private int types;

  @Test
  void whatIsExportedHasJavadocAndThreadRulesAndNamesNothingInternal() throws IOException {
    List<String> modules =
        Pattern.compile("<module>(.*?)</module>")
            .matcher(Files.readString(Path.of("../pom.xml")))
            .results()
            .map(found -> found.group(1))
            .filter(module -> NOT_LIBRARIES.stream().noneMatch(module::startsWith))
            .toList();
    for (String module : modules) {
      Path sources = Path.of("..", module, "src/main/java");
      if (Files.isDirectory(sources)) {
        read(sources);
      }
    }
    assertThat(types).isGreaterThan(200);
    assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
    assertThat(hidden)
        .as("the members that only the engine calls, which may name its types")
        .containsExactlyInAnyOrder(
            "dev.gatun.ecs.SystemSpec.declaration",
            "dev.gatun.ecs.column.Column.over",
            "dev.gatun.ecs.input.Command.views",
            "dev.gatun.ecs.input.Order.views",
            "dev.gatun.ecs.input.PendingInput.views",
            "dev.gatun.frame.drawing.Drawing.contents",
            "dev.gatun.rollback.App.load",
            "dev.gatun.rollback.AppBuilder.buildAt",
            "dev.gatun.rollback.AppBuilder.choices",
            "dev.gatun.replication.Replication.declared",
            "dev.gatun.replication.ReplicationClient.loop");
  }

  @Test
  void eachKindOfFaultIsFoundButOnlyInWhatIsExported(@TempDir Path sources) throws IOException {
    Files.writeString(
        sources.resolve("module-info.java"), "module m { exports a; exports b to other; }");
    Files.writeString(
        Files.createDirectory(sources.resolve("b")).resolve("B.java"),
        "package b; public class B {}");
    Files.writeString(
        Files.createDirectory(sources.resolve("a")).resolve("A.java"),
        """
        package a;
        /** Says nothing of who may use it. */
        public class A {
          public int field;
          int hidden;
          /** */ protected void blank() {}
          /** Leaks. */ @SuppressWarnings("exports") public void take(b.B internal) {}
          @Override public String toString() { return ""; }
          /** Nested. */ public interface Inner { void call(); private void own() {} }
          /** Nested. */ public enum Kind { FIRST }
        }
        """);
    read(sources);
    assertThat(faults)
        .containsExactly(
            "a.A does not say which thread may use it, or that it is Immutable",
            "a.A.field has no Javadoc",
            "a.A.blank has no Javadoc",
            "a.A.take names a type that is not exported",
            "a.A.Inner.call has no Javadoc",
            "a.A.Kind.FIRST has no Javadoc",
            "a.A has a public constructor that nobody wrote");
  }

  private void read(Path sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      List<Path> exported = new ArrayList<>();
      CompilationUnitTree module =
          task(files, List.of(sources.resolve("module-info.java"))).parse().iterator().next();
      for (Tree directive : module.getModule().getDirectives()) {
        if (directive instanceof ExportsTree exports && exports.getModuleNames() == null) {
          Path folder = sources.resolve(exports.getPackageName().toString().replace('.', '/'));
          try (Stream<Path> all = Files.list(folder)) {
            all.filter(file -> file.toString().endsWith(".java")).sorted().forEach(exported::add);
          }
        }
      }
      if (exported.isEmpty()) {
        return;
      }
      JavacTask task = task(files, exported);
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree type : unit.getTypeDecls()) {
          TreePath path = new TreePath(new TreePath(unit), type);
          check(DocTrees.instance(task), path, unit.getPackageName().toString());
        }
      }
    }
  }

  private static JavacTask task(StandardJavaFileManager files, List<Path> sources) {
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler()
            .getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
  }

  private void check(DocTrees docs, TreePath path, String owner) {
    record Declared(ModifiersTree modifiers, CharSequence name) {}
    Declared declared =
        switch (path.getLeaf()) {
          case ClassTree type -> new Declared(type.getModifiers(), type.getSimpleName());
          case MethodTree method -> new Declared(method.getModifiers(), method.getName());
          case VariableTree field -> new Declared(field.getModifiers(), field.getName());
          default -> null;
        };
    Tree.Kind within = path.getParentPath().getLeaf().getKind();
    if (declared == null || !isVisible(declared.modifiers.getFlags(), within)) {
      return;
    }
    String name = owner + "." + declared.name;
    String doc = Objects.requireNonNullElse(docs.getDocComment(path), "");
    String annotations = declared.modifiers.getAnnotations().toString();
    note(doc.isBlank() && !annotations.contains("@Override"), name + " has no Javadoc");
    if (doc.contains("@hidden")) {
      hidden.add(name);
    } else {
      note(annotations.contains("\"exports\""), name + " names a type that is not exported");
    }
    if (path.getLeaf() instanceof ClassTree type) {
      types++;
      note(
          within == Tree.Kind.COMPILATION_UNIT
              && needsThreadRules(type)
              && !THREAD_RULES.matcher(doc).find(),
          name + " does not say which thread may use it, or that it is Immutable");
      type.getMembers().forEach(member -> check(docs, new TreePath(path, member), name));
      note(
          type.getKind() == Tree.Kind.CLASS
              && type.getMembers().stream()
                  .noneMatch(
                      each -> each instanceof MethodTree made && made.getReturnType() == null),
          name + " has a public constructor that nobody wrote");
    }
  }

  private static boolean isVisible(Set<Modifier> flags, Tree.Kind within) {
    return (within == Tree.Kind.INTERFACE || within == Tree.Kind.ANNOTATION_TYPE)
        ? !flags.contains(Modifier.PRIVATE)
        : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
  }

  private static boolean needsThreadRules(ClassTree type) {
    return type.getKind() != Tree.Kind.ENUM
        && type.getKind() != Tree.Kind.ANNOTATION_TYPE
        && !type.getSimpleName().toString().endsWith("Exception");
  }

  private void note(boolean found, String fault) {
    if (found) {
      faults.add(fault);
    }
  }
}
