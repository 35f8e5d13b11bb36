package io.mcx.export.format;

import com.google.common.base.Ascii;
import io.mcx.client.schema.DataType;
import io.mcx.client.text.TextWidth;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import javax.annotation.Nullable;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Streams an xlsx workbook, with a new sheet whenever one is full. */
final class WorkbookWriter implements FormatWriter<Cells> {
  private static final int SHEET_ROWS = 1 << 20;
  private static final int WIDEST = 60;

  private static final Pattern LOOKS_ESCAPED = Pattern.compile("_x\\p{XDigit}{4}_");

  private final Layout layout;
  private final Workbook book;
  private final BitSet fractions = new BitSet();
  private final int[] widths;
  @Nullable private Worksheet sheet;
  private int sheets;
  private int nextRow;

  WorkbookWriter(Layout layout, OutputStream out) {
    this.layout = layout;
    book = new Workbook(out, "mcx", null);
    book.setCompressionLevel(Deflater.BEST_SPEED);
    SheetHeads.install(book);
    widths = layout.columns.stream().mapToInt(column -> TextWidth.of(column.name()) + 1).toArray();
  }

  @Override
  public Cells newBatch() {
    return new Cells(layout);
  }

  @Override
  public void write(Cells batch) throws IOException {
    fractions.or(batch.fractions);
    if (sheet == null) {
      measure(batch);
    }
    int columns = widths.length;
    for (int from = 0; from < batch.cells.size(); ) {
      Worksheet current = sheet == null || nextRow == SHEET_ROWS ? nextSheet() : sheet;
      int first = nextRow;
      for (; from < batch.cells.size() && nextRow < SHEET_ROWS; from += columns, nextRow++) {
        for (int column = 0; column < columns; column++) {
          put(current, column, batch.cells.get(from + column));
        }
      }
      for (int column = 0; column < columns; column++) {
        String format = numberFormat(column);
        if (!format.isEmpty()) {
          current.range(first, column, nextRow - 1, column).style().format(format).set();
        }
      }
      current.flush();
    }
    batch.clear();
  }

  /** Widths come before the rows in a sheet, so the first batch decides them. */
  private void measure(Cells batch) {
    for (int i = 0; i < batch.cells.size(); i++) {
      int column = i % widths.length;
      String format = numberFormat(column);
      int width = TextWidth.of(Objects.toString(batch.cells.get(i), ""));
      widths[column] =
          Math.max(
              widths[column],
              Math.max(
                  format.startsWith("yyyy") ? format.length() + (format.length() > 10 ? 4 : 0) : 10,
                  width));
    }
  }

  private String numberFormat(int column) {
    DataType type = layout.types[column];
    switch (type.kind()) {
      case DATE:
        return "yyyy-mm-dd";
      case DATETIME:
      case TIMESTAMP:
        return fractions.get(column) ? "yyyy-mm-dd hh:mm:ss.000" : "yyyy-mm-dd hh:mm:ss";
      case BIGINT:
        // The general format shows twelve digits and more with an exponent.
        return "0";
      case DECIMAL:
        return type.scale() == 0 ? "0" : type.scale() <= 10 ? "0." + "0".repeat(type.scale()) : "";
      default:
        return "";
    }
  }

  private Worksheet nextSheet() throws IOException {
    if (sheet != null) {
      sheet.finish();
    }
    String suffix = ++sheets == 1 ? "" : " " + sheets;
    Worksheet next =
        book.newWorksheet(Ascii.truncate(layout.title, 31 - suffix.length(), "") + suffix);
    sheet = next;
    nextRow = 0;
    for (int column = 0; column < widths.length; column++) {
      put(next, column, layout.columns.get(column).name());
      next.width(column, Math.min(WIDEST, widths[column] + 2));
    }
    next.range(0, 0, 0, widths.length - 1).style().bold().set();
    next.freezePane(0, 1);
    nextRow = 1;
    return next;
  }

  private void put(Worksheet target, int column, @Nullable Object cell) {
    if (cell instanceof Boolean) {
      target.value(nextRow, column, (Boolean) cell);
    } else if (cell instanceof String) {
      target.inlineString(nextRow, column, escape((String) cell));
    } else {
      target.value(nextRow, column, (Number) cell);
    }
  }

  /** Excel's own escape, {@code _x0001_}, for the characters that XML cannot hold. */
  private static String escape(String text) {
    StringBuilder escaped = null;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean special =
          c < ' '
              ? "\t\n\r".indexOf(c) < 0
              : c >= 0xFFFE
                  || (c == '_'
                      && text.startsWith("_x", i)
                      && LOOKS_ESCAPED.matcher(text).region(i, text.length()).lookingAt());
      if (special) {
        escaped = escaped == null ? new StringBuilder(text.substring(0, i)) : escaped;
        escaped.append(String.format(Locale.ROOT, "_x%04X_", (int) c));
      } else if (escaped != null) {
        escaped.append(c);
      }
    }
    return escaped == null ? text : escaped.toString();
  }

  @Override
  public long finish() throws IOException {
    if (sheet == null) {
      nextSheet();
    }
    book.finish();
    return 0;
  }
}
