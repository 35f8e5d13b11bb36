package io.mcx.udf;

import com.aliyun.odps.udf.ExecutionContext;
import io.mcx.scalar.ScalarText;
import java.io.IOException;
import java.util.Iterator;
import java.util.Properties;
import javax.annotation.Nullable;

/** One pass over a table resource, which keeps the worker alive and watches its heap. */
final class ResourceRows {
  private static final int ROWS_BETWEEN_HEARTBEATS = 10_000;
  private static final long BYTES_BETWEEN_HEAP_CHECKS = 1 << 20;
  private static final double USABLE_HEAP = 0.88;

  private final ExecutionContext context;
  private final String name;
  private final Iterator<Object[]> rows;
  private final ScalarText text;
  private long count;
  private long uncheckedBytes;

  // readResourceTable is deprecated, but in SDK 0.40.8 its successor throws.
  @SuppressWarnings("deprecation")
  ResourceRows(ExecutionContext context, String name) {
    this.context = context;
    this.name = name;
    this.text = new ScalarText(zoneSetting(context));
    try {
      this.rows = context.readResourceTable(name).iterator();
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          "Cannot read the table resource '"
              + name
              + "' ("
              + e.getMessage()
              + "). Add it with"
              + " `add table TABLE as "
              + name
              + " -f`, and name it in the `using` list of"
              + " `create function`.",
          e);
    }
  }

  @Nullable
  private static String zoneSetting(ExecutionContext context) {
    Properties settings = context.getConfigurations();
    return settings == null ? null : settings.getProperty(ScalarText.ZONE_SETTING);
  }

  String name() {
    return name;
  }

  ScalarText text() {
    return text;
  }

  /** A copy of the next row, as {@link ScalarText#plain} values; null at the end. */
  @Nullable
  Object[] next() {
    if (!rows.hasNext()) {
      return null;
    }
    Object[] delivered = rows.next();
    Object[] row = new Object[delivered.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = ScalarText.plain(delivered[i]);
    }
    if (++count % ROWS_BETWEEN_HEARTBEATS == 0) {
      context.claimAlive();
    }
    return row;
  }

  /** Announces an allocation, and refuses it if the heap would be nearly full. */
  void reserve(long bytes) {
    uncheckedBytes += bytes;
    if (uncheckedBytes < BYTES_BETWEEN_HEAP_CHECKS) {
      return;
    }
    uncheckedBytes = 0;
    if (!fits(bytes)) {
      // Used memory includes garbage until it is collected.
      System.gc();
      context.claimAlive();
      if (!fits(bytes)) {
        throw tooLarge();
      }
    }
  }

  private static boolean fits(long bytes) {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() + bytes < USABLE_HEAP * runtime.maxMemory();
  }

  IllegalStateException tooLarge() {
    return new IllegalStateException(
        "The table resource '"
            + name
            + "' does not fit the worker's heap of "
            + (Runtime.getRuntime().maxMemory() >> 20)
            + " MB ("
            + count
            + " rows were read)."
            + " Raise odps.sql.udf.jvm.memory (up to 12288), cache fewer columns, or join the"
            + " table instead, with a MAPJOIN hint if it is small enough.");
  }
}
