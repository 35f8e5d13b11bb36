package io.mcx.udf;

import com.aliyun.odps.udf.ExecutionContext;
import com.aliyun.odps.udf.UDFException;
import com.aliyun.odps.udf.UDTF;
import com.aliyun.odps.udf.annotation.Resolve;
import io.mcx.scalar.ScalarText;

/**
 * {@code table_matches(resource, key[, n])}: one row for each row of the table resource whose first
 * column equals the key, holding its column {@code n} (from 1, default 2) as STRING. No rows for a
 * NULL or absent key. The resource must be in the function's {@code using} list.
 */
@Resolve("string,*->string")
public final class TableMatches extends UDTF {
  private final TableResources<KeyedRows> tables = new TableResources<>(KeyedRows::repeating);

  @Override
  public void setup(ExecutionContext context) {
    tables.attach(context);
  }

  @Override
  public void process(Object[] arguments) throws UDFException {
    if (arguments.length < 2 || arguments.length > 3) {
      throw usage();
    }
    Object resource = ScalarText.plain(arguments[0]);
    Object key = ScalarText.plain(arguments[1]);
    Object column =
        arguments.length == 3 ? ScalarText.plain(arguments[2]) : KeyedRows.DEFAULT_COLUMN;
    if (!(resource instanceof String)
        || !(column instanceof Long)
        || !(key == null || key instanceof Long || key instanceof String)) {
      throw usage();
    }
    KeyedRows rows = tables.get((String) resource);
    int index = rows.columnIndex((Long) column);
    if (key == null) {
      return;
    }
    for (boolean found = rows.find(key.toString()); found; found = rows.findNext()) {
      forward(new Object[] {rows.column(index)});
    }
  }

  private static UDFException usage() {
    return new UDFException(
        "Call table_matches('resource', key) or table_matches('resource', key, n),"
            + " with a BIGINT or STRING key and a column number n.");
  }
}
