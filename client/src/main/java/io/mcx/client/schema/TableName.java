package io.mcx.client.schema;

import io.mcx.client.McxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table and its project. Names ignore case, and are kept in lower case. */
public final class TableName {
  private static final Pattern NAME = Pattern.compile("(?:([a-z]\\w*)\\.)?([a-z]\\w{0,127})");

  private final String project;
  private final String table;

  private TableName(String project, String table) {
    this.project = project;
    this.table = table;
  }

  /** The default project is empty where there is no connection. */
  public static TableName parse(String text, String defaultProject) {
    Matcher name = NAME.matcher(text.strip().replace("`", "").toLowerCase(Locale.ROOT));
    if (!name.matches()) {
      throw McxException.usage(
          "'"
              + text
              + "' is not a table name. A name is a letter, then up to 127 letters, digits or _.");
    }
    return new TableName(name.group(1) == null ? defaultProject : name.group(1), name.group(2));
  }

  public String project() {
    return project;
  }

  public String table() {
    return table;
  }

  /** Its path at the REST and Tunnel endpoints. */
  public String resource() {
    return "/projects/" + project + "/tables/" + table;
  }

  public String sql() {
    return (project.isEmpty() ? "" : SqlText.name(project) + ".") + SqlText.name(table);
  }

  @Override
  public String toString() {
    return project.isEmpty() ? table : project + "." + table;
  }
}
