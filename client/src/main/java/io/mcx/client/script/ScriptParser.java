package io.mcx.client.script;

import io.mcx.client.McxException;
import java.util.ArrayList;
import java.util.List;

/** Splits a script at the semicolons that are outside quotes and comments. */
public final class ScriptParser {
  private final String name;
  private final String text;
  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder sql = new StringBuilder();
  private final StringBuilder command = new StringBuilder();
  private final StringBuilder outline = new StringBuilder();
  private int at;
  private int line = 1;
  private int firstLine;
  private boolean atLineStart = true;

  private ScriptParser(String name, String text) {
    this.name = name;
    this.text = text;
  }

  /** The name is for messages. The last statement needs no semicolon. */
  public static List<Statement> parse(String name, String text) {
    ScriptParser parser = new ScriptParser(name, text);
    while (parser.at < text.length()) {
      parser.step();
    }
    parser.endStatement();
    return parser.statements;
  }

  private void step() {
    char c = text.charAt(at);
    if (c == ';') {
      take(at + 1);
      endStatement();
    } else if (c == '#' && atLineStart) {
      take(endOfLine());
    } else if (text.startsWith("--", at) && !isJarOption()) {
      space(take(endOfLine()));
    } else if (text.startsWith("/*", at) && !isJarCommand()) {
      int close = text.indexOf("*/", at + 2);
      space(take(close < 0 ? unclosed("comment") : close + 2));
    } else if (Character.isWhitespace(c) || c == '\u00A0' || c == '\uFEFF') {
      take(at + 1);
      space(c == '\n' ? "\n" : " ");
    } else if (c == '\'' || c == '"' || c == '`') {
      String quoted = token(endOfQuote(c));
      outline.append(c == '`' ? quoted : "?");
    } else {
      int end = at + 1;
      while (isWordPart(c) && end < text.length() && isWordPart(text.charAt(end))) {
        end++;
      }
      String word = token(end);
      outline.append(Character.isDigit(c) ? "?" : word);
    }
  }

  private boolean isJarCommand() {
    return command.length() > 3 && command.substring(0, 4).equalsIgnoreCase("jar ");
  }

  /** A driver's own options, such as {@code --columns}, are not comments. */
  private boolean isJarOption() {
    return isJarCommand()
        && !atLineStart
        && at + 2 < text.length()
        && Character.isLetter(text.charAt(at + 2));
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private int endOfQuote(char quote) {
    for (int i = at + 1; i < text.length(); i++) {
      if (text.charAt(i) == quote) {
        return i + 1;
      } else if (text.charAt(i) == '\\' && quote != '`') {
        i++;
      }
    }
    return unclosed("quote " + quote);
  }

  private int unclosed(String what) {
    throw McxException.usage(
        name + ", line " + line + ": the " + what + " is never closed. Nothing was run.");
  }

  private String take(int end) {
    String taken = text.substring(at, end);
    for (; at < end; at++) {
      char c = text.charAt(at);
      line += c == '\n' ? 1 : 0;
      atLineStart = c == '\n' || (atLineStart && Character.isWhitespace(c));
    }
    return taken;
  }

  private String token(int end) {
    if (command.length() == 0) {
      firstLine = line;
    }
    String token = take(end);
    sql.append(token);
    command.append(token);
    return token;
  }

  private void space(String written) {
    if (command.length() > 0) {
      sql.append(written);
      if (command.charAt(command.length() - 1) != ' ') {
        command.append(' ');
        outline.append(' ');
      }
    }
  }

  private void endStatement() {
    if (command.length() > 0) {
      statements.add(
          new Statement(
              name + ", line " + firstLine,
              sql.toString().strip(),
              command.toString().strip(),
              outline.toString().strip()));
    }
    sql.setLength(0);
    command.setLength(0);
    outline.setLength(0);
  }
}
