package io.mcx.export;

import static java.util.Objects.requireNonNull;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import io.mcx.client.MaxCompute;
import io.mcx.client.Workers;
import io.mcx.client.schema.DataState;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableDescription;
import io.mcx.client.schema.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Decides which files a table needs, and names them. */
final class FilePlanner {
  private static final Escaper FILE_NAMES = new PercentEscaper("-_.@+ ", false);

  private final MaxCompute project;
  private final ExportOptions options;
  private final Output output;
  private final State state;

  FilePlanner(MaxCompute project, ExportOptions options, Output output, State state) {
    this.project = project;
    this.options = options;
    this.output = output;
    this.state = state;
  }

  List<FileJob> plan(TableSource source, Workers workers) {
    TableName name = source.table.name();
    List<Partition> partitions = source.partitions();
    if (!output.isFolder || options.limit.isPresent()) {
      String narrowed =
          label(name, options.partition)
              + (options.after.isNone() ? "" : " after " + path(options.after));
      return List.of(
          new FileJob(
              narrowed + filter(),
              name.table(),
              output.destination(name.table()),
              its -> source.open(partitions, its),
              () -> {}));
    }
    List<FileJob> jobs = new ArrayList<>();
    List<String> versions =
        options.state.isEmpty()
            ? Collections.nCopies(partitions.size(), State.UNSETTLED)
            : workers.map(partitions, partition -> version(source.table, partition));
    for (int i = 0; i < partitions.size(); i++) {
      Partition partition = partitions.get(i);
      String version = versions.get(i);
      String label = label(name, partition);
      if (!state.has(label, version)) {
        jobs.add(
            new FileJob(
                label + filter(),
                name.table(),
                output.destination(
                    name.table() + (partition.isNone() ? "" : "/" + path(partition))),
                its -> source.open(List.of(partition), its),
                () -> state.exported(label, version)));
      }
    }
    return jobs;
  }

  /** Read before the download, so that a change during it shows next time. */
  private String version(TableDescription table, Partition partition) {
    Optional<DataState> data = project.catalog().state(table.name(), partition);
    return data.filter(DataState::isSettled)
        .map(settled -> table.incarnation() + "/" + settled.modified())
        .orElse(State.UNSETTLED);
  }

  private String label(TableName table, Partition partition) {
    return table + (partition.isNone() ? "" : "/" + path(partition));
  }

  private String filter() {
    return options.where.map(where -> " where " + where.outline()).orElse("");
  }

  private String path(Partition partition) {
    StringJoiner path = new StringJoiner("/");
    for (String key : partition.keys()) {
      String value = requireNonNull(partition.value(key));
      path.add(
          FILE_NAMES.escape(key)
              + "="
              + (options.masks.containsKey(key)
                  ? state.pseudonym(value)
                  : FILE_NAMES.escape(value)));
    }
    return path.toString();
  }
}
