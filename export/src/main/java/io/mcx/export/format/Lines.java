package io.mcx.export.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.client.UnfitValue;
import io.mcx.client.record.Row;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.DataType;
import io.mcx.client.text.TextBuffer;
import io.mcx.client.text.ValueText;

/** A batch of rows as text. */
abstract class Lines implements FormatWriter.Batch {
  final Layout layout;
  final ValueText values;
  final TextBuffer out = new TextBuffer(1 << 12);
  int guardedCells;
  private final TextBuffer scratch = new TextBuffer(64);

  Lines(Layout layout) {
    this.layout = layout;
    values = new ValueText(layout.zone);
  }

  abstract void addHeader();

  /** Writes a cell with what goes before it. It starts at this place of the tape, or is NULL. */
  abstract void addCell(int column, Row row, int at);

  abstract void endLine();

  /** Writes text that may hold any character. */
  abstract void addText(byte[] bytes, int from, int end);

  @Override
  public final void add(Row row) {
    int column = 0;
    try {
      for (; column < layout.slots.length; column++) {
        addCell(column, row, row.start(layout.slots[column]));
      }
    } catch (UnfitValue e) {
      throw layout.at(column, e);
    }
    endLine();
  }

  /** Numbers and times need no escaping, and text is read where it arrived. */
  final void addValue(DataType type, Row row, int at) {
    if (type.isText()) {
      long range = row.get(at);
      addText(row.bytes(range), Wire.offset(range), Wire.offset(range) + Wire.length(range));
    } else if (type.isNested() || type.kind() == DataType.Kind.BINARY) {
      values.text(type, row, at, scratch.clear());
      addText(scratch.bytes(), 0, scratch.size());
    } else {
      values.text(type, row, at, out);
    }
  }

  final void addNames(char separator) {
    for (int i = 0; i < layout.slots.length; i++) {
      if (i > 0) {
        out.put(separator);
      }
      byte[] name = layout.columns.get(i).name().getBytes(UTF_8);
      addText(name, 0, name.length);
    }
    endLine();
  }

  @Override
  public final int bytes() {
    return out.size();
  }
}
