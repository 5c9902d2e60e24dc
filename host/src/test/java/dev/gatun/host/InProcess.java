package dev.gatun.host;

import java.io.PrintWriter;
import java.io.Writer;

/** Runs the command line in this JVM, which is quicker than {@link Java}. */
final class InProcess {
  private InProcess() {}

  /** Returns the exit status. */
  static int gatun(Writer out, Writer err, String... arguments) {
    return Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }
}
