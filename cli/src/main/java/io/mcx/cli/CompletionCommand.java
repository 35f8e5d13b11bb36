package io.mcx.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    abbreviateSynopsis = true,
    description = "Print the completion script for bash and zsh.",
    footer = {"", "Example:", "  source <(mcx completion)"})
final class CompletionCommand implements Runnable {
  private final Mcx mcx;

  CompletionCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    mcx.console.result(
        AutoComplete.bash("mcx", new Mcx(mcx.console, mcx.environment, mcx.root).commandLine()));
  }
}
