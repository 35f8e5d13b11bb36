package io.mcx.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Workers;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.SqlText;
import io.mcx.client.schema.TableDescription;
import io.mcx.client.schema.TableName;
import io.mcx.client.tunnel.DownloadSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** A table, narrowed by the options. */
final class TableSource {
  /** Without them, a project may refuse a query that an export needs. */
  static final Map<String, String> QUERY_FLAGS =
      Map.of("odps.sql.allow.fullscan", "true", "odps.sql.validate.orderby.limit", "false");

  final TableDescription table;
  private final MaxCompute project;
  private final ExportOptions options;

  TableSource(MaxCompute project, ExportOptions options, TableName name) {
    this.project = project;
    this.options = options;
    table = project.catalog().describe(name);
    options.columns.forEach(column -> Source.find("--columns", table.allColumns(), column));
    List<String> keys = Column.names(table.partitionKeys());
    for (Partition spec : List.of(options.partition, options.after)) {
      ExportOptions.check(
          keys.containsAll(spec.keys()),
          "The partition keys of " + name + " are " + keys + ", not " + spec.keys() + ".");
    }
    ExportOptions.check(
        options.state.isEmpty() || !(table.isView() || table.isExternal()),
        name
            + " is a view or an external table, which does not say when its rows change. Leave out --incremental.");
  }

  /** The chosen partitions in order, or {@link Partition#NONE} for a table that has none. */
  List<Partition> partitions() {
    if (table.partitionKeys().isEmpty()) {
      return List.of(Partition.NONE);
    }
    List<Partition> chosen = new ArrayList<>(project.catalog().partitions(table.name()));
    chosen.removeIf(
        partition ->
            !options.partition.keys().stream()
                .allMatch(
                    key -> Objects.equals(partition.value(key), options.partition.value(key))));
    if (chosen.isEmpty() && !options.partition.isNone() && options.state.isEmpty()) {
      throw McxException.refused(
          table.name()
              + " has no partition "
              + options.partition
              + ". `mcx sql \"show partitions "
              + table.name().table()
              + "\"` lists them.");
    }
    chosen.removeIf(partition -> !options.after.isNone() && compare(partition, options.after) <= 0);
    chosen.sort(TableSource::compare);
    return chosen;
  }

  /** By the keys that the second has. Numbers come first and by value, so that 9 is before 10. */
  private static int compare(Partition one, Partition other) {
    for (String key : one.keys()) {
      int order =
          other.value(key) == null
              ? 0
              : compare(requireNonNull(one.value(key)), requireNonNull(other.value(key)));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static int compare(String one, String other) {
    Long first = Longs.tryParse(one);
    Long second = Longs.tryParse(other);
    return first != null && second != null
        ? first.compareTo(second)
        : first != null ? -1 : second != null ? 1 : one.compareTo(other);
  }

  Source open(List<Partition> partitions, Workers workers) {
    if (options.where.isPresent() || table.isView() || table.isExternal()) {
      return Source.ofResult(project.queries().select(sql(partitions), QUERY_FLAGS), List.of());
    }
    List<Column> wanted = new ArrayList<>(table.columns());
    wanted.removeIf(
        column ->
            !options.columns.isEmpty()
                && !options.columns.contains(column.name().toLowerCase(Locale.ROOT)));
    List<Column> downloaded = wanted.isEmpty() ? table.columns().subList(0, 1) : wanted;
    List<Source.Piece> pieces = new ArrayList<>();
    long rows = 0;
    // With a limit, later partitions may need no session, of which a table gets few.
    for (List<Partition> group :
        Lists.partition(partitions, options.limit.isPresent() ? 1 : Integer.MAX_VALUE)) {
      if (options.limit.isEmpty() || rows < options.limit.getAsLong()) {
        pieces.addAll(workers.map(group, partition -> piece(partition, downloaded)));
        rows += Iterables.getLast(pieces).session.rows();
      }
    }
    return new Source(downloaded, table.partitionKeys(), pieces, options.columns);
  }

  private Source.Piece piece(Partition partition, List<Column> downloaded) {
    DownloadSession session = DownloadSession.of(project, table.name(), partition);
    if (!session.columns().containsAll(downloaded)) {
      throw McxException.failed(
          "The columns of " + table.name() + " changed during the export. Run it again.");
    }
    return new Source.Piece(session, partition);
  }

  private String sql(List<Partition> partitions) {
    StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    if (!table.partitionKeys().isEmpty()) {
      conditions.add(partitions.isEmpty() ? "FALSE" : anyOf(partitions));
    }
    options.where.ifPresent(where -> conditions.add("(" + where.sql() + "\n)"));
    return "SELECT "
        + (options.columns.isEmpty() ? Column.names(table.allColumns()) : options.columns)
            .stream().map(SqlText::name).collect(joining(", "))
        + " FROM "
        + table.name().sql()
        + conditions
        + (options.limit.isPresent() ? " LIMIT " + options.limit.getAsLong() : "");
  }

  /** Nested in halves, since a chain of thousands would be too deep for a parser. */
  private static String anyOf(List<Partition> partitions) {
    int half = partitions.size() / 2;
    return "("
        + (half == 0
            ? partitions.get(0).sql(" AND ")
            : anyOf(partitions.subList(0, half))
                + " OR "
                + anyOf(partitions.subList(half, partitions.size())))
        + ")";
  }
}
