package io.mcx.client.tunnel;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.mcx.client.MaxCompute;
import io.mcx.client.McxException;
import io.mcx.client.Retry;
import io.mcx.client.ServiceException;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.Partition;
import io.mcx.client.schema.TableName;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Blocks for one table or partition, whose rows appear together at the commit. */
public final class UploadSession {
  public static final int MAX_BLOCKS = 20_000;

  public static final long USUAL_MAX_FIELD_BYTES = 8 << 20;
  private static final int MAX_COMMIT_POLLS = 120;

  /** What became of a session. */
  public enum Outcome {
    COMMITTED,
    /** It can still be committed. */
    OPEN,
    /** It was not committed, and never will be. */
    DISCARDED,
    /** The service no longer says. */
    UNKNOWN
  }

  private final TunnelTarget target;
  private final String id;
  private final JsonObject created;

  private UploadSession(TunnelTarget target, String id, JsonObject created) {
    this.target = target;
    this.id = id;
    this.created = created;
  }

  public static UploadSession create(
      MaxCompute project, TableName table, Partition partition, boolean overwrite) {
    TunnelTarget target = new TunnelTarget(project, table.resource(), partition);
    Map<String, String> parameters =
        overwrite ? Map.of("uploads", "", "overwrite", "true") : Map.of("uploads", "");
    JsonObject created = Retry.call(() -> target.call("POST", parameters));
    return new UploadSession(target, created.get("UploadID").getAsString(), created);
  }

  /** A session of an earlier run, to be asked about or committed. */
  public static UploadSession existing(
      MaxCompute project, TableName table, Partition partition, String id) {
    return new UploadSession(
        new TunnelTarget(project, table.resource(), partition), id, new JsonObject());
  }

  public String id() {
    return id;
  }

  /** The columns that its records must have. */
  public List<Column> columns() {
    return Column.listOf(created.getAsJsonObject("Schema"), "columns");
  }

  public long maxFieldBytes() {
    return created.has("MaxFieldSize")
        ? created.get("MaxFieldSize").getAsLong()
        : USUAL_MAX_FIELD_BYTES;
  }

  /** Starts a block. Sending the same id again replaces it. */
  public BlockStream openBlock(int blockId, Compression compression) {
    return new BlockStream(
        target, Map.of("uploadid", id, "blockid", Integer.toString(blockId)), compression);
  }

  /** Asks the service, and waits for a commit that is under way. */
  public Outcome outcome() {
    for (int polls = 0; polls < MAX_COMMIT_POLLS; polls++) {
      try {
        switch (TunnelTarget.status(reload())) {
          case "closed":
            return Outcome.COMMITTED;
          case "normal":
            return Outcome.OPEN;
          case "canceled":
            return Outcome.DISCARDED;
          case "closing":
          case "committing":
            Retry.sleep(1_000);
            break;
          default:
            return Outcome.UNKNOWN;
        }
      } catch (ServiceException e) {
        return Outcome.UNKNOWN;
      }
    }
    return Outcome.UNKNOWN;
  }

  /** Checks that the service holds exactly the blocks from 0 to {@code count - 1}. */
  public void verifyBlocks(int count) {
    BitSet held = new BitSet();
    JsonArray blocks = reload().getAsJsonArray("UploadedBlockList");
    for (JsonElement block : blocks == null ? new JsonArray() : blocks) {
      held.set(block.getAsJsonObject().get("BlockID").getAsInt());
    }
    if (held.cardinality() != count || held.length() != count) {
      throw McxException.failed(
          "Upload session " + id + " holds the blocks " + held + ", but " + count + " were sent.");
    }
  }

  /**
   * Commits. When the reply is lost, the session's status decides.
   *
   * @throws McxException of kind UNKNOWN if that stays unknown
   */
  public void commit() {
    Retry retry = new Retry();
    for (boolean doubtful = false; ; ) {
      try {
        target.call("POST", Map.of("uploadid", id));
        return;
      } catch (ServiceException e) {
        doubtful |= e.isInconclusive();
        Outcome outcome = outcome();
        if (outcome == Outcome.COMMITTED) {
          return;
        } else if (outcome == Outcome.UNKNOWN && doubtful) {
          throw new McxException(
              McxException.Kind.UNKNOWN,
              "The commit of upload session "
                  + id
                  + " got no clear answer, and neither did the"
                  + " question about its status. "
                  + e.getMessage(),
              e);
        } else if (outcome != Outcome.OPEN || !(e.isThrottled() || e.hasNoReply())) {
          // The SDK's docs advise against repeating a commit that the service answered.
          throw e;
        }
        try {
          retry.waitOrThrow(e);
        } catch (ServiceException last) {
          // A request without a reply may still arrive, so an open session proves nothing yet.
          throw doubtful
              ? new McxException(McxException.Kind.UNKNOWN, last.getMessage(), last)
              : last;
        }
      }
    }
  }

  private JsonObject reload() {
    return Retry.call(() -> target.call("GET", Map.of("uploadid", id)));
  }
}
