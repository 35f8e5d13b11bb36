package io.mcx.client.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.mcx.client.UnfitValue;
import io.mcx.client.record.Row;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Writes the values of a {@link Row} as plain text or as JSON. For one thread. */
public final class ValueText {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final TimeText times;
  private final int maxItems;
  private final boolean exact;
  private final TextBuffer scratch = new TextBuffer(64);

  /** Writes every value whole, and refuses text that JSON cannot hold. */
  public ValueText(ZoneId zone) {
    this(zone, Integer.MAX_VALUE, true);
  }

  private ValueText(ZoneId zone, int maxItems, boolean exact) {
    this.times = new TimeText(zone);
    this.maxItems = maxItems;
    this.exact = exact;
  }

  /** For a terminal: a longer list than {@code maxItems} is shown by its start and its length. */
  public static ValueText forDisplay(ZoneId zone, int maxItems) {
    return new ValueText(zone, maxItems, false);
  }

  /** The text of each column; null for NULL. */
  public List<String> cells(List<Column> columns, Row row) {
    String[] cells = new String[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      if (row.start(i) != Row.NULL) {
        text(columns.get(i).type(), row, row.start(i), scratch.clear());
        cells[i] = scratch.toString();
      }
    }
    return Arrays.asList(cells);
  }

  /** Writes the value at this place of the tape, unescaped, and returns the place after it. */
  public int text(DataType type, Row row, int at, TextBuffer out) {
    return type.isNested() ? json(type, row, at, out) : scalar(type, row, at, false, out);
  }

  /** As {@link #text}, in JSON. */
  public int json(DataType type, Row row, int at, TextBuffer out) {
    switch (type.kind()) {
      case ARRAY:
        return array(type.child(0), row, at, out);
      case MAP:
        return map(type, row, at, out);
      case STRUCT:
        return struct(type.children(), row, at, out);
      case BOOLEAN:
        return scalar(type, row, at, true, out);
      case FLOAT:
      case DOUBLE:
        return Double.isFinite(floating(type, row.get(at)))
            ? scalar(type, row, at, true, out)
            : quoted(type, row, at, out);
      default:
        return type.isInteger() ? scalar(type, row, at, true, out) : quoted(type, row, at, out);
    }
  }

