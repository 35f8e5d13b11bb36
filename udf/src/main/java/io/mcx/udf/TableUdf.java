package io.mcx.udf;

import com.aliyun.odps.udf.ExecutionContext;
import com.aliyun.odps.udf.UDF;
import java.util.ArrayDeque;
import java.util.Queue;
import javax.annotation.Nullable;

/**
 * {@code table_udf([resource])}: the next row of a table resource, as Python 3 prints a tuple, and
 * NULL once the rows run out. The resource must be in the function's {@code using} list.
 *
 * <p>It has state, so it must never be marked deterministic.
 */
public final class TableUdf extends UDF {
  private static final String DEFAULT_RESOURCE = "udf_test";
  private static final int STRING_OVERHEAD_BYTES = 48;

  private final TableResources<Queue<String>> tables = new TableResources<>(TableUdf::tuples);

  @Override
  public void setup(ExecutionContext context) {
    tables.attach(context);
  }

  @Nullable
  public String evaluate() {
    return evaluate(DEFAULT_RESOURCE);
  }

  @Nullable
  public String evaluate(@Nullable String resource) {
    return tables.get(resource).poll();
  }

  private static Queue<String> tuples(ResourceRows rows) {
    Queue<String> tuples = new ArrayDeque<>();
    for (Object[] row = rows.next(); row != null; row = rows.next()) {
      String tuple = PythonTuple.of(row, rows.text());
      rows.reserve(STRING_OVERHEAD_BYTES + 2L * tuple.length());
      tuples.add(tuple);
    }
    return tuples;
  }
}
