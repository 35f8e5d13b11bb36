package io.mcx.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.mcx.loader.UploadPlan;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows a plan, for {@code inspect} and {@code upload --dry-run}. */
final class PlanPrinter {
  private static final int MAX_LISTED = 20;
  private final Console console;
  private final UploadPlan plan;

  PlanPrinter(Console console, UploadPlan plan) {
    this.console = console;
    this.plan = plan;
  }

  void printInput() {
    console.result(
        Figures.count(plan.rows(), "row")
            + " in "
            + Figures.count(plan.fileCount(), "file")
            + " and "
            + Figures.count(plan.rowGroupCount(), "row group")
            + ", "
            + Figures.bytes(plan.bytes())
            + ", codecs: "
            + String.join(", ", plan.codecs()));
    console.report("rows", plan.rows());
    console.report("files", plan.fileCount());
    console.report("rowGroups", plan.rowGroupCount());
    console.report("bytes", plan.bytes());
    console.report("codecs", plan.codecs());
    TextTable table = new TextTable(console, List.of("column", "Parquet", "MaxCompute", "note"));
    plan.columns()
        .forEach(
            column ->
                table.add(
                    List.of(
                        column.name(),
                        column.parquetType(),
                        column.type().toString(),
                        ((column.name().equals(column.sourceName())
                                    ? ""
                                    : "was " + column.sourceName())
                                + (plan.tableExists() && column.isNew() ? " (new)" : ""))
                            .strip())));
    table.finish();
    console.report(
        "columns",
        plan.columns().stream()
            .map(
                column ->
                    ImmutableMap.of(
                        "name",
                        column.name(),
                        "sourceName",
                        column.sourceName(),
                        "parquetType",
                        column.parquetType(),
                        "type",
                        column.type().toString(),
                        "new",
                        column.isNew()))
            .collect(toList()));
    Map<String, Long> partitions = partitionRows(plan);
    console.report("partitions", partitions);
    list(
        "Partitions",
        partitions.entrySet().stream()
            .map(entry -> entry.getKey() + ": " + Figures.count(entry.getValue(), "row"))
            .collect(toList()));
    List<String> skipped = Lists.transform(plan.skipped(), Path::toString);
    console.report("skipped", List.copyOf(skipped));
    list("Skipped", skipped);
    console.report("notices", plan.notices());
    list("Notes", plan.notices());
  }

  static Map<String, Long> partitionRows(UploadPlan plan) {
    Map<String, Long> rows = new LinkedHashMap<>();
    plan.partitionRows().forEach((partition, count) -> rows.put(partition.toString(), count));
    rows.remove("");
    return rows;
  }

  private void list(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      console.result("\n" + title + " (" + lines.size() + "):");
    }
    lines.stream()
        .limit(MAX_LISTED)
        .forEach(line -> console.result("  " + Console.printable(line)));
    if (lines.size() > MAX_LISTED) {
      console.result("  ... --json lists them all.");
    }
  }

  void printDdl() {
    if (plan.refusals().isEmpty()) {
      plan.ddl()
          .ifPresent(
              ddl -> {
                String script =
                    plan.ddlFlags().entrySet().stream()
                            .map(flag -> "set " + flag + ";\n")
                            .collect(joining())
                        + ddl
                        + ";";
                console.result("\n" + script);
                console.report("ddl", script);
              });
    }
  }
}
