package io.mcx.udf;

import com.aliyun.odps.udf.ExecutionContext;
import com.aliyun.odps.udf.UDF;
import javax.annotation.Nullable;

/**
 * {@code table_lookup(resource, key[, n])}: column {@code n} (from 1, default 2), as STRING, of the
 * row whose first column equals the key. NULL for a NULL or absent key. A duplicate key in the
 * table is an error. The resource must be in the function's {@code using} list.
 */
public final class TableLookup extends UDF {
  private final TableResources<KeyedRows> tables = new TableResources<>(KeyedRows::unique);

  @Override
  public void setup(ExecutionContext context) {
    tables.attach(context);
  }

  @Nullable
  public String evaluate(@Nullable String resource, @Nullable Long key) {
    return evaluate(resource, key, KeyedRows.DEFAULT_COLUMN);
  }

  @Nullable
  public String evaluate(@Nullable String resource, @Nullable String key) {
    return evaluate(resource, key, KeyedRows.DEFAULT_COLUMN);
  }

  @Nullable
  public String evaluate(@Nullable String resource, @Nullable Long key, @Nullable Long column) {
    KeyedRows rows = tables.get(resource);
    int index = rows.columnIndex(column);
    return key != null && rows.find(key.longValue()) ? rows.column(index) : null;
  }

  @Nullable
  public String evaluate(@Nullable String resource, @Nullable String key, @Nullable Long column) {
    KeyedRows rows = tables.get(resource);
    int index = rows.columnIndex(column);
    return key != null && rows.find(key) ? rows.column(index) : null;
  }
}
