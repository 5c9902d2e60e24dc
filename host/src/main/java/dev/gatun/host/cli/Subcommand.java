package dev.gatun.host.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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

  /** Completes the help of each option from its field, so that no default stands twice. */
  static final class OptionHelp implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      Map<String, String> own = ((Subcommand) command.userObject()).optionHelp();
      for (OptionSpec option : List.copyOf(command.options())) {
        String help = own.getOrDefault(option.longestName(), option.description()[0]);
        command.remove(option);
        command.addOption(
            option.toBuilder()
                .paramLabel(label(option))
                .description(withDefault(help, option.initialValue()))
                .build());
      }
      return command;
    }

    /** Picocli's own label, for an option that names none, is in angle brackets. */
    private static String label(OptionSpec option) {
      if (!option.paramLabel().startsWith("<")) {
        return option.paramLabel();
      }
      return option.type() == Path.class ? "FILE" : option.type() == String.class ? "TEXT" : "N";
    }

    private static String withDefault(String help, @Nullable Object value) {
      boolean isSet =
          value instanceof Number number
              ? number.longValue() != Long.MAX_VALUE
              : value instanceof String word && !word.isEmpty();
      return isSet && !help.contains("Default") ? help + " Default: " + value + "." : help;
    }
  }
}
