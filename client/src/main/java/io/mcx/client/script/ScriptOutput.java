package io.mcx.client.script;

import io.mcx.client.schema.Column;
import java.util.List;

/** Hears what a script does. */
public interface ScriptOutput {
  void started(Statement statement);

  /** A line from the service or from a job's driver. */
  void message(String line);

  /** Starts a result, whose rows follow. */
  void columns(List<Column> columns);

  /** The text of each cell; null for NULL. */
  void row(List<String> cells);

  void finished();
}
