package io.mcx.client.script;

import static java.util.stream.Collectors.toList;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Retry;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.TableDescription;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** {@code list}, {@code show} and {@code desc}: they read the catalog, and run no task. */
final class ListCommands {
  private static final Pattern RESOURCES = ScriptRunner.command("(?:list|ls|show) resources");
  private static final Pattern FUNCTIONS = ScriptRunner.command("(?:list|ls|show) functions");
  private static final Pattern TABLES = ScriptRunner.command("(?:list|ls|show) tables");
  private static final Pattern PARTITIONS =
      ScriptRunner.command("(?:list|ls|show) partitions (\\S+)");
  private static final Pattern DESCRIBE = ScriptRunner.command("desc(?:ribe)? (\\S+)");

  private final MaxCompute project;
  private final ScriptOutput output;

  ListCommands(MaxCompute project, ScriptOutput output) {
    this.project = project;
    this.output = output;
  }

  /** Returns false if the statement is not one of these. */
  boolean tryRun(String statement) {
    Matcher command = RESOURCES.matcher(statement);
    if (command.matches()) {
      show(
          List.of("resource", "type"),
          project.sdk().resources(),
          resource ->
              List.of(resource.getName(), resource.getType().name().toLowerCase(Locale.ROOT)));
    } else if (command.usePattern(FUNCTIONS).matches()) {
      show(
          List.of("function", "class", "resources"),
          project.sdk().functions(),
          function ->
              List.of(
                  function.getName(),
                  function.getClassPath(),
                  String.join(",", function.getResourceNames())));
    } else if (command.usePattern(TABLES).matches()) {
      show(List.of("table"), project.sdk().tables(), table -> List.of(table.getName()));
    } else if (command.usePattern(PARTITIONS).matches()) {
      TableDescription table = describe(command.group(1));
      if (table.partitionKeys().isEmpty()) {
        throw McxException.refused("The table " + table.name() + " is not partitioned.");
      }
      show(
          List.of("partition"),
          project.catalog().partitions(table.name()),
          partition -> List.of(partition.toString().replace(',', '/')));
    } else if (command.usePattern(DESCRIBE).matches()) {
      TableDescription table = describe(command.group(1));
      show(
          List.of("column", "type", "role"),
          table.allColumns(),
          column ->
              List.of(
                  column.name(),
                  column.type().toString(),
                  table.partitionKeys().contains(column) ? "partition key" : ""));
    } else {
      return false;
    }
    return true;
  }

  private TableDescription describe(String table) {
    return project.catalog().describe(project.tableName(table));
  }

  private <T> void show(List<String> header, Iterable<T> items, Function<T, List<String>> cells) {
    // The SDK's lists make their requests as they are walked.
    List<List<String>> rows =
        Retry.call(
            () ->
                project.attempt(
                    () ->
                        StreamSupport.stream(items.spliterator(), false)
                            .map(cells)
                            .collect(toList())));
    output.columns(
        header.stream().map(name -> new Column(name, DataType.STRING)).collect(toList()));
    rows.forEach(output::row);
  }
}
