package dev.gatun.host;

import dev.gatun.host.cli.UsageException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Unmatched;

/** Stands in for the commands of the checkout's launcher, which never reach Java from there. */
@CommandLine.Command(
    name = "new",
    aliases = {"dist", "api", "bench", "test", "format"},
    hidden = true)
final class CheckoutCommand implements Runnable {
  @Unmatched List<String> ignored = new ArrayList<>();

  @Override
  public void run() {
    throw new UsageException(
        "this command needs Gatun's checkout. Run it with the ./gatun that is there.");
  }
}
