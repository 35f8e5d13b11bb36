package io.mcx.cli;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.script.ScriptParser;
import io.mcx.client.script.ScriptRunner;
import io.mcx.client.script.Statement;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Run statements as odpscmd -e does, and stop at the first failure.",
    footer = {
      "",
      "Examples:",
      "  mcx sql \"show tables; desc orders\" --local my-project",
      "  mcx sql \"SELECT city, count(*) FROM orders GROUP BY city\" --json"
    })
final class SqlCommand implements Runnable {
  private final Mcx mcx;

  @Parameters(paramLabel = "STATEMENTS", description = "Separated by semicolons.")
  String text = "";

  SqlCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    List<Statement> statements = ScriptParser.parse("SQL", text);
    if (statements.isEmpty()) {
      throw McxException.usage("There is no statement to run.");
    }
    Connection.use(
        mcx,
        settings -> {
          try (ScriptPrinter printer = new ScriptPrinter(mcx.console, false)) {
            new ScriptRunner(MaxCompute.connect(settings), printer).run(statements, Path.of(""));
          }
        });
  }
}
