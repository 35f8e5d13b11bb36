package io.mcx.cli;

import static java.util.stream.Collectors.toList;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import io.mcx.client.McxException;
import io.mcx.export.ExportOptions;
import io.mcx.export.ExportReport;
import io.mcx.export.ExportedFile;
import io.mcx.export.Exporter;
import io.mcx.export.format.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Write tables or a query to TSV, CSV, JSON Lines or xlsx. A file appears only when it is complete.",
    footer = {
      "",
      "Examples:",
      "  mcx export orders --output orders.xlsx --partition ds=20220601",
      "  mcx export --query \"SELECT * FROM orders WHERE amount > 100\" --output -",
      "  mcx export orders users --output out/ --incremental state.json",
      "  mcx export users -o u.csv.gpg --mask phone=phone --encrypt-to partner.asc"
    })
final class ExportCommand implements Runnable {
  private final Mcx mcx;
  @Mixin private final TransferOptions transfer = new TransferOptions();

  @Parameters(
      paramLabel = "TABLE",
      arity = "0..*",
      description = "The tables. Several go into a folder.")
  List<String> tables = new ArrayList<>();

  @Option(
      names = "--query",
      paramLabel = "SQL",
      order = 1,
      description = "A SELECT, in place of tables.")
  @Nullable
  String query;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PLACE",
      required = true,
      order = 2,
      description = "FILE, DIR/, oss://bucket/key, or - for standard output.")
  String output = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 3,
      description = "tsv, csv, jsonl or xlsx. By default, the output's extension, or tsv.")
  @Nullable
  Format format;

  @Option(
      names = "--columns",
      paramLabel = "a,b",
      split = ",",
      hideParamSyntax = true,
      order = 4,
      description = "These columns, in this order.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--partition",
      paramLabel = "k=v,...",
      order = 5,
      description = "Only the partitions with these values.")
  @Nullable
  String partition;

  @Option(
      names = "--after",
      paramLabel = "k=v",
      order = 6,
      description = "Only the partitions after this one.")
  @Nullable
  String after;

  @Option(
      names = "--where",
      paramLabel = "SQL",
      order = 7,
      description = "Only the rows that meet this condition.")
  @Nullable
  String where;

  @Option(names = "--limit", paramLabel = "N", order = 8, description = "Only the first N rows.")
  @Nullable
  Long limit;

  @Option(
      names = "--incremental",
      paramLabel = "STATE",
      order = 9,
      description = "Only what is new or changed since the run that wrote this file.")
  @Nullable
  Path state;

  @Option(
      names = "--mask",
      paramLabel = "column=RULE",
      split = ",",
      hideParamSyntax = true,
      order = 10,
      description = "Hide a column by email, phone, last4 or redact.")
  List<String> masks = new ArrayList<>();

  @Option(
      names = "--encrypt",
      order = 11,
      description = "OpenPGP, with the passphrase in MCX_PASSPHRASE.")
  boolean encrypt;

  @Option(
      names = "--encrypt-to",
      paramLabel = "KEYFILE",
      order = 12,
      description = "OpenPGP, to the public key in this file.")
  @Nullable
  Path keyFile;

  @Option(
      names = "--exact",
      order = 13,
      description = "CSV without a byte-order mark, and without ' before formulas.")
  boolean exact;

  @Option(
      names = "--audit",
      paramLabel = "FILE",
      order = 14,
      description = "The audit log (default: MCX_HOME/audit.jsonl).")
  @Nullable
  Path audit;

  @Option(
      names = "--oss-endpoint",
      paramLabel = "URL",
      order = 15,
      description = "The bucket's endpoint (MCX_OSS_ENDPOINT).")
  @Nullable
  String ossEndpoint;

  ExportCommand(Mcx mcx) {
    this.mcx = mcx;
  }

  @Override
  public void run() {
    ExportOptions options = options();
    Connection.use(
        mcx,
        settings -> {
          ExportReport report;
          try (ProgressDisplay progress = new ProgressDisplay(mcx.console)) {
            report = new Exporter(settings).export(options, progress);
          }
          show(report);
        });
  }

  private ExportOptions options() {
    if (query != null && !tables.isEmpty()) {
      throw McxException.usage("Give tables or --query, not both.");
    }
    if (output.equals("-") && mcx.json) {
      throw McxException.usage("--json and --output - would share standard output. Leave one out.");
    }
    ExportOptions.Builder builder =
        query == null ? ExportOptions.tables(tables, output) : ExportOptions.query(query, output);
    builder
        .columns(columns)
        .exact(exact)
        .compress(transfer.compression(mcx))
        .audit(audit == null ? mcx.home().resolve("audit.jsonl") : audit);
    if (output.equals("-")) {
      builder.stream(mcx.console.out);
    }
    if (encrypt) {
      builder.encrypt(mcx.environment.getOrDefault("MCX_PASSPHRASE", ""));
    }
    for (String mask : masks) {
      String[] halves = mask.split("=", 2);
      if (halves.length < 2) {
        throw McxException.usage("--mask takes column=RULE, not '" + mask + "'.");
      }
      builder.mask(halves[0], halves[1]);
    }
    Optional.ofNullable(format).ifPresent(builder::format);
    Optional.ofNullable(partition).ifPresent(builder::partition);
    Optional.ofNullable(after).ifPresent(builder::after);
    Optional.ofNullable(where).ifPresent(builder::where);
    Optional.ofNullable(limit).ifPresent(builder::limit);
    Optional.ofNullable(state).ifPresent(builder::incremental);
    Optional.ofNullable(keyFile).ifPresent(builder::encryptTo);
    Optional.ofNullable(transfer.threads).ifPresent(builder::threads);
    Optional.ofNullable(
            ossEndpoint != null
                ? ossEndpoint
                : Strings.emptyToNull(mcx.environment.get("MCX_OSS_ENDPOINT")))
        .ifPresent(builder::ossEndpoint);
    return builder.build();
  }

  private void show(ExportReport report) {
    Console console = mcx.console;
    List<ExportedFile> files = report.files();
    Consumer<String> say = output.equals("-") ? console::notice : console::summary;
    if (files.isEmpty()) {
      say.accept("Nothing new to export.");
    } else if (!output.equals("-")) {
      say.accept(
          "Exported "
              + Figures.count(report.rows(), "row")
              + " to "
              + (files.size() == 1
                  ? files.get(0).destination()
                  : Figures.count(files.size(), "file") + " in " + output)
              + ": "
              + Figures.bytes(report.bytes())
              + " in "
              + Figures.time(report.time())
              + ".");
    }
    if (report.guardedCells() > 0) {
      say.accept(
          Figures.count(report.guardedCells(), "cell")
              + " got a leading ' so that no spreadsheet runs a formula. --exact leaves it out.");
    }
    console.report("rows", report.rows());
    console.report("bytes", report.bytes());
    console.report("guardedCells", report.guardedCells());
    console.report("seconds", report.time().toMillis() / 1e3);
    console.report(
        "files",
        files.stream()
            .map(
                file ->
                    ImmutableMap.of(
                        "source",
                        file.source(),
                        "destination",
                        file.destination(),
                        "rows",
                        file.rows(),
                        "bytes",
                        file.bytes(),
                        "sha256",
                        file.sha256()))
            .collect(toList()));
  }
}
