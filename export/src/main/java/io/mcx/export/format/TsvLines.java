package io.mcx.export.format;

import io.mcx.client.record.Row;
import io.mcx.client.text.ValueText;

/** Tab-separated values, with {@code \N} for NULL and backslash escapes. */
final class TsvLines extends Lines {
  TsvLines(Layout layout) {
    super(layout);
  }

  @Override
  void addHeader() {
    addNames('\t');
  }

  @Override
  void addCell(int column, Row row, int at) {
    if (column > 0) {
      out.put('\t');
    }
    if (at == Row.NULL) {
      out.put('\\');
      out.put('N');
    } else {
      addValue(layout.types[column], row, at);
    }
  }

  @Override
  void endLine() {
    out.put('\n');
  }

  @Override
  void addText(byte[] bytes, int start, int end) {
    for (int from = start; from < end; ) {
      int special = ValueText.findSpecial(bytes, from, end, '\\', '\\');
      out.put(bytes, from, special - from);
      if (special < end) {
        escape((char) bytes[special]);
      }
      from = special + 1;
    }
  }

  private void escape(char c) {
    int known = "\t\n\r\\".indexOf(c);
    if (known >= 0) {
      out.put('\\');
    }
    out.put(known >= 0 ? "tnr\\".charAt(known) : c);
  }
}
