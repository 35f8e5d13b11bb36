package io.mcx.export.format;

import io.mcx.client.UnfitValue;
import io.mcx.client.record.Row;
import io.mcx.client.text.TextBuffer;

/** A batch of rows as text. */
abstract class Lines implements FormatWriter.Batch {
  final Layout layout;
  final TextBuffer out = new TextBuffer(1 << 12);
  int guardedCells;

  Lines(Layout layout) {
    this.layout = layout;
  }

  abstract void addHeader();

  /** Writes the cell of one column, with what goes before it. */
  abstract void addCell(int column, Row row, int at);

  abstract void endLine();

  @Override
  public final void add(Row row) {
    int[] slots = layout.slots;
    int column = 0;
    try {
      for (; column < slots.length; column++) {
        addCell(column, row, row.start(slots[column]));
      }
    } catch (UnfitValue e) {
      throw layout.at(column, e);
    }
    endLine();
  }

  @Override
  public final int bytes() {
    return out.size();
  }
}
