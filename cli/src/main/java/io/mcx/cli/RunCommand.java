package io.mcx.cli;

import static java.util.stream.Collectors.toList;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.TextFiles;
import io.mcx.client.script.ScriptParser;
import io.mcx.client.script.ScriptRunner;
import io.mcx.client.script.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Run odpscmd scripts, and stop at the first failure.",
    footer = {
      "",
      "Examples:",
      "  mcx run sql/sample_tables.sql sql/register.sql --config odps_config.ini",
      "  mcx run sql/query.sql --local my-project"
    })
final class RunCommand implements Runnable {
  private final Mcx mcx;

  @Parameters(paramLabel = "SCRIPT", arity = "1..*", description = "SQL files, in UTF-8.")
  List<Path> scripts = new ArrayList<>();

  RunCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    // All are read first, so that a mistake in a later one stops the command before it changes
    // anything.
    List<List<Statement>> parsed =
        scripts.stream()
            .map(script -> ScriptParser.parse(script.toString(), TextFiles.read(script)))
            .collect(toList());
    Connection.use(
        mcx,
        settings -> {
          try (ScriptPrinter printer = new ScriptPrinter(mcx.console, true)) {
            ScriptRunner runner = new ScriptRunner(MaxCompute.connect(settings), printer);
            for (int i = 0; i < scripts.size(); i++) {
              runner.run(parsed.get(i), directoryOf(scripts.get(i)));
            }
          }
        });
  }

  /** mcx's own scripts find its jar from any working directory. */
  private Path directoryOf(Path script) {
    try {
      Path own = mcx.root.resolve("sql");
      return Files.isDirectory(own) && script.toRealPath().startsWith(own.toRealPath())
          ? mcx.root
          : Path.of("");
    } catch (IOException e) {
      throw McxException.cannot("read " + script, e);
    }
  }
}
