package io.mcx.export.format;

import io.mcx.client.McxException;
import io.mcx.client.record.Row;
import io.mcx.client.schema.Column;
import io.mcx.client.text.ValueText;
import io.mcx.client.text.ValueWriter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;

/** One JSON object for each row. */
final class JsonLines extends Lines {
  private final byte[][] keys;
  private final ValueWriter[] writers;

  JsonLines(Layout layout) {
    super(layout);
    keys = ValueText.objectKeys(layout.columns);
    writers =
        Arrays.stream(layout.types)
            .map(new ValueText(layout.zone)::json)
            .toArray(ValueWriter[]::new);
  }

  @Override
  void addHeader() {
    List<String> names = Column.names(layout.columns);
    if (new HashSet<>(names).size() < names.size()) {
      throw McxException.usage(
          "A JSON object cannot repeat a name, and the columns are "
              + names
              + ". Rename one with AS.");
    }
  }

  @Override
  void addCell(int column, Row row, int at) {
    out.put(keys[column], 0, keys[column].length);
    if (at == Row.NULL) {
      out.put("null");
    } else {
      writers[column].write(row, at, out);
    }
  }

  @Override
  void endLine() {
    out.put('}');
    out.put('\n');
  }
}
