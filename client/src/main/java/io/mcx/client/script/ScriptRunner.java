package io.mcx.client.script;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.record.Row;
import io.mcx.client.schema.Column;
import io.mcx.client.text.ValueText;
import io.mcx.client.tunnel.Compression;
import io.mcx.client.tunnel.DownloadSession;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs statements in order, as odpscmd does, and stops at the first failure. */
public final class ScriptRunner {
  private static final Pattern SET = command("set ([\\w.]+) ?= ?(.*)");
  private static final Pattern USE = command("use (\\w+)");
  private static final Pattern JAR = command("jar (.*)");
  private static final Pattern TUNNEL = command("tunnel\\b.*");

  private final ScriptOutput output;
  private final Map<String, String> flags = new HashMap<>();

  private MaxCompute project;

  public ScriptRunner(MaxCompute project, ScriptOutput output) {
    this.project = project;
    this.output = output;
  }

  static Pattern command(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  /** Paths in statements are relative to the directory; in odpscmd, that is the working one. */
  public void run(List<Statement> statements, Path directory) {
    for (Statement statement : statements) {
      output.started(statement);
      try {
        execute(statement, directory);
      } catch (McxException e) {
        throw e.at(statement.place());
      }
      output.finished();
    }
  }

  private void execute(Statement statement, Path directory) {
    Matcher command = SET.matcher(statement.command());
    if (command.matches()) {
      flags.put(command.group(1), command.group(2));
    } else if (command.usePattern(USE).matches()) {
      project = MaxCompute.connect(project.settings().withProject(command.group(1)));
      flags.clear();
    } else if (command.usePattern(JAR).matches()) {
      new JarCommand(command.group(1), directory).run(project, flags, output);
    } else if (command.usePattern(TUNNEL).matches()) {
      throw McxException.usage(
          "mcx has no tunnel command. Use mcx upload or mcx export, or run it in odpscmd.");
    } else if (statement.isQuery()) {
      show(project.queries().select(statement.sql(), flags));
    } else if (!new ResourceCommands(project, output, directory).tryRun(statement.command())
        && !new ListCommands(project, output).tryRun(statement.command())) {
      project.queries().execute(statement.sql(), flags).lines().forEach(output::message);
    }
  }

  private void show(DownloadSession result) {
    List<Column> columns = result.columns();
    String zone = flags.get(MaxCompute.ZONE_FLAG);
    Function<Row, List<String>> cells =
        ValueText.forDisplay(
                zone == null ? project.zone() : MaxCompute.parseZone(zone), Integer.MAX_VALUE)
            .cells(columns);
    Row row = new Row(columns.size());
    output.columns(columns);
    result.read(
        0, result.rows(), columns, Compression.DEFLATE, row, () -> output.row(cells.apply(row)));
  }
}
