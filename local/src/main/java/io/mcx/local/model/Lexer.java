package io.mcx.local.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a statement into tokens, and decodes its strings as MaxCompute does. */
final class Lexer {
  private static final Pattern SPACE =
      Pattern.compile("[\\s\\u00A0\\u3000]++|--[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);
  private static final Pattern NUMBER =
      Pattern.compile("(?i)(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?(bd|[lsydf])?(?![\\p{L}\\w])");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\w]++");
  private static final Pattern SYMBOL =
      Pattern.compile("<=>|[<>!=]=|<>|\\|\\||->|[-+*/%=<>()\\[\\],.;:&|^~!]");
  private static final Pattern QUOTED = Pattern.compile("`(?:[^`]++|``)++`");
  private static final Pattern CODE = Pattern.compile("u\\p{XDigit}{4}|[0-3][0-7]{2}");

  private final String text;
  private final Matcher matcher;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(String text) {
    this.text = text;
    this.matcher = SPACE.matcher(text);
  }

  static List<Token> split(String text) {
    Lexer lexer = new Lexer(text);
    while (lexer.at < text.length()) {
      lexer.step();
    }
    return lexer.tokens;
  }

  private void step() {
    char c = text.charAt(at);
    if (c == '\'' || c == '"') {
      string(c);
    } else if (take(SPACE)) {
      return;
    } else if (take(QUOTED)) {
      add(Token.Kind.QUOTED, text.substring(matcher.start() + 1, at - 1).replace("``", "`"));
    } else if (take(NUMBER)) {
      add(Token.Kind.NUMBER, matcher.group());
    } else if (take(WORD)) {
      add(Token.Kind.WORD, matcher.group());
    } else if (take(SYMBOL)) {
      add(Token.Kind.SYMBOL, matcher.group());
    } else {
      throw Tokens.syntax(
          "unexpected character '" + Character.toString(text.codePointAt(at)) + "'");
    }
  }

  private boolean take(Pattern pattern) {
    boolean found = matcher.usePattern(pattern).region(at, text.length()).lookingAt();
    at = found ? matcher.end() : at;
    return found;
  }

  private void add(Token.Kind kind, String value) {
    tokens.add(new Token(kind, value));
  }

  private void string(char quote) {
    StringBuilder bytes = new StringBuilder();
    StringBuilder characters = new StringBuilder();
    // Adjacent strings are one string, so 'it''s' has no quote in it.
    if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).kind == Token.Kind.STRING) {
      bytes.append(tokens.remove(tokens.size() - 1).text);
    }
    at++;
    for (char c = nextInString(); c != quote; c = nextInString()) {
      if (c != '\\') {
        characters.append(c);
      } else if (!take(CODE)) {
        characters.append(escaped(nextInString()));
      } else if (matcher.group().startsWith("u")) {
        characters.append((char) Integer.parseInt(matcher.group().substring(1), 16));
      } else {
        bytes.append(drain(characters)).append((char) Integer.parseInt(matcher.group(), 8));
      }
    }
    add(Token.Kind.STRING, bytes.append(drain(characters)).toString());
  }

  private static String drain(StringBuilder characters) {
    String bytes = new String(characters.toString().getBytes(UTF_8), ISO_8859_1);
    characters.setLength(0);
    return bytes;
  }

  private char nextInString() {
    if (at == text.length()) {
      throw Tokens.syntax("a string is never closed");
    }
    return text.charAt(at++);
  }

  private static String escaped(char c) {
    int known = "0btnrZ".indexOf(c);
    // LIKE needs the backslash before its two wildcards.
    return known >= 0
        ? "\0\b\t\n\r\032".substring(known, known + 1)
        : (c == '%' || c == '_' ? "\\" : "") + c;
  }
}
