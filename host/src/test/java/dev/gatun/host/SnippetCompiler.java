package dev.gatun.host;

import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles snippets against the exported API and the starter project, in one run of the compiler. A
 * fragment becomes a class that extends what it is given, which extends the page's previous
 * fragment, and so on up to {@code manual/Usual.given}. Later declarations thus hide earlier ones.
 */
final class SnippetCompiler {
  static final String CLASS_PATH = System.getProperty("java.class.path");

  private static final Path USUAL = Path.of("src/test/resources/manual/Usual.given");
  private static final String STARTER = "../examples/starter/src/main/java/mygame";
  private static final List<String> EXPORTED = exportedPackages();
  private static final Pattern PACKAGE = Pattern.compile("dev\\.gatun(\\.[a-z]+)+(?=\\.[A-Z*])");
  private static final Pattern MEMBER =
      Pattern.compile("(@|(public|private|static|record|enum|interface|(final )?class|void) ).*");
  private static final String IMPORTS =
      EXPORTED.stream()
          .filter(name -> !name.startsWith("dev.gatun.examples"))
          .map(name -> "import " + name + ".*; ")
          .collect(
              Collectors.joining(
                  "", "import module java.base; ", "import org.joml.Vector3d; import mygame.*; "));

  /** Its line {@code n} is the page's {@code firstLine + (n - 1) % lines}. */
  private static final class Source extends SimpleJavaFileObject {
    final String page;
    final int firstLine;
    final int lines;
    final String text;

    Source(String name, String page, int firstLine, int lines, String text) {
      super(URI.create("manual:///" + name + ".java"), Kind.SOURCE);
      this.page = page;
      this.firstLine = firstLine;
      this.lines = lines;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }
  }

  private SnippetCompiler() {}

  /** Returns the errors, each with its page and line. */
  static List<String> compile(List<Snippet> snippets, Path classes) {
    List<String> errors = new ArrayList<>();
    List<Source> sources = new ArrayList<>();
    sources.add(declarations("Usual", "Object", USUAL.toString(), 1, Snippet.read(USUAL)));
    for (File file : Objects.requireNonNull(new File(STARTER).listFiles())) {
      if (!file.getName().equals("package-info.java")) {
        String name = file.getName().replace(".java", "");
        sources.add(
            new Source(name, file.getPath(), 1, Integer.MAX_VALUE, Snippet.read(file.toPath())));
      }
    }
    Map<String, String> lastOfPage = new HashMap<>();
    for (Snippet snippet : snippets) {
      PACKAGE
          .matcher(snippet.given() + snippet.code())
          .results()
          .filter(name -> !EXPORTED.contains(name.group()))
          .forEach(name -> errors.add(snippet + ": " + name.group() + " is not exported"));
      String name = snippet.className();
      String page = snippet.page();
      if (snippet.isFile()) {
        sources.add(new Source(name, page, snippet.line(), Integer.MAX_VALUE, snippet.code()));
      } else {
        String parent = lastOfPage.getOrDefault(page, "Usual");
        int above = snippet.line() - 1 - (int) snippet.given().lines().count();
        sources.add(declarations(name + "_given", parent, page, above, snippet.given()));
        sources.add(fragment(snippet, name + "_given"));
        lastOfPage.put(page, name);
      }
    }
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options =
        List.of(
            "-processor",
            "dev.gatun.processor.AccessorProcessor",
            "-Xmaxerrs",
            "200",
            "-cp",
            CLASS_PATH,
            "-d",
            classes.toString());
    ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, sources).call();
    found.getDiagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
        .map(error -> place(error) + error.getMessage(Locale.ROOT).replaceAll("\\s+", " "))
        .forEach(errors::add);
    return errors;
  }

  private static String place(Diagnostic<? extends JavaFileObject> error) {
    return error.getSource() instanceof Source source
        ? source.page + ":" + (source.firstLine + (error.getLineNumber() - 1) % source.lines) + ": "
        : "";
  }

  private static Source declarations(
      String name, String parent, String page, int line, String members) {
    return new Source(name, page, line, Integer.MAX_VALUE, head(name, parent) + members + "\n}");
  }

  /** Writes the lines twice, first the members and then the statements, with the rest blank. */
  private static Source fragment(Snippet snippet, String parent) {
    StringBuilder members = new StringBuilder();
    StringBuilder statements = new StringBuilder();
    List<String> lines = snippet.code().lines().toList();
    boolean inMember = false;
    for (String line : lines) {
      if (line.matches("[^\\s})].*")) {
        inMember = MEMBER.matcher(line).matches();
      }
      members.append(inMember ? line : "").append('\n');
      statements.append(inMember ? "" : line).append('\n');
    }
    String name = snippet.className();
    String text =
        head(name, parent) + members + "void statements() throws Exception {" + statements + "}}";
    return new Source(name, snippet.page(), snippet.line(), Math.max(1, lines.size()), text);
  }

  private static String head(String name, String parent) {
    return IMPORTS + "abstract class " + name + " extends " + parent + " {";
  }

  private static List<String> exportedPackages() {
    return Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
        .filter(entry -> entry.matches(".*([/\\\\]classes|gatun-[^/\\\\]*\\.jar)"))
        .flatMap(entry -> ModuleFinder.of(Path.of(entry)).findAll().stream())
        .flatMap(module -> module.descriptor().exports().stream())
        .filter(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .toList();
  }
}
