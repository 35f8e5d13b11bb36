package io.mcx.export.format;

import io.mcx.client.UnfitValue;
import io.mcx.client.record.Row;
import io.mcx.client.schema.DataType;
import io.mcx.client.text.FloatText;
import io.mcx.client.text.TextBuffer;
import io.mcx.client.text.ValueText;
import io.mcx.client.text.ValueWriter;
import io.mcx.client.text.ZoneOffsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A batch of rows as spreadsheet cells. What Excel would damage becomes text. */
final class Cells implements FormatWriter.Batch {
  private static final int MAX_CHARACTERS = 32_767;
  private static final int MAX_DIGITS = 15;
  private static final int CELL_BYTES = 64;
  private static final long DAY_MILLIS = 86_400_000;
  /** Excel's day 0, as it counts from 1900-03-01 on. Before that it has a day that never was. */
  private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();

  private static final long FIRST_DAY = LocalDate.of(1900, 3, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  /** Row after row: a String, a Boolean, a Numeral or null. */
  final List<Object> cells = new ArrayList<>();
  /** The columns with a time that is not a whole second. */
  final BitSet fractions = new BitSet();

  private final Layout layout;
  private final ValueWriter[] writers;
  private final ZoneOffsets offsets;
  private final TextBuffer text = new TextBuffer(64);
  private int bytes;

  Cells(Layout layout) {
    this.layout = layout;
    writers =
        Arrays.stream(layout.types)
            .map(new ValueText(layout.zone)::text)
            .toArray(ValueWriter[]::new);
    offsets = new ZoneOffsets(layout.zone);
  }

  @Override
  public void add(Row row) {
    for (int column = 0; column < layout.slots.length; column++) {
      int at = row.start(layout.slots[column]);
      try {
        cells.add(at == Row.NULL ? null : cell(column, row, at));
      } catch (UnfitValue e) {
        throw layout.at(column, e);
      }
      bytes += CELL_BYTES + text.size();
      text.clear();
    }
  }

  private Object cell(int column, Row row, int at) {
    DataType type = layout.types[column];
    long entry = row.get(at);
    boolean isNumber;
    switch (type.kind()) {
      case BOOLEAN:
        return entry != 0;
      case DATE:
        isNumber = serial(column, entry * DAY_MILLIS);
        break;
      case DATETIME:
        isNumber = serial(column, entry + offsets.offsetAt(Math.floorDiv(entry, 1000)) * 1000L);
        break;
      case TIMESTAMP:
        long nanos = row.get(at + 1);
        isNumber =
            nanos % 1_000_000 == 0
                && serial(column, (entry + offsets.offsetAt(entry)) * 1000 + nanos / 1_000_000);
        break;
      default:
        writers[column].write(row, at, text);
        isNumber = isExactNumber(type);
    }
    if (isNumber) {
      return new Numeral(text.toString());
    }
    if (text.size() == 0) {
      writers[column].write(row, at, text);
    }
    ValueText.checkUtf8(text.bytes(), 0, text.size());
    String string = text.toString();
    if (string.length() > MAX_CHARACTERS) {
      throw new UnfitValue(
          "its "
              + string.length()
              + " characters do not fit Excel's "
              + MAX_CHARACTERS
              + ". Export to another format, or leave the column out.");
    }
    return string;
  }

  /** Writes a wall-clock time as Excel's count of days, if Excel has that day. */
  private boolean serial(int column, long millis) {
    long day = Math.floorDiv(millis, DAY_MILLIS);
    if (day < FIRST_DAY || day > LAST_DAY) {
      return false;
    }
    if (millis % 1000 != 0) {
      fractions.set(column);
    }
    if (millis % DAY_MILLIS == 0) {
      text.putLong(day - DAY_ZERO);
    } else {
      FloatText.write((double) (millis - DAY_ZERO * DAY_MILLIS) / DAY_MILLIS, text);
    }
    return true;
  }

  private boolean isExactNumber(DataType type) {
    byte[] written = text.bytes();
    if (type.kind() == DataType.Kind.DOUBLE || type.kind() == DataType.Kind.FLOAT) {
      // NaN and the infinities end in a letter.
      return written[text.size() - 1] <= '9';
    } else if (!type.isInteger() && type.kind() != DataType.Kind.DECIMAL) {
      return false;
    }
    // Zeros after the last fraction digit lose nothing. Those of a long integer would show as
    // 1E+18.
    int digits = 0;
    int significant = 0;
    boolean fraction = false;
    for (int i = 0; i < text.size(); i++) {
      fraction |= written[i] == '.';
      digits += written[i] > '0' || (written[i] == '0' && digits > 0) ? 1 : 0;
      significant = !fraction || written[i] > '0' ? digits : significant;
    }
    return significant <= MAX_DIGITS;
  }

  void clear() {
    cells.clear();
    fractions.clear();
    bytes = 0;
  }

  @Override
  public int bytes() {
    return bytes;
  }
}
