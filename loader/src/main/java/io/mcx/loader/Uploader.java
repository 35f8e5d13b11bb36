package io.mcx.loader;

import static java.util.Objects.requireNonNull;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.ServiceException;
import io.mcx.client.Settings;
import io.mcx.client.Workers;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableName;
import io.mcx.client.tunnel.UploadSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Loads Parquet into a table. Every failure is an {@link McxException}. */
public final class Uploader {
  private final MaxCompute project;

  /** Connects, and fails within seconds if the settings are wrong. */
  public Uploader(Settings settings) {
    project = MaxCompute.connect(settings);
  }

  /** Compares the input with the table, and changes nothing. See {@link UploadPlan#refusals}. */
  public UploadPlan dryRun(UploadOptions options) {
    UploadPlan plan = plan(options);
    if (options.mode == UploadOptions.Mode.CREATE && plan.refusals().isEmpty()) {
      new Target(project, plan).checkEmpty(plan.partitionRows().keySet());
    }
    return plan;
  }

  /** Sends every block, then commits each partition. After a failure, the same call finishes it. */
  public UploadReport upload(UploadOptions options, Progress progress) {
    return upload(options, progress, report -> {});
  }

  /**
   * As {@link #upload(UploadOptions, Progress)}. A process that dies before {@code announce} has
   * returned counts as interrupted, so running it again adds no rows.
   */
  public UploadReport upload(
      UploadOptions options, Progress progress, Consumer<UploadReport> announce) {
    long start = System.nanoTime();
    try (Journal journal =
        new Journal(project, options, project.tableName(options.table), progress)) {
      UploadPlan plan = plan(options);
      plan.notices().forEach(progress::notice);
      if (!plan.refusals().isEmpty()) {
        throw McxException.refused(String.join("\n", plan.refusals()) + "\nNothing was committed.");
      }
      Target target = new Target(project, plan);
      Map<Partition, Long> pending = plan.partitionRows();
      pending
          .keySet()
          .removeAll(new Recovery(project, plan, journal, target).finishedPartitions(progress));
      BlockSender sender = new BlockSender(project, plan, progress);
      load(plan, new ArrayList<>(pending.keySet()), target, sender, journal);
      long earlierRows = plan.rows() - pending.values().stream().mapToLong(rows -> rows).sum();
      UploadReport report =
          new UploadReport(
              plan, earlierRows, sender.bytes(), Duration.ofNanos(System.nanoTime() - start));
      announce.accept(report);
      journal.clear();
      return report;
    }
  }

  private UploadPlan plan(UploadOptions options) {
    TableName table = project.tableName(options.table);
    return new UploadPlan(
        options,
        table,
        project.catalog().find(table).map(found -> Target.checkKind(project, found)).orElse(null));
  }

  private static void load(
      UploadPlan plan,
      List<Partition> pending,
      Target target,
      BlockSender sender,
      Journal journal) {
    int total = plan.partitionRows().size();
    int committed = total - pending.size();
    boolean inDoubt = false;
    try {
      if (plan.options().mode == UploadOptions.Mode.CREATE) {
        target.checkEmpty(pending);
      }
      String table = target.prepare(pending);
      Map<Partition, UploadSession> sessions = sender.send(pending);
      for (Partition partition : pending) {
        Workers.checkInterrupted();
        UploadSession session = requireNonNull(sessions.get(partition));
        journal.committing(table, partition, session.id());
        inDoubt = true;
        try {
          session.commit();
        } catch (ServiceException definite) {
          inDoubt = false;
          journal.discarded(table, partition);
          throw definite;
        }
        inDoubt = false;
        committed++;
        journal.committed(table, partition);
      }
    } catch (McxException e) {
      if (committed == 0 && !inDoubt) {
        journal.clear();
        throw e.adding("Nothing was committed." + target.leftovers());
      }
      throw new McxException(
          inDoubt ? McxException.Kind.UNKNOWN : McxException.Kind.FAILED,
          e.getMessage()
              + " "
              + committed
              + " of "
              + total
              + " commits are known to be done. Run the same command again: it "
              + (inDoubt ? "asks the service about the last one, and " : "")
              + "finishes the load without doubling a row.",
          e);
    }
  }
}
