package io.mcx.local.model;

import java.util.List;
import java.util.Locale;

/** A cursor over the tokens of one statement. */
public final class Tokens {
  private static final Token END = new Token(Token.Kind.END, "");
  private final List<Token> tokens;
  private int at;

  public Tokens(String text) {
    tokens = Lexer.split(text);
    while (!tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";")) {
      tokens.remove(tokens.size() - 1);
    }
    if (tokens.stream().anyMatch(token -> token.is(";"))) {
      throw Refusal.unmodelled("several statements in one task");
    }
  }

  public static Refusal syntax(String fact) {
    return new Refusal(400, "ODPS-0130161", "Parse exception - " + fact + ".");
  }

  public Token peek(int ahead) {
    return at + ahead < tokens.size() ? tokens.get(at + ahead) : END;
  }

  public Token next() {
    Token token = peek(0);
    at++;
    return token;
  }

  public boolean atEnd() {
    return at >= tokens.size();
  }

  /** Moves past these keywords or symbols if they all come next. */
  public boolean accept(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!peek(i).is(words[i])) {
        return false;
      }
    }
    at += words.length;
    return true;
  }

  public void expect(String word) {
    if (!accept(word)) {
      throw unexpected("'" + word + "'");
    }
  }

  public Token expect(Token.Kind kind) {
    if (peek(0).kind != kind) {
      throw unexpected("a " + kind.name().toLowerCase(Locale.ROOT));
    }
    return next();
  }

  /** A name, in lower case. */
  public String name() {
    if (peek(0).kind != Token.Kind.WORD && peek(0).kind != Token.Kind.QUOTED) {
      throw unexpected("a name");
    }
    return next().text.toLowerCase(Locale.ROOT);
  }

  public int integer() {
    if (peek(0).kind != Token.Kind.NUMBER || !peek(0).text.matches("\\d{1,9}")) {
      throw unexpected("a whole number");
    }
    return Integer.parseInt(next().text);
  }

  public Refusal unexpected(String wanted) {
    return syntax("expected " + wanted + ", but found " + peek(0));
  }
}
