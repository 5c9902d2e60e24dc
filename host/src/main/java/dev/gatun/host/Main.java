package dev.gatun.host;

import dev.gatun.host.botmatch.DemoCommand;
import dev.gatun.host.botmatch.FuzzCommand;
import dev.gatun.host.botmatch.MatchCommand;
import dev.gatun.host.cli.Output;
import dev.gatun.host.crowd.CrowdCommand;
import dev.gatun.host.file.DiffCommand;
import dev.gatun.host.file.InspectCommand;
import dev.gatun.host.file.RecordCommand;
import dev.gatun.host.file.ReplayCommand;
import dev.gatun.host.packaging.PackageCommand;
import dev.gatun.host.profile.ProfileCommand;
import dev.gatun.host.screen.EditCommand;
import dev.gatun.host.screen.JoinCommand;
import dev.gatun.host.screen.PlayCommand;
import dev.gatun.host.server.ServeCommand;
import dev.gatun.host.soak.SoakCommand;
import dev.gatun.host.verify.BakeCommand;
import dev.gatun.host.verify.VerifyCommand;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;

/** The entry point. */
@CommandLine.Command(
    name = "gatun",
    description = "A deterministic game engine core for Java.",
    subcommands = {
      DemoCommand.class,
      VerifyCommand.class,
      ProfileCommand.class,
      BakeCommand.class,
      RecordCommand.class,
      ReplayCommand.class,
      InspectCommand.class,
      DiffCommand.class,
      PlayCommand.class,
      EditCommand.class,
      MatchCommand.class,
      FuzzCommand.class,
      CrowdCommand.class,
      ServeCommand.class,
      JoinCommand.class,
      SoakCommand.class,
      PackageCommand.class,
      CheckoutCommand.class
    },
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "In Gatun's checkout:",
      "  new     Write a game project, and install the jars that it needs.",
      "  dist    Build an archive that runs with nothing but Java.",
      "  api     Compare the exported API with that of a commit.",
      "  bench   Measure speed targets beside their baselines.",
      "  test    Run the format check, the linters and all tests.",
      "  format  Format all Java sources.",
      "",
      "Example: ./gatun demo --entities 20000 --latency 150"
    })
public final class Main {
  @CommandLine.Mixin Output output = new Output();

  private Main() {}

  /** Runs one command, and exits with its status. */
  public static void main(String[] args) {
    CommandLine line = commandLine();
    if (Output.asksForJson(List.of(args))) {
      // What a game or a library prints must not get into the JSON, which is always UTF-8.
      line.setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8));
      System.setOut(System.err);
    }
    System.exit(line.execute(args));
  }

  static CommandLine commandLine() {
    return Output.commandLine(new Main());
  }
}
