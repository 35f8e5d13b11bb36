package io.mcx.loader;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableDescription;
import io.mcx.client.tunnel.UploadSession;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds out what an interrupted run of the same command has already committed. */
final class Recovery {
  private final MaxCompute project;
  private final UploadPlan plan;
  private final Journal journal;
  private final Target target;
  private final String incarnation;

  Recovery(MaxCompute project, UploadPlan plan, Journal journal, Target target) {
    this.project = project;
    this.plan = plan;
    this.journal = journal;
    this.target = target;
    this.incarnation = plan.existing().map(TableDescription::incarnation).orElse("");
  }

  /** The partitions that must not be loaded again. */
  Set<Partition> finishedPartitions(Progress progress) {
    journal.load(plan, project.zone());
    Set<String> committed = journal.committed(incarnation);
    Optional<Map.Entry<String, String>> doubtful = journal.doubtful(incarnation);
    boolean touchedTable = !committed.isEmpty() || doubtful.isPresent();
    // Overwriting again gives the same rows, whatever the earlier run did.
    if (!touchedTable || plan.options().mode == UploadOptions.Mode.OVERWRITE) {
      if (journal.inputChanged()) {
        progress.notice(
            "The input has changed since an interrupted run of this command. All of it is loaded as it is now.");
      }
      journal.restart();
      return Set.of();
    } else if (journal.inputChanged()) {
      throw McxException.refused(
          "The input or the options have changed since an interrupted run of this command, which had begun to commit ("
              + committed.size()
              + " partitions are known to be done). Nothing more was committed. Replace those rows"
              + " with --mode overwrite, or remove them and delete "
              + journal.path()
              + ".");
    }
    Set<Partition> finished = new HashSet<>();
    plan.partitionRows()
        .forEach(
            (partition, rows) -> {
              boolean done =
                  doubtful.isPresent() && doubtful.get().getKey().equals(partition.toString())
                      ? settle(partition, doubtful.get().getValue())
                      : committed.contains(partition.toString());
              // Someone may have emptied or dropped it since.
              if (done && (rows == 0 || target.hasRows(partition))) {
                finished.add(partition);
              }
            });
    progress.notice(
        "Finishing an interrupted load: "
            + finished.size()
            + " of "
            + plan.partitionRows().size()
            + " commits were already made.");
    return finished;
  }

  private boolean settle(Partition partition, String sessionId) {
    UploadSession session = UploadSession.existing(project, plan.table(), partition, sessionId);
    UploadSession.Outcome outcome = session.outcome();
    if (outcome == UploadSession.Outcome.OPEN) {
      // Its blocks were complete. Committing it settles a race with the earlier run's request.
      session.commit();
    } else if (outcome == UploadSession.Outcome.UNKNOWN && target.hasRows(partition)) {
      throw new McxException(
          McxException.Kind.UNKNOWN,
          "An earlier run was committing "
              + target.describe(partition)
              + ", and the service no longer says what became of session "
              + sessionId
              + ". Count its rows to find out. Then use --mode overwrite, or load the rest and delete "
              + journal.path()
              + ".",
          null);
    } else if (outcome != UploadSession.Outcome.COMMITTED) {
      journal.discarded(incarnation, partition);
      return false;
    }
    journal.committed(incarnation, partition);
    return true;
  }
}
