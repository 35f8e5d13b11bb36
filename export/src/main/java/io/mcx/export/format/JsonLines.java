package io.mcx.export.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.client.McxException;
import io.mcx.client.record.Row;
import io.mcx.client.schema.Column;
import io.mcx.client.text.ValueText;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;

/** One JSON object for each row. */
final class JsonLines extends Lines {
  /** For each column, what goes before its value. */
  private final byte[][] keys;

  JsonLines(Layout layout) {
    super(layout);
    keys = new byte[layout.slots.length][];
    for (int i = 0; i < keys.length; i++) {
      byte[] name = layout.columns.get(i).name().getBytes(UTF_8);
      out.put(i == 0 ? '{' : ',');
      addText(name, 0, name.length);
      out.put(':');
      keys[i] = Arrays.copyOf(out.bytes(), out.size());
      out.clear();
    }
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
      values.json(layout.types[column], row, at, out);
    }
  }

  @Override
  void endLine() {
    out.put('}');
    out.put('\n');
  }

  @Override
  void addText(byte[] bytes, int from, int end) {
    ValueText.jsonString(bytes, from, end - from, out);
  }
}
