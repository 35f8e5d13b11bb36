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
import java.util.function.Function;

/** Makes the writers of plain text and of JSON for each type. They are for one thread. */
public final class ValueText {
  private final ZoneId zone;
  private final int maxItems;
  private final boolean exact;

  /** Writes every value whole, and refuses text that JSON cannot hold. */
  public ValueText(ZoneId zone) {
    this(zone, Integer.MAX_VALUE, true);
  }

  private ValueText(ZoneId zone, int maxItems, boolean exact) {
    this.zone = zone;
    this.maxItems = maxItems;
    this.exact = exact;
  }

  /** For a terminal: a longer list than {@code maxItems} is shown by its start and its length. */
  public static ValueText forDisplay(ZoneId zone, int maxItems) {
    return new ValueText(zone, maxItems, false);
  }

  /** Gives the text of each column of a row; null for NULL. */
  public Function<Row, List<String>> cells(List<Column> columns) {
    ValueWriter[] writers =
        columns.stream().map(column -> text(column.type())).toArray(ValueWriter[]::new);
    TextBuffer scratch = new TextBuffer(64);
    return row -> {
      String[] cells = new String[writers.length];
      for (int i = 0; i < cells.length; i++) {
        if (row.start(i) != Row.NULL) {
          writers[i].write(row, row.start(i), scratch.clear());
          cells[i] = scratch.toString();
        }
      }
      return Arrays.asList(cells);
    };
  }

  /** Unescaped text. A nested value is JSON. */
  public ValueWriter text(DataType type) {
    return type.isNested() ? json(type) : scalar(type, false);
  }

  public ValueWriter json(DataType type) {
    switch (type.kind()) {
      case ARRAY:
        return array(json(type.child(0)));
      case MAP:
        return map(quoted(type.child(0)), json(type.child(1)));
      case STRUCT:
        return struct(type.children());
      case FLOAT:
      case DOUBLE:
        boolean isFloat = type.kind() == DataType.Kind.FLOAT;
        ValueWriter number = scalar(type, true);
        ValueWriter string = quoted(type);
        return (row, at, out) ->
            (Double.isFinite(
                        isFloat
                            ? Float.intBitsToFloat((int) row.get(at))
                            : Double.longBitsToDouble(row.get(at)))
                    ? number
                    : string)
                .write(row, at, out);
      default:
        return type.isInteger() || type.kind() == DataType.Kind.BOOLEAN
            ? scalar(type, true)
            : quoted(type);
    }
  }

  private ValueWriter scalar(DataType type, boolean iso) {
    switch (type.kind()) {
      case BOOLEAN:
        return (row, at, out) -> {
          out.put(row.get(at) == 0 ? "false" : "true");
          return at + 1;
        };
      case FLOAT:
        return (row, at, out) -> {
          FloatText.writeFloat(Float.intBitsToFloat((int) row.get(at)), out);
          return at + 1;
        };
      case DOUBLE:
        return (row, at, out) -> {
          FloatText.write(Double.longBitsToDouble(row.get(at)), out);
          return at + 1;
        };
      case DECIMAL:
        return ValueText::decimal;
      case STRING:
      case VARCHAR:
      case CHAR:
        return ValueText::bytes;
      case BINARY:
        return ValueText::base64;
      case DATE:
      case DATETIME:
      case TIMESTAMP:
        return time(type.kind(), iso);
      default:
        return (row, at, out) -> {
          out.putLong(row.get(at));
          return at + 1;
        };
    }
  }

  private ValueWriter time(DataType.Kind kind, boolean iso) {
    TimeText times = new TimeText(zone);
    return (row, at, out) -> {
      long entry = row.get(at);
      if (kind == DataType.Kind.TIMESTAMP) {
        times.instant(entry, (int) row.get(at + 1), iso, out);
        return at + 2;
      } else if (kind == DataType.Kind.DATE) {
        times.date(entry, out);
      } else {
        times.instant(Math.floorDiv(entry, 1000), Math.floorMod(entry, 1000) * 1_000_000, iso, out);
      }
      return at + 1;
    };
  }

