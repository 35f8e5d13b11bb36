package io.mcx.export.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.client.record.Row;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.DataType;
import io.mcx.client.text.TextBuffer;
import io.mcx.client.text.ValueText;
import io.mcx.client.text.ValueWriter;
import java.util.Arrays;

/** Lines of cells between separators, under a line of names. */
abstract class DelimitedLines extends Lines {
  private final char separator;
  private final String nullText;
  private final ValueWriter[] writers;
  private final TextBuffer scratch = new TextBuffer(64);

  DelimitedLines(Layout layout, char separator, String nullText) {
    super(layout);
    this.separator = separator;
    this.nullText = nullText;
    writers = Arrays.stream(layout.types).map(this::writer).toArray(ValueWriter[]::new);
  }

  /** Writes text that may hold any character. */
  abstract void addText(byte[] bytes, int from, int end);

  /** Numbers and times need no escaping, and text is read where it arrived. */
  private ValueWriter writer(DataType type) {
    if (type.isText()) {
      return (row, at, unused) -> {
        long range = row.get(at);
        addText(row.bytes(range), Wire.offset(range), Wire.offset(range) + Wire.length(range));
        return at + 1;
      };
    }
    ValueWriter plain = new ValueText(layout.zone).text(type);
    if (!type.isNested() && type.kind() != DataType.Kind.BINARY) {
      return plain;
    }
    return (row, at, unused) -> {
      int next = plain.write(row, at, scratch.clear());
      addText(scratch.bytes(), 0, scratch.size());
      return next;
    };
  }

  @Override
  void addHeader() {
    for (int i = 0; i < writers.length; i++) {
      if (i > 0) {
        out.put(separator);
      }
      byte[] name = layout.columns.get(i).name().getBytes(UTF_8);
      addText(name, 0, name.length);
    }
    endLine();
  }

  @Override
  final void addCell(int column, Row row, int at) {
    if (column > 0) {
      out.put(separator);
    }
    if (at == Row.NULL) {
      out.put(nullText);
    } else {
      writers[column].write(row, at, out);
    }
  }
}
