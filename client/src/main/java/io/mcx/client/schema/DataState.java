package io.mcx.client.schema;

import com.google.gson.JsonObject;

/** When a partition or an unpartitioned table last changed, and whether it holds anything. */
public final class DataState {
  private static final long UNKNOWN = -1;

  private final long modified;
  private final long bytes;
  private final long readAt;

  public DataState(JsonObject schema, long readAt) {
    this.modified = number(schema, "lastModifiedTime");
    this.bytes = number(schema, schema.has("partitionSize") ? "partitionSize" : "size");
    this.readAt = readAt;
  }

  private static long number(JsonObject schema, String key) {
    return schema.has(key) ? schema.get(key).getAsLong() : UNKNOWN;
  }

  /** In seconds, by the service's clock. */
  public long modified() {
    return modified;
  }

  /** Whether any later change will show as another {@link #modified} time. */
  public boolean isSettled() {
    return modified != UNKNOWN && modified < readAt;
  }

  /** False also where the service gave no size. */
  public boolean isKnownEmpty() {
    return bytes == 0;
  }
}
