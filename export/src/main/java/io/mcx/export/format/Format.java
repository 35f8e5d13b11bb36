package io.mcx.export.format;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The formats of an export. */
public enum Format {
  TSV,
  CSV,
  JSONL,
  XLSX;

  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The format that a file's name asks for. {@code x.xlsx.gpg} is xlsx. */
  public static Optional<Format> ofFileName(String name) {
    String plain =
        name.toLowerCase(Locale.ROOT)
            .replaceFirst("\\.(gpg|pgp)$", "")
            .replaceFirst("\\.txt$", ".tsv");
    return Arrays.stream(values())
        .filter(format -> plain.endsWith("." + format.extension()))
        .findAny();
  }

  /** Writes the header. Without {@code exact}, CSV is made safe for spreadsheets. */
  public FormatWriter<?> open(Layout layout, boolean exact, OutputStream out) throws IOException {
    switch (this) {
      case TSV:
        return new TextWriter(() -> new TsvLines(layout), out);
      case CSV:
        return new TextWriter(() -> new CsvLines(layout, exact), out);
      case JSONL:
        return new TextWriter(() -> new JsonLines(layout), out);
      default:
        return new WorkbookWriter(layout, out);
    }
  }
}
