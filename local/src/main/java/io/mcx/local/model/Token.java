package io.mcx.local.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/** A piece of a statement. */
public final class Token {
  /** QUOTED is a name in backticks. */
  public enum Kind {
    WORD,
    QUOTED,
    STRING,
    NUMBER,
    SYMBOL,
    END
  }

  public final Kind kind;
  /** Without quotes and escapes. That of a STRING has one character for each byte. */
  public final String text;

  Token(Kind kind, String text) {
    this.kind = kind;
    this.text = text;
  }

  /** Whether this is the keyword or the symbol. */
  public boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  public byte[] bytes() {
    return text.getBytes(ISO_8859_1);
  }

  @Override
  public String toString() {
    return kind == Kind.END
        ? "the end"
        : "'" + (kind == Kind.STRING ? new String(bytes(), UTF_8) : text) + "'";
  }
}
