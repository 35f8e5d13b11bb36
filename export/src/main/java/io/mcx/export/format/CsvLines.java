package io.mcx.export.format;

import io.mcx.client.record.Row;
import io.mcx.client.text.ValueText;

/** RFC 4180. NULL is an empty field, and the empty string is two quotes. */
final class CsvLines extends Lines {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private final boolean exact;

  CsvLines(Layout layout, boolean exact) {
    super(layout);
    this.exact = exact;
  }

  @Override
  void addHeader() {
    if (!exact) {
      out.put("\uFEFF");
    }
    addNames(',');
  }

  @Override
  void addCell(int column, Row row, int at) {
    if (column > 0) {
      out.put(',');
    }
    if (at != Row.NULL) {
      addValue(layout.types[column], row, at);
    }
  }

  @Override
  void endLine() {
    out.put('\r');
    out.put('\n');
  }

  @Override
  void addText(byte[] bytes, int start, int end) {
    int special = ValueText.findSpecial(bytes, start, end, ',', '"');
    boolean quoted = start == end || special < end;
    if (quoted) {
      out.put('"');
    }
    if (!exact && startsFormula(bytes, start, end)) {
      out.put('\'');
      guardedCells++;
    }
    int from = start;
    for (int at = special; at < end; at++) {
      if (bytes[at] == '"') {
        // The next run starts at the quote again, which doubles it.
        out.put(bytes, from, at + 1 - from);
        from = at;
      }
    }
    out.put(bytes, from, end - from);
    if (quoted) {
      out.put('"');
    }
  }

  /** Also after spaces, which a spreadsheet's import may trim. */
  private static boolean startsFormula(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && bytes[at] == ' ') {
      at++;
    }
    return at < end && bytes[at] <= '@' && FORMULA_STARTS.indexOf(bytes[at] & 0xFF) >= 0;
  }
}
