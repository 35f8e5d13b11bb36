package io.mcx.export.format;

/** Tab-separated values, with {@code \N} for NULL and backslash escapes. */
final class TsvLines extends DelimitedLines {
  TsvLines(Layout layout) {
    super(layout, '\t', "\\N");
  }

  @Override
  void endLine() {
    out.put('\n');
  }

  @Override
  void addText(byte[] bytes, int from, int end) {
    for (int at = from; (at = out.putPlain(bytes, at, end, '\\', '\\')) < end; at++) {
      int known = "\t\n\r\\".indexOf(bytes[at]);
      if (known >= 0) {
        out.put('\\');
      }
      out.put(known >= 0 ? "tnr\\".charAt(known) : (char) bytes[at]);
    }
  }
}