  private static int bytes(Row row, int at, TextBuffer out) {
    long range = row.get(at);
    out.put(row.bytes(range), Wire.offset(range), Wire.length(range));
    return at + 1;
  }

  private static int base64(Row row, int at, TextBuffer out) {
    long range = row.get(at);
    ByteBuffer base64 =
        Base64.getEncoder()
            .encode(ByteBuffer.wrap(row.bytes(range), Wire.offset(range), Wire.length(range)));
    out.put(base64.array(), 0, base64.limit());
    return at + 1;
  }

  /** As it arrived, unless that has an exponent. */
  private static int decimal(Row row, int at, TextBuffer out) {
    long range = row.get(at);
    int start = out.size();
    int end = Wire.offset(range) + Wire.length(range);
    if (out.putPlain(row.bytes(range), Wire.offset(range), end, 'E', 'e') < end) {
      out.truncate(start)
          .put(
              new BigDecimal(
                      new String(
                          row.bytes(range), Wire.offset(range), Wire.length(range), US_ASCII))
                  .toPlainString());
    }
    return at + 1;
  }

  private ValueWriter quoted(DataType type) {
    if (type.isText()) {
      return (row, at, out) -> {
        long range = row.get(at);
        if (exact) {
          checkUtf8(row.bytes(range), Wire.offset(range), Wire.length(range));
        }
        jsonString(row.bytes(range), Wire.offset(range), Wire.length(range), out);
        return at + 1;
      };
    }
    ValueWriter inner = scalar(type, true);
    return (row, at, out) -> {
      out.put('"');
      int next = inner.write(row, at, out);
      out.put('"');
      return next;
    };
  }

  private ValueWriter array(ValueWriter element) {
    return (row, start, out) -> {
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
    };
  }

  private static ValueWriter map(ValueWriter keys, ValueWriter values) {
    return (row, start, out) -> {
      int key = start + 2;
      int value = (int) row.get(start) + 1;
      out.put('{');
      for (int i = 0; i < row.get(start + 1); i++) {
        if (i > 0) {
          out.put(',');
        }
        if (row.get(key++) == 0) {
          key = keys.write(row, key, out);
        } else {
          out.put("\"null\"");
        }
        out.put(':');
        value = item(values, row, value, out);
      }
      out.put('}');
      return value;
    };
  }

  private ValueWriter struct(List<Column> fields) {
    byte[][] keys = objectKeys(fields);
    ValueWriter[] writers =
        fields.stream().map(field -> json(field.type())).toArray(ValueWriter[]::new);
    return (row, start, out) -> {
      int at = start;
      for (int i = 0; i < keys.length; i++) {
        out.put(keys[i], 0, keys[i].length);
        at = item(writers[i], row, at, out);
      }
      out.put('}');
      return at;
    };
  }

  /** For each field of a JSON object, what goes before its value. */
  public static byte[][] objectKeys(List<Column> fields) {
    byte[][] keys = new byte[fields.size()][];
    TextBuffer key = new TextBuffer(64);
    for (int i = 0; i < keys.length; i++) {
      byte[] name = fields.get(i).name().getBytes(UTF_8);
      key.clear().put(i == 0 ? '{' : ',');
      jsonString(name, 0, name.length, key);
      key.put(':');
      keys[i] = Arrays.copyOf(key.bytes(), key.size());
    }
    return keys;
  }

  private static int item(ValueWriter writer, Row row, int at, TextBuffer out) {
    if (row.get(at) == 0) {
      return writer.write(row, at + 1, out);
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

  private static void jsonString(byte[] bytes, int offset, int length, TextBuffer out) {
    out.put('"');
    int end = offset + length;
    for (int at = out.putPlain(bytes, offset, end, '"', '\\');
        at < end;
        at = out.putPlain(bytes, at + 1, end, '"', '\\')) {
      char c = (char) bytes[at];
      int shortForm = "\"\\\n\r\t".indexOf(c);
      out.put('\\');
      if (shortForm >= 0) {
        out.put("\"\\nrt".charAt(shortForm));
      } else {
        out.put((c < 16 ? "u000" : "u00") + Integer.toHexString(c));
      }
    }
    out.put('"');
  }
}
