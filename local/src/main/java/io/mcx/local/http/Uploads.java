package io.mcx.local.http;

import static java.util.stream.Collectors.toList;

import com.google.common.io.ByteStreams;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Values;
import io.mcx.local.store.Block;
import io.mcx.local.store.BlockWriter;
import io.mcx.local.store.Lease;
import io.mcx.local.store.Store;
import io.mcx.local.store.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** Tunnel's upload sessions. Open ones live in memory, so a restart cancels them. */
final class Uploads {
  private static final int MAX_BLOCK_ID = 19_999;
  private static final long MAX_BLOCK_BYTES = 100L << 30;

  final Expiring<Session> sessions = new Expiring<>();
  private final Store store;
  private final Faults faults;

  Uploads(Store store, Faults faults) {
    this.store = store;
    this.faults = faults;
  }

  void handle(Request request) throws IOException {
    if (!request.segment(2).equals("tables") || request.segments.size() != 4) {
      throw request.unmodelled();
    }
    Table table = store.table(request.segment(3));
    String id = request.parameter("uploadid");
    if (request.has("uploads") && request.is("POST")) {
      List<String> values = table.values(Table.parseSpec(request.parameter("partition")), true);
      Session session =
          new Session(
              table,
              table.part(values).values,
              Boolean.parseBoolean(request.parameter("overwrite")),
              store.lease());
      id = Expiring.newId();
      sessions.put(id, session, session.lease);
    } else if (request.is("PUT")) {
      receive(request, id);
      return;
    } else if (request.is("POST")) {
      commit(id);
    } else if (!request.is("GET") || faults.strikes(Fault.FORGOTTEN_SESSION)) {
      throw Refusal.missing("NoSuchUpload", "The upload session " + id);
    }
    describe(request, table.name, id);
  }

  private void describe(Request request, String tableName, String id) throws IOException {
    // In this order: a session is forgotten only after its table has the commit.
    Optional<Session> open = sessions.find(id);
    Table table = store.table(tableName);
    if (!Expiring.isYounger(id, Table.COMMIT_MEMORY)) {
      throw Refusal.missing("NoSuchUpload", "The upload session " + id);
    }
    request.replyJson(
        Map.of(
            "UploadID",
            id,
            "Status",
            table.hasCommitted(id) ? "closed" : open.isPresent() ? "normal" : "canceled",
            "MaxFieldSize",
            Values.MAX_FIELD_BYTES,
            "Schema",
            Map.of(
                "columns",
                open.map(session -> session.table).orElse(table).columns(),
                "partitionKeys",
                table.keys),
            "UploadedBlockList",
            open.stream()
                .flatMap(session -> session.blocks.keySet().stream())
                .map(block -> Map.of("BlockID", block))
                .collect(toList())));
  }

  private Session open(String id) {
    return sessions
        .find(id)
        .orElseThrow(
            () ->
                new Refusal(
                    409,
                    "StatusConflict",
                    "The upload session " + id + " is committed, expired or unknown."));
  }

  private void receive(Request request, String id) throws IOException {
    InputStream body = request.body(MAX_BLOCK_BYTES);
    try {
      int blockId = Integer.parseInt(request.parameter("blockid"));
      if (blockId < 0 || blockId > MAX_BLOCK_ID) {
        throw Refusal.invalid("A block id is from 0 to " + MAX_BLOCK_ID + ".");
      }
      failBlockIfAsked(id);
      Session session = open(id);
      try (BlockWriter writer = new BlockWriter(session.lease, session.table.columns())) {
        Block block = writer.receive(Encodings.decode(request.header("Content-Encoding"), body));
        ByteStreams.exhaust(body);
        synchronized (session) {
          open(id).blocks.put(blockId, block);
        }
      }
    } catch (Refusal | UncheckedIOException e) {
      // A client that is still sending would see a broken pipe, and not the reason.
      ByteStreams.exhaust(body);
      throw e;
    }
    request.replyEmpty(200);
  }

  private void failBlockIfAsked(String id) {
    if (faults.strikes(Fault.FAILED_BLOCK)) {
      throw new Refusal(500, "InternalServerError", "An injected fault.");
    } else if (faults.strikes(Fault.THROTTLED_BLOCK)) {
      throw new Refusal(429, "FlowExceeded", "An injected fault.");
    } else if (faults.strikes(Fault.EXPIRED_SESSION)) {
      sessions.remove(id);
    }
  }

  private void commit(String id) throws IOException {
    if (faults.strikes(Fault.LOST_COMMIT)) {
      throw new IOException("An injected fault.");
    }
    Session session = open(id);
    synchronized (session) {
      Collection<Block> blocks = open(id).blocks.values();
      store.change(
          session.table,
          blocks,
          table -> {
            table.write(session.partition, blocks, session.overwrite);
            table.rememberCommit(id);
          });
      sessions.remove(id);
    }
    if (faults.strikes(Fault.LOST_COMMIT_REPLY)) {
      throw new IOException("An injected fault.");
    }
  }

  static final class Session {
    private final Table table;
    private final List<String> partition;
    private final boolean overwrite;
    private final Lease lease;
    private final Map<Integer, Block> blocks = new ConcurrentSkipListMap<>();

    private Session(Table table, List<String> partition, boolean overwrite, Lease lease) {
      this.table = table;
      this.partition = partition;
      this.overwrite = overwrite;
      this.lease = lease;
    }
  }
}
