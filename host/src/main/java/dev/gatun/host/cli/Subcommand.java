package dev.gatun.host.cli;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A command of {@code ./gatun}. It returns its exit status, and throws for bad usage. */
@Command(sortOptions = false, modelTransformer = Subcommand.OptionHelp.class)
public abstract class Subcommand implements Callable<Integer> {
  @Spec public CommandSpec spec = CommandSpec.create();
  @Mixin public Output output = new Output();

  /** Whether the user gave an option, and did not leave it to its default. */
  public final boolean isGiven(String option) {
    return spec.commandLine().getParseResult().hasMatchedOption(option);
  }

  /** Other help texts for shared options that mean something else in this command. */
  protected Map<String, String> optionHelp() {
    return Map.of();
  }

  static final class OptionHelp implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      new TreeMap<>(((Subcommand) command.userObject()).optionHelp())
          .forEach(
              (name, help) -> {
                OptionSpec shared = command.findOption(name);
                command.remove(shared);
                command.addOption(shared.toBuilder().description(help).build());
              });
      return command;
    }
  }
}
