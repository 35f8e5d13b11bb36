package io.mcx.export.format;

/** RFC 4180. NULL is an empty field, and the empty string is two quotes. */
final class CsvLines extends DelimitedLines {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private final boolean exact;

  CsvLines(Layout layout, boolean exact) {
    super(layout, ',', "");
    this.exact = exact;
  }

  @Override
  void addHeader() {
    if (!exact) {
      out.put("\uFEFF");
    }
    super.addHeader();
  }

  @Override
  void endLine() {
    out.put('\r');
    out.put('\n');
  }

  @Override
  void addText(byte[] bytes, int from, int end) {
    int start = out.size();
    boolean guarded = !exact && startsFormula(bytes, from, end);
    if (guarded) {
      out.put('\'');
      guardedCells++;
    }
    if (from == end || out.putPlain(bytes, from, end, ',', '"') < end) {
      out.truncate(start).put(guarded ? "\"'" : "\"");
      for (int at = from; (at = out.putPlain(bytes, at, end, '"', '"')) < end; at++) {
        if (bytes[at] == '"') {
          out.put('"');
        }
        out.put((char) bytes[at]);
      }
      out.put('"');
    }
  }

  /** Also after spaces, which a spreadsheet's import may trim. */
  private static boolean startsFormula(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && bytes[at] == ' ') {
      at++;
    }
    return at < end && bytes[at] > 0 && FORMULA_STARTS.indexOf(bytes[at]) >= 0;
  }
}
