package io.mcx.export;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.Settings;
import io.mcx.client.Workers;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.TableName;
import io.mcx.client.script.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** One export: plans its files, writes them side by side, and accounts for each. */
final class ExportRun {
  private static final long BYTES_PER_THREAD = 24 << 20;
  private static final int MAX_NAMED_FAILURES = 10;

  private final Settings settings;
  private final ExportOptions options;
  private final AuditLog audit;
  private final Progress progress;
  private final int threads;
  private final AtomicLong rowsStreamed = new AtomicLong();
  private final List<McxException> failures = Collections.synchronizedList(new ArrayList<>());

  ExportRun(Settings settings, ExportOptions options, AuditLog audit, Progress progress) {
    this.settings = settings;
    this.options = options;
    this.audit = audit;
    this.progress = progress;
    threads = options.threads.orElse(Workers.defaultCount(BYTES_PER_THREAD));
  }

  List<ExportedFile> run() {
    String whole = options.query.map(Statement::outline).orElse(String.join(",", options.tables));
    List<ExportedFile> files;
    try {
      Output output = new Output(options);
      MaxCompute project = MaxCompute.connect(settings);
      FileExport export = new FileExport(project, options, output, progress, rowsStreamed);
      try (State state = new State(options, output)) {
        state.open(project, options, progress);
        files =
            writeAll(
                options.query.isPresent()
                    ? planQuery(project, output)
                    : planTables(project, output, state),
                export);
      }
    } catch (RuntimeException e) {
      if (failures.isEmpty()) {
        audit.record(whole, options.output, outcome(McxException.of(e)), 0);
      }
      throw e;
    }
    if (!failures.isEmpty()) {
      throw summarize(files.size());
    }
    if (files.isEmpty()) {
      audit.record(whole, options.output, "unchanged", 0);
    }
    return files;
  }

  private List<FileJob> planQuery(MaxCompute project, Output output) {
    Statement query = options.query.orElseThrow();
    Source source =
        Source.ofResult(
            project.queries().select(query.sql(), TableSource.QUERY_FLAGS), options.columns);
    checkMasks(source.all());
    return List.of(
        new FileJob(
            query.outline(), "query", output.destination("query"), workers -> source, () -> {}));
  }

  private List<FileJob> planTables(MaxCompute project, Output output, State state) {
    List<TableName> names = options.tables.stream().map(project::tableName).collect(toList());
    ExportOptions.check(
        names.stream().map(TableName::table).distinct().count() == names.size(),
        "Two of the tables have one name, so one's file would replace the other's.");
    List<TableSource> tables = new ArrayList<>();
    names.forEach(
        name ->
            attempt(name.toString(), output.place, () -> new TableSource(project, options, name))
                .ifPresent(tables::add));
    if (!tables.isEmpty()) {
      checkMasks(
          tables.stream().flatMap(source -> source.table.allColumns().stream()).collect(toList()));
    }
    FilePlanner planner = new FilePlanner(project, options, output, state);
    List<FileJob> jobs = new ArrayList<>();
    try (Workers workers = new Workers(threads)) {
      tables.forEach(
          source ->
              attempt(
                      source.table.name().toString(),
                      output.place,
                      () -> planner.plan(source, workers))
                  .ifPresent(jobs::addAll));
    }
    return jobs;
  }

  private void checkMasks(List<Column> columns) {
    options.masks.keySet().forEach(name -> Source.find("--mask", columns, name));
  }

  private List<ExportedFile> writeAll(List<FileJob> jobs, FileExport export) {
    int sideBySide = Math.max(1, Math.min(threads, jobs.size()));
    Workers coordinators = new Workers(sideBySide);
    try {
      return coordinators
          .map(
              jobs,
              job ->
                  attempt(
                      job.label,
                      job.destination,
                      () -> {
                        ExportedFile file =
                            export.run(
                                job,
                                Math.max(Math.min(2, threads), threads / sideBySide),
                                sideBySide);
                        audit.published(file);
                        job.afterPublishing.run();
                        return file;
                      }))
          .stream()
          .flatMap(Optional::stream)
          .collect(toList());
    } finally {
      // After Ctrl-C, each has a staged file to remove.
      coordinators.closeAndWait();
    }
  }

  private <T> Optional<T> attempt(String source, String destination, Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (RuntimeException | OutOfMemoryError e) {
      McxException failure = McxException.of(e);
      failures.add(
          options.query.isPresent() || failure.getMessage().contains(source)
              ? failure
              : failure.at(source));
      audit.record(source, destination, outcome(failure), rowsStreamed.get());
      Workers.checkInterrupted();
      return Optional.empty();
    }
  }

  private static String outcome(McxException failure) {
    return failure.kind() == McxException.Kind.FAILED ? "failed" : "refused";
  }

  private McxException summarize(int published) {
    McxException first = failures.get(0);
    String more =
        failures.size() > MAX_NAMED_FAILURES
            ? "\n" + (failures.size() - MAX_NAMED_FAILURES) + " more failures are in the audit log."
            : "";
    return new McxException(
        first.kind(),
        failures.stream()
                .limit(MAX_NAMED_FAILURES)
                .map(McxException::getMessage)
                .collect(joining("\n"))
            + more
            + (published == 0 ? "" : "\nOther files that were published: " + published + "."),
        first);
  }
}
