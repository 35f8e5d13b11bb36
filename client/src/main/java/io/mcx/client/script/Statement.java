package io.mcx.client.script;

import java.util.Locale;
import java.util.regex.Pattern;

/** One statement of a script. */
public final class Statement {
  private final String place;
  private final String sql;
  private final String command;
  private final String outline;

  Statement(String place, String sql, String command, String outline) {
    this.place = place;
    this.sql = sql;
    this.command = command;
    this.outline = outline;
  }

  /** Its file and first line. */
  public String place() {
    return place;
  }

  /** As written, with comments, since some are hints. */
  public String sql() {
    return sql;
  }

  /** Without comments, and with one space for any run of them outside quotes. */
  public String command() {
    return command;
  }

  /** As {@link #command}, with {@code ?} for each string and number: it holds no values. */
  public String outline() {
    return outline;
  }

  /** Whether it returns rows and changes none. */
  public boolean isQuery() {
    String words = outline.toLowerCase(Locale.ROOT).replaceAll("`[^`]*+`", "``");
    return words.matches("(?s)[( ]*+(select|with|values|from)\\b.*")
        && !Pattern.compile("\\binsert (into|overwrite)\\b").matcher(words).find();
  }
}
