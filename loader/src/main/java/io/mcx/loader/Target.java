package io.mcx.loader;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataState;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableDescription;
import io.mcx.client.tunnel.DownloadSession;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The table of an upload: checks it, and makes what it lacks. */
final class Target {
  private static final int PARTITIONS_PER_STATEMENT = 500;

  private final MaxCompute project;
  private final UploadPlan plan;
  private final Set<Partition> existing = new HashSet<>();
  private final List<String> made = new ArrayList<>();

  Target(MaxCompute project, UploadPlan plan) {
    this.project = project;
    this.plan = plan;
    plan.existing()
        .ifPresent(
            table -> {
              if (table.partitionKeys().isEmpty()) {
                existing.add(Partition.NONE);
              } else {
                existing.addAll(project.catalog().partitions(plan.table()));
              }
            });
  }

  /** Refuses a table that Tunnel cannot write to. */
  static TableDescription checkKind(MaxCompute project, TableDescription table) {
    String kind =
        table.isView()
            ? "a view"
            : table.isExternal()
                ? "an external table"
                : project.catalog().isClustered(table.name()) ? "a clustered table" : null;
    if (kind != null) {
      throw McxException.refused(
          table.name()
              + " is "
              + kind
              + ", which Tunnel cannot write to. Load a plain table, then INSERT OVERWRITE from it.");
    }
    return table;
  }

  void checkEmpty(Collection<Partition> partitions) {
    for (Partition partition : partitions) {
      if (hasRows(partition)) {
        throw McxException.refused(
            describe(partition)
                + " already has rows. Add to them with --mode append, or replace them with --mode overwrite.");
      }
    }
  }

  boolean hasRows(Partition partition) {
    // The size spares a download session, of which a table gets only 200 in five minutes.
    return existing.contains(partition)
        && !project
            .catalog()
            .state(plan.table(), partition)
            .map(DataState::isKnownEmpty)
            .orElse(true)
        && DownloadSession.of(project, plan.table(), partition).rows() > 0;
  }

  /** Makes the table, columns and partitions that are missing. Returns the table's incarnation. */
  String prepare(List<Partition> partitions) {
    plan.ddl()
        .ifPresent(
            ddl -> {
              if (plan.tableExists()) {
                addColumns(ddl);
              } else {
                project.queries().executeRepeatable(ddl, plan.ddlFlags());
                made.add(
                    "the empty table " + plan.table() + " (drop it before you try other types)");
              }
            });
    List<Partition> missing = new ArrayList<>(partitions);
    missing.removeIf(partition -> partition.isNone() || existing.contains(partition));
    for (int from = 0; from < missing.size(); from += PARTITIONS_PER_STATEMENT) {
      StringBuilder sql =
          new StringBuilder("ALTER TABLE " + plan.table().sql() + " ADD IF NOT EXISTS");
      for (Partition partition :
          missing.subList(from, Math.min(missing.size(), from + PARTITIONS_PER_STATEMENT))) {
        sql.append(" PARTITION (").append(partition.sql(",")).append(')');
      }
      project.queries().executeRepeatable(sql.toString(), plan.ddlFlags());
    }
    if (!missing.isEmpty()) {
      made.add(
          "the empty partition "
              + missing.get(0)
              + (missing.size() > 1 ? " and " + (missing.size() - 1) + " more" : ""));
    }
    return plan.existing().orElseGet(() -> project.catalog().describe(plan.table())).incarnation();
  }

  private void addColumns(String ddl) {
    // Run again, the command adds only what is still missing, so a lost reply is no unknown commit.
    project.queries().executeRepeatable(ddl, plan.ddlFlags());
    made.add("the columns " + Column.names(plan.addedColumns()));
  }

  /** A sentence about what remains if no row is committed. */
  String leftovers() {
    return made.isEmpty() ? "" : " Made on the way: " + String.join("; ", made) + ".";
  }

  String describe(Partition partition) {
    return plan.table() + (partition.isNone() ? "" : " partition " + partition);
  }
}
