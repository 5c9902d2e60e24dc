package dev.gatun.host.packaging;

import dev.gatun.host.cli.Usage;
import dev.gatun.host.cli.UsageException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.spi.ToolProvider;

/** Runs a tool of the JDK in this process. */
final class JdkTool {
  private JdkTool() {}

  /** Returns what the tool printed. */
  static String run(String name, List<String> arguments) {
    ToolProvider tool =
        ToolProvider.findFirst(name)
            .orElseThrow(
                () -> new UsageException("this Java has no " + name + ". Package with a JDK 25."));
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        tool.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
    Usage.refuseIf(status != 0, "%s failed:%n%s%s", name, out, err);
    return out.toString();
  }
}
