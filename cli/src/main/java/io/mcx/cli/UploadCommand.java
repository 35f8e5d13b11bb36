package io.mcx.cli;

import io.mcx.client.McxException;
import io.mcx.loader.UploadOptions;
import io.mcx.loader.UploadPlan;
import io.mcx.loader.UploadReport;
import io.mcx.loader.Uploader;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "upload",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Load Parquet into a table, exactly. After an interruption, run the same command again.",
    footer = {
      "",
      "Examples:",
      "  mcx upload train.parquet --table train",
      "  mcx upload day/ --table orders --partition ds=20220601 --mode overwrite",
      "  mcx upload lake/orders/ --table orders --add-columns --dry-run"
    })
final class UploadCommand implements Runnable {
  private final Mcx mcx;
  @Mixin private final InputOptions input = new InputOptions();
  @Mixin private final TransferOptions transfer = new TransferOptions();

  @Option(
      names = "--table",
      paramLabel = "T",
      required = true,
      order = 1,
      description = "The table, which is made if it is missing.")
  String table = "";

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      order = 2,
      description =
          "create (the default) refuses a target that has rows; append adds to them; overwrite replaces the input's partitions.")
  UploadOptions.Mode mode = UploadOptions.Mode.CREATE;

  @Option(
      names = "--dry-run",
      order = 3,
      description = "Compare the files with the table, and change nothing.")
  boolean dryRun;

  @Option(names = "--add-columns", order = 4, description = "Add the columns that the table lacks.")
  boolean addColumns;

  UploadCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    UploadOptions.Builder builder =
        input
            .builder(table)
            .mode(mode)
            .addColumns(addColumns)
            .compress(transfer.compression(mcx))
            .home(mcx.home());
    Optional.ofNullable(transfer.threads).ifPresent(builder::threads);
    Connection.use(
        mcx,
        settings -> {
          if (dryRun) {
            show(new Uploader(settings).dryRun(builder.build()));
            return;
          }
          try (ProgressDisplay progress = new ProgressDisplay(mcx.console)) {
            new Uploader(settings)
                .upload(
                    builder.build(),
                    progress,
                    report -> {
                      progress.close();
                      announce(report);
                    });
          }
        });
  }

  private void show(UploadPlan plan) {
    PlanPrinter printer = new PlanPrinter(mcx.console, plan);
    printer.printInput();
    printer.printDdl();
    mcx.console.report("table", plan.table().toString());
    mcx.console.report("tableExists", plan.tableExists());
    if (!plan.refusals().isEmpty()) {
      throw McxException.refused(String.join("\n", plan.refusals()));
    }
    mcx.console.result(
        "\nThe upload would "
            + (mode == UploadOptions.Mode.OVERWRITE
                ? "replace these rows in the "
                : "add these rows to the ")
            + (plan.tableExists() ? "table " : "new table ")
            + plan.table()
            + ". Nothing was changed.");
  }

  private void announce(UploadReport report) {
    Console console = mcx.console;
    Map<String, Long> partitions = PlanPrinter.partitionRows(report.plan());
    console.summary(
        "Uploaded "
            + Figures.count(report.rows(), "row")
            + " to "
            + report.plan().table()
            + (partitions.isEmpty() ? "" : " in " + Figures.count(partitions.size(), "partition"))
            + ": "
            + Figures.bytes(report.bytes())
            + " in "
            + Figures.time(report.time())
            + "."
            + (report.rowsCommittedEarlier() == 0
                ? ""
                : " An earlier run had committed "
                    + Figures.grouped(report.rowsCommittedEarlier())
                    + " of them."));
    console.report("table", report.plan().table().toString());
    console.report("rows", report.rows());
    console.report("rowsCommittedEarlier", report.rowsCommittedEarlier());
    console.report("partitions", partitions);
    console.report("bytes", report.bytes());
    console.report("seconds", report.time().toMillis() / 1e3);
    console.report("notices", report.plan().notices());
    console.flush();
  }
}
