package io.mcx.loader;

import static java.util.Objects.requireNonNull;

import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Progress;
import io.mcx.client.Retry;
import io.mcx.client.ServiceException;
import io.mcx.client.Workers;
import io.mcx.client.record.RecordEncoder;
import io.mcx.client.schema.Partition;
import io.mcx.client.tunnel.BlockStream;
import io.mcx.client.tunnel.UploadSession;
import io.mcx.loader.convert.ValueRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Sends every block of every partition. It commits nothing. */
final class BlockSender {
  private final MaxCompute project;
  private final UploadPlan plan;
  private final Progress progress;
  private final Map<Partition, UploadSession> sessions = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();

  BlockSender(MaxCompute project, UploadPlan plan, Progress progress) {
    this.project = project;
    this.plan = plan;
    this.progress = progress;
  }

  /** Returns each partition's session, once the service holds all of its blocks. */
  Map<Partition, UploadSession> send(List<Partition> partitions) {
    int threads = plan.threads();
    List<Block> blocks = Block.plan(plan, partitions, threads);
    progress.expect(blocks.stream().mapToLong(Block::rows).sum());
    try (Workers workers = new Workers(threads)) {
      List<Long> rows = workers.map(blocks, block -> Retry.call(() -> send(block)));
      Map<Partition, Long> sent = new HashMap<>();
      Map<Partition, Integer> counts = new HashMap<>();
      for (int i = 0; i < blocks.size(); i++) {
        sent.merge(blocks.get(i).partition, rows.get(i), Long::sum);
        counts.merge(blocks.get(i).partition, 1, Integer::sum);
      }
      if (!plan.partitionRows().entrySet().containsAll(sent.entrySet())) {
        throw McxException.failed(
            "The rows that were sent, " + sent + ", are not the row groups' counts.");
      }
      workers.map(
          partitions,
          partition -> {
            session(partition).verifyBlocks(requireNonNull(counts.get(partition)));
            return partition;
          });
    }
    return sessions;
  }

  /** The bytes of the records, before compression. */
  long bytes() {
    return bytes.get();
  }

  /** A block is never held in memory: to send it again, it is read and encoded again. */
  private long send(Block block) {
    UploadSession session = session(block.partition);
    RecordEncoder out = new RecordEncoder();
    long[] sent = new long[2];
    try (BlockStream stream = session.openBlock(block.id, plan.options().compression)) {
      Runnable flush =
          () -> {
            progress.advance(out.rows() - sent[0], out.size());
            sent[0] = out.rows();
            sent[1] += out.size();
            stream.send(out);
          };
      new SliceEncoder(
              plan,
              new ValueRules(project.zone(), session.maxFieldBytes()),
              problem -> {
                throw McxException.refused(problem);
              })
          .encode(block.slices, out, flush);
      out.endStream();
      flush.run();
      stream.finish();
    } catch (ServiceException e) {
      progress.advance(-sent[0], -sent[1]);
      throw e;
    }
    bytes.addAndGet(sent[1]);
    return out.rows();
  }

  private UploadSession session(Partition partition) {
    return sessions.computeIfAbsent(partition, this::open);
  }

  private UploadSession open(Partition partition) {
    boolean overwrite = plan.options().mode == UploadOptions.Mode.OVERWRITE;
    UploadSession session = UploadSession.create(project, plan.table(), partition, overwrite);
    if (!session.columns().toString().equalsIgnoreCase(plan.tableColumns().toString())) {
      throw McxException.failed(
          "The columns of " + plan.table() + " changed during the upload. Run it again.");
    }
    return session;
  }
}
