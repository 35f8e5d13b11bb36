package io.mcx.udf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mcx.scalar.ScalarText;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.StringJoiner;
import javax.annotation.Nullable;

/** A row as Python 3's {@code repr} prints a tuple. Dates and times are quoted text. */
final class PythonTuple {
  private PythonTuple() {}

  static String of(Object[] row, ScalarText text) {
    StringJoiner tuple = new StringJoiner(", ", "(", row.length == 1 ? ",)" : ")");
    for (Object value : row) {
      tuple.add(repr(value, text));
    }
    return tuple.toString();
  }

  private static String repr(@Nullable Object value, ScalarText text) {
    if (value == null) {
      return "None";
    } else if (value instanceof Boolean) {
      return (Boolean) value ? "True" : "False";
    } else if (value instanceof BigDecimal) {
      return "Decimal('" + text.of(value) + "')";
    } else if (value instanceof Number) {
      return text.of(value).replace("NaN", "nan").replace("Infinity", "inf");
    } else if (value instanceof byte[]) {
      return "b" + quote(new String((byte[]) value, ISO_8859_1), true);
    }
    return quote(text.of(value), false);
  }

  private static String quote(String text, boolean asciiOnly) {
    char quote = text.indexOf('\'') >= 0 && text.indexOf('"') < 0 ? '"' : '\'';
    StringBuilder out = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c == quote || c == '\\') {
        out.append('\\').append((char) c);
      } else if (c == '\t' || c == '\n' || c == '\r') {
        out.append('\\').append(c == '\t' ? 't' : c == '\n' ? 'n' : 'r');
      } else if (isPrintable(c) && (c < 0x80 || !asciiOnly)) {
        out.appendCodePoint(c);
      } else {
        String escape = c < 0x100 ? "\\x%02x" : c < 0x10000 ? "\\u%04x" : "\\U%08x";
        out.append(String.format(Locale.ROOT, escape, c));
      }
    }
    return out.append(quote).toString();
  }

  private static boolean isPrintable(int c) {
    switch (Character.getType(c)) {
      case Character.CONTROL:
      case Character.FORMAT:
      case Character.SURROGATE:
      case Character.PRIVATE_USE:
      case Character.LINE_SEPARATOR:
      case Character.PARAGRAPH_SEPARATOR:
        return false;
      case Character.UNASSIGNED:
        // Java 8 knows Unicode 6.2 only. Emoji and ideographs added since are printable.
        return (c >= 0x1F300 && c <= 0x1FAFF) || (c >= 0x20000 && c <= 0x323AF);
      case Character.SPACE_SEPARATOR:
        return c == ' ';
      default:
        return true;
    }
  }
}
