package dev.gatun.host.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Checks the values of options, with messages that name the option. */
public final class Usage {
  private Usage() {}

  public static void require(String option, long value, long least, long most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          option + " must be " + least + " to " + most + ", not " + value + ".");
    }
  }

  /** Gives an option that commands share another help text in this one. */
  public static void describe(CommandSpec command, String name, String description) {
    OptionSpec shared = command.findOption(name);
    command.remove(shared);
    command.addOption(shared.toBuilder().description(description).build());
  }
}
