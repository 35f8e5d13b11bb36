package io.mcx.cli;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.schema.Column;
import io.mcx.loader.Inspection;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "inspect",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Show what Parquet files hold, and the table that they would make. Needs no account.",
    footer = {
      "",
      "Examples:",
      "  mcx inspect train.parquet",
      "  mcx inspect data/ --rows 0 --check"
    })
final class InspectCommand implements Runnable {
  private static final int MAX_ROWS = 10_000;
  private final Mcx mcx;
  @Mixin private final InputOptions input = new InputOptions();

  @Option(
      names = "--rows",
      paramLabel = "N",
      order = 1,
      description = "How many rows to show (default: 5).")
  int rows = 5;

  @Option(
      names = "--check",
      order = 2,
      description = "Read every value, and list those that MaxCompute would refuse.")
  boolean check;

  @Option(
      names = "--table",
      paramLabel = "T",
      order = 3,
      description = "The table's name in the DDL.")
  String table = "my_table";

  InspectCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    if (rows < 0 || rows > MAX_ROWS) {
      throw McxException.usage("--rows must be from 0 to " + MAX_ROWS + ".");
    }
    Inspection inspection =
        new Inspection(
            input.builder(table).build(),
            mcx.zone == null ? MaxCompute.DEFAULT_ZONE : MaxCompute.parseZone(mcx.zone));
    PlanPrinter printer = new PlanPrinter(mcx.console, inspection.plan());
    printer.printInput();
    printRows(inspection);
    printer.printDdl();
    if (check) {
      check(inspection);
    } else if (!inspection.plan().refusals().isEmpty()) {
      throw McxException.refused(String.join("\n", inspection.plan().refusals()));
    }
  }

  private void printRows(Inspection inspection) {
    List<List<String>> first = inspection.firstRows(rows);
    mcx.console.report("firstRows", first);
    if (!first.isEmpty()) {
      mcx.console.result("");
      TextTable shown = new TextTable(mcx.console, Column.names(inspection.plan().tableColumns()));
      first.forEach(shown::add);
      shown.finish();
    }
  }

  private void check(Inspection inspection) {
    mcx.console.flush();
    Inspection.Problems problems;
    try (ProgressDisplay progress = new ProgressDisplay(mcx.console)) {
      problems = inspection.check(progress);
    }
    mcx.console.report("problemCount", problems.count());
    mcx.console.report("problems", problems.first());
    if (problems.count() > 0) {
      throw McxException.refused(
          "The check found "
              + Figures.count(problems.count(), "problem")
              + (problems.count() > problems.first().size() ? ". The first are" : "")
              + ":\n"
              + String.join("\n", problems.first()));
    }
    mcx.console.result("\nEvery value fits.");
  }
}
