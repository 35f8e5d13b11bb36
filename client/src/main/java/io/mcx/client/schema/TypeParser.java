package io.mcx.client.schema;

import io.mcx.client.McxException;
import io.mcx.client.schema.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the text of a type. */
final class TypeParser {
  private final String text;
  private int at;

  TypeParser(String text) {
    this.text = text;
  }

  DataType whole() {
    DataType type = type(0);
    skipSpaces();
    if (at < text.length()) {
      throw unknown();
    }
    return type;
  }

  private DataType type(int depth) {
    if (depth > DataType.MAX_DEPTH) {
      throw unknown();
    }
    try {
      Kind kind = Kind.valueOf(word().toUpperCase(Locale.ROOT));
      switch (kind) {
        case DECIMAL:
          if (!accept('(')) {
            return DataType.of(kind);
          }
          return closing(')', DataType.decimal(number(), accept(',') ? number() : 0));
        case CHAR:
        case VARCHAR:
          expect('(');
          return closing(')', DataType.sized(kind, number()));
        case ARRAY:
          expect('<');
          return closing('>', DataType.array(type(depth + 1)));
        case MAP:
          expect('<');
          return closing('>', DataType.map(closing(',', type(depth + 1)), type(depth + 1)));
        case STRUCT:
          expect('<');
          return closing('>', DataType.struct(fields(depth + 1)));
        default:
          return DataType.of(kind);
      }
    } catch (IllegalArgumentException notKindOrNumber) {
      throw unknown();
    }
  }

  private List<Column> fields(int depth) {
    List<Column> fields = new ArrayList<>();
    do {
      String name = word();
      expect(':');
      fields.add(new Column(name, type(depth)));
    } while (accept(','));
    return fields;
  }

  private int number() {
    return Integer.parseInt(word());
  }

  private String word() {
    boolean quoted = accept('`');
    int start = at;
    while (at < text.length() && (quoted ? "`" : "<>(),: ").indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String word = text.substring(start, at);
    if (quoted) {
      expect('`');
    }
    return word;
  }

  private DataType closing(char bracket, DataType type) {
    expect(bracket);
    return type;
  }

  private void expect(char c) {
    if (!accept(c)) {
      throw unknown();
    }
  }

  private boolean accept(char c) {
    skipSpaces();
    boolean found = at < text.length() && text.charAt(at) == c;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpaces() {
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
  }

  private McxException unknown() {
    return McxException.usage(
        "'"
            + text
            + "' is not a type that mcx knows. Types look like BIGINT, DECIMAL(10,2) or ARRAY<STRING>.");
  }
}
