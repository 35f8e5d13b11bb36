package io.mcx.cli;

import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.gson.stream.JsonWriter;
import io.mcx.client.schema.Column;
import io.mcx.client.script.ScriptOutput;
import io.mcx.client.script.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/** Shows what scripts do, as tables or in the JSON report. */
final class ScriptPrinter implements ScriptOutput, AutoCloseable {
  private final Console console;
  private final boolean echo;
  private final List<String> messages = new ArrayList<>();
  @Nullable private TextTable table;
  private boolean open;
  private boolean inRows;

  /** With {@code echo}, each statement is shown before it runs. */
  ScriptPrinter(Console console, boolean echo) {
    this.console = console;
    this.echo = echo;
    console.report(json -> json.name("statements").beginArray());
  }

  @Override
  public void started(Statement statement) {
    open = true;
    console.report(json -> json.beginObject().name("place").value(statement.place()));
    if (echo) {
      console.summary("> " + Console.printable(Ascii.truncate(statement.command(), 160, " ...")));
    }
    console.flush();
  }

  @Override
  public void message(String line) {
    messages.add(line);
    console.summary(Console.printable(line.replace("\t", "  ")));
    console.flush();
  }

  @Override
  public void columns(List<Column> columns) {
    table = console.isJson() ? null : new TextTable(console, Column.names(columns));
    inRows = true;
    console.report(
        "columns",
        columns.stream()
            .map(column -> ImmutableMap.of("name", column.name(), "type", column.type().toString()))
            .collect(toList()));
    console.report(json -> json.name("rows").beginArray());
  }

  @Override
  public void row(List<String> cells) {
    if (table != null) {
      table.add(cells);
    }
    console.report(
        json -> {
          json.beginArray();
          for (String cell : cells) {
            json.value(cell);
          }
          json.endArray();
        });
  }

  @Override
  public void finished() {
    if (table != null) {
      table.finish();
    }
    endStatement();
  }

  private void endStatement() {
    if (inRows) {
      console.report(JsonWriter::endArray);
    }
    if (open) {
      console.report("messages", messages);
      console.report(JsonWriter::endObject);
    }
    table = null;
    inRows = false;
    open = false;
    messages.clear();
  }

  @Override
  public void close() {
    endStatement();
    console.report(JsonWriter::endArray);
  }
}
