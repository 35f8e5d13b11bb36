package io.mcx.local.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Strings;
import io.mcx.local.model.Field;
import io.mcx.local.model.Types;
import io.mcx.local.store.RowCursor;
import io.mcx.local.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The text of a query's first 10,000 rows. */
public final class ResultText {
  public static final int MAX_ROWS = 10_000;

  private ResultText() {}

  static String of(Session session, Rows result, boolean drawn) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(
        result.columns.stream()
            .map(column -> drawn ? column.name : quoted(column.name))
            .collect(toList()));
    try (RowCursor cursor = session.lease.read(result)) {
      for (Object[] row = cursor.next();
          row != null && lines.size() <= MAX_ROWS;
          row = cursor.next()) {
        List<String> cells = new ArrayList<>();
        for (Field column : result.columns) {
          Object value = row[cells.size()];
          String text = session.casts.text(value, column.type);
          cells.add(
              drawn
                  ? text
                  : value == null ? "\\N" : Types.isNumber(column.type) ? text : quoted(text));
        }
        lines.add(cells);
      }
    }
    return drawn
        ? draw(lines)
        : lines.stream().map(cells -> String.join(",", cells) + "\n").collect(joining());
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }

  private static String draw(List<List<String>> lines) {
    int[] widths = new int[lines.get(0).size()];
    Arrays.setAll(
        widths,
        i -> Math.min(80, lines.stream().mapToInt(cells -> cells.get(i).length()).max().orElse(0)));
    String rule =
        Arrays.stream(widths)
            .mapToObj(width -> "-".repeat(width + 2))
            .collect(joining("+", "+", "+\n"));
    StringBuilder text = new StringBuilder(rule);
    for (int line = 0; line < lines.size(); line++) {
      for (int i = 0; i < widths.length; i++) {
        text.append("| ").append(Strings.padEnd(lines.get(line).get(i), widths[i] + 1, ' '));
      }
      text.append("|\n").append(line == 0 ? rule : "");
    }
    return text.append(rule).toString();
  }
}
