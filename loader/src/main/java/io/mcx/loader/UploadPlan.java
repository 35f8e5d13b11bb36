package io.mcx.loader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mcx.client.McxException;
import io.mcx.client.Workers;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.SqlText;
import io.mcx.client.schema.TableDescription;
import io.mcx.client.schema.TableName;
import io.mcx.loader.parquet.FileSchema;
import io.mcx.loader.parquet.Node;
import io.mcx.loader.parquet.RowGroup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** What an upload will do, worked out from footers alone. Inspect, dry run and upload share it. */
public final class UploadPlan {
  private static final int MAX_PARTITIONS = 60_000;

  private final UploadOptions options;
  private final TableName table;
  @Nullable private final TableDescription existing;
  private final List<InputFile> files;
  private final List<Path> skipped;
  private final List<Column> keys = new ArrayList<>();
  private final Map<Partition, List<InputFile>> partitions = new LinkedHashMap<>();
  private final ColumnPlanner columns;

  UploadPlan(UploadOptions options, TableName table, @Nullable TableDescription existing) {
    this.options = options;
    this.table = table;
    this.existing = existing;
    InputScanner scanner = new InputScanner(options);
    files = scanner.scan();
    skipped = scanner.skipped();
    if (existing == null) {
      files.get(0).partition.keys().forEach(key -> keys.add(new Column(key, DataType.STRING)));
    } else {
      keys.addAll(existing.partitionKeys());
    }
    for (InputFile file : files) {
      partitions
          .computeIfAbsent(PartitionFolders.fit(file, keys), partition -> new ArrayList<>())
          .add(file);
    }
    if (partitions.size() > MAX_PARTITIONS) {
      throw McxException.refused(
          "The input has "
              + partitions.size()
              + " partitions, and a table holds "
              + MAX_PARTITIONS
              + ".");
    }
    columns =
        new ColumnPlanner(options, files, existing == null ? List.of() : existing.columns(), keys);
    if (existing != null && options.lifecycleDays.isPresent()) {
      columns.notices.add("The table exists, so it keeps its lifecycle.");
    }
  }

  public TableName table() {
    return table;
  }

  public boolean tableExists() {
    return existing != null;
  }

  public int fileCount() {
    return files.size();
  }

  /** The size of the files. */
  public long bytes() {
    return files.stream().mapToLong(file -> file.parquet.bytes()).sum();
  }

  public long rows() {
    return rowsOf(files);
  }

  public long rowGroupCount() {
    return rowGroups().count();
  }

  public Set<String> codecs() {
    Set<String> codecs = new TreeSet<>();
    rowGroups()
        .forEach(
            group ->
                group.codecs().forEach(codec -> codecs.add(codec.name().toLowerCase(Locale.ROOT))));
    return codecs;
  }

  /** The input's columns, but for those that repeat a partition key. */
  public List<PlannedColumn> columns() {
    return List.copyOf(columns.planned);
  }

  /** The table's columns, once the DDL has run. */
  public List<Column> tableColumns() {
    return List.copyOf(columns.tableColumns);
  }

  /**
   * The rows for each partition. An unpartitioned table has the one entry {@link Partition#NONE}.
   */
  public Map<Partition, Long> partitionRows() {
    Map<Partition, Long> rows = new LinkedHashMap<>();
    partitions.forEach((partition, itsFiles) -> rows.put(partition, rowsOf(itsFiles)));
    return rows;
  }

  public List<Path> skipped() {
    return List.copyOf(skipped);
  }

  /** Renames, and differences between the files or between them and the table. */
  public List<String> notices() {
    return List.copyOf(columns.notices);
  }

  /** Why the columns cannot be loaded as they are. Empty if they can. */
  public List<String> refusals() {
    return List.copyOf(columns.refusals);
  }

  /** The statement that makes the table or adds its missing columns, if one is needed. */
  public Optional<String> ddl() {
    List<Column> added = addedColumns();
    if (existing != null) {
      return added.isEmpty()
          ? Optional.empty()
          : Optional.of("ALTER TABLE " + table.sql() + " ADD COLUMNS " + declare(added));
    }
    return Optional.of(
        "CREATE TABLE IF NOT EXISTS "
            + table.sql()
            + " "
            + declare(added)
            + (keys.isEmpty() ? "" : "\nPARTITIONED BY " + declare(keys))
            + (options.lifecycleDays.isPresent()
                ? "\nLIFECYCLE " + options.lifecycleDays.getAsInt()
                : ""));
  }

  /** The flags that the DDL needs. */
  public Map<String, String> ddlFlags() {
    List<Column> all = new ArrayList<>(columns.tableColumns);
    all.addAll(keys);
    return SqlText.flagsFor(all);
  }

  List<Column> addedColumns() {
    return columns.tableColumns.subList(
        existing == null ? 0 : existing.columns().size(), columns.tableColumns.size());
  }

  UploadOptions options() {
    return options;
  }

  Optional<TableDescription> existing() {
    return Optional.ofNullable(existing);
  }

  List<InputFile> files() {
    return files;
  }

  List<InputFile> files(Partition partition) {
    return requireNonNull(partitions.get(partition));
  }

  Map<String, Node> layout(FileSchema schema) {
    return requireNonNull(columns.layouts.get(schema));
  }

  /** As asked; else as many as the cores and the heap allow. */
  int threads() {
    long perThread = (8 << 20) + rowGroups().mapToLong(RowGroup::memory).max().orElse(0);
    return options.threads.orElse(Workers.defaultCount(perThread));
  }

  private Stream<RowGroup> rowGroups() {
    return files.stream().flatMap(file -> file.parquet.rowGroups().stream());
  }

  private static long rowsOf(List<InputFile> files) {
    return files.stream().mapToLong(file -> file.parquet.rows()).sum();
  }

  private static String declare(List<Column> columns) {
    return columns.stream().map(Column::toString).collect(joining(",\n  ", "(\n  ", "\n)"));
  }
}