  private static double floating(DataType type, long bits) {
    return type.kind() == DataType.Kind.FLOAT
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  private int scalar(DataType type, Row row, int at, boolean iso, TextBuffer out) {
    long entry = row.get(at);
    switch (type.kind()) {
      case BOOLEAN:
        out.put(entry == 0 ? "false" : "true");
        break;
      case FLOAT:
        FloatText.writeFloat(Float.intBitsToFloat((int) entry), out);
        break;
      case DOUBLE:
        FloatText.write(Double.longBitsToDouble(entry), out);
        break;
      case DECIMAL:
        decimal(row.bytes(entry), Wire.offset(entry), Wire.length(entry), out);
        break;
      case STRING:
      case VARCHAR:
      case CHAR:
        out.put(row.bytes(entry), Wire.offset(entry), Wire.length(entry));
        break;
      case BINARY:
        ByteBuffer base64 =
            Base64.getEncoder()
                .encode(ByteBuffer.wrap(row.bytes(entry), Wire.offset(entry), Wire.length(entry)));
        out.put(base64.array(), 0, base64.limit());
        break;
      case DATE:
        times.date(entry, out);
        break;
      case DATETIME:
        times.instant(Math.floorDiv(entry, 1000), Math.floorMod(entry, 1000) * 1_000_000, iso, out);
        break;
      case TIMESTAMP:
        times.instant(entry, (int) row.get(at + 1), iso, out);
        return at + 2;
      default:
        out.putLong(entry);
    }
    return at + 1;
  }

  private static void decimal(byte[] bytes, int offset, int length, TextBuffer out) {
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] > '9') {
        out.put(new BigDecimal(new String(bytes, offset, length, US_ASCII)).toPlainString());
        return;
      }
    }
    out.put(bytes, offset, length);
  }

  private int quoted(DataType type, Row row, int at, TextBuffer out) {
    if (type.isText()) {
      long range = row.get(at);
      if (exact) {
        checkUtf8(row.bytes(range), Wire.offset(range), Wire.length(range));
      }
      jsonString(row.bytes(range), Wire.offset(range), Wire.length(range), out);
      return at + 1;
    }
    out.put('"');
    int next = scalar(type, row, at, true, out);
    out.put('"');
    return next;
  }

  private int array(DataType element, Row row, int start, TextBuffer out) {
    long count = row.get(start);
    int at = start + 1;
    TextBuffer target = out;
    out.put('[');
    for (int i = 0; i < count; i++) {
      if (i == maxItems) {
        out.put(",... " + count + " values");
        target = new TextBuffer(64);
      } else if (i > 0) {
        target.put(',');
      }
      at = item(element, row, at, target);
    }
    out.put(']');
    return at;
  }

  private int map(DataType type, Row row, int start, TextBuffer out) {
    int key = start + 2;
    int value = (int) row.get(start) + 1;
    out.put('{');
    for (int i = 0; i < row.get(start + 1); i++) {
      if (i > 0) {
        out.put(',');
      }
      if (row.get(key++) == 0) {
        key = quoted(type.child(0), row, key, out);
      } else {
        out.put("\"null\"");
      }
      out.put(':');
      value = item(type.child(1), row, value, out);
    }
    out.put('}');
    return value;
  }

  private int struct(List<Column> fields, Row row, int start, TextBuffer out) {
    int at = start;
    for (int i = 0; i < fields.size(); i++) {
      out.put(i == 0 ? '{' : ',');
      byte[] name = fields.get(i).name().getBytes(UTF_8);
      jsonString(name, 0, name.length, out);
      out.put(':');
      at = item(fields.get(i).type(), row, at, out);
    }
    out.put('}');
    return at;
  }

  private int item(DataType type, Row row, int at, TextBuffer out) {
    if (row.get(at) == 0) {
      return json(type, row, at + 1, out);
    }
    out.put("null");
    return at + 1;
  }

  /** A STRING may hold any bytes, but JSON and Excel take only Unicode. */
  public static void checkUtf8(byte[] bytes, int offset, int length) {
    if (!Utf8.isWellFormed(bytes, offset, length)) {
      throw new UnfitValue(
          "the text is not valid UTF-8. Export it with a query that casts it to BINARY, or leave the column out.");
    }
  }

  /** Writes UTF-8 text as a JSON string. */
  public static void jsonString(byte[] bytes, int offset, int length, TextBuffer out) {
    out.put('"');
    int end = offset + length;
    for (int from = offset; from < end; ) {
      int special = findSpecial(bytes, from, end, '"', '\\');
      out.put(bytes, from, special - from);
      if (special < end) {
        char c = (char) bytes[special];
        int shortForm = "\"\\\n\r\t".indexOf(c);
        out.put('\\');
        if (shortForm >= 0) {
          out.put("\"\\nrt".charAt(shortForm));
        } else {
          out.put((c < 16 ? "u000" : "u00") + Integer.toHexString(c));
        }
      }
      from = special + 1;
    }
    out.put('"');
  }

  /** The first control character, {@code one} or {@code other} in the range; else its end. */
  public static int findSpecial(byte[] bytes, int from, int end, char one, char other) {
    int at = from;
    // Eight bytes at a time: subtraction borrows into the high bit of the first byte that matches.
    for (int last = Math.min(end - 1, bytes.length - Long.BYTES); at <= last; at += Long.BYTES) {
      long word = Wire.getLong(bytes, at);
      long hits =
          ((word - ONES * ' ') | ((word ^ ONES * one) - ONES) | ((word ^ ONES * other) - ONES))
              & ~word
              & HIGH_BITS;
      if (hits != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(hits) >>> 3));
      }
    }
    while (at < end && (bytes[at] & 0xFF) >= ' ' && bytes[at] != one && bytes[at] != other) {
      at++;
    }
    return Math.min(at, end);
  }
}
