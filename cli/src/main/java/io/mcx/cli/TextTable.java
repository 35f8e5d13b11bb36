package io.mcx.cli;

import static java.util.stream.Collectors.joining;

import io.mcx.client.text.TextWidth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Prints rows in columns that line up, also with Chinese text. A long result comes in pages. */
final class TextTable {
  private static final int PAGE_CHARACTERS = 4 << 20;
  /** A longer cell runs on, and does not widen every other row. */
  private static final int WIDEST = 120;

  private final Console console;
  private final List<String> header;
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;
  private long characters;
  private boolean started;

  TextTable(Console console, List<String> header) {
    this.console = console;
    widths = new int[header.size()];
    this.header = measured(header);
  }

  /** Null is NULL. */
  void add(List<String> cells) {
    rows.add(measured(cells));
    if (characters > PAGE_CHARACTERS) {
      printPage();
    }
  }

  void finish() {
    printPage();
    console.result(rule());
  }

  private List<String> measured(List<String> cells) {
    List<String> shown = new ArrayList<>();
    for (String cell : cells) {
      String text = cell == null ? "NULL" : Console.printable(cell).replace("\n", "\\n");
      widths[shown.size()] = Math.max(widths[shown.size()], Math.min(WIDEST, TextWidth.of(text)));
      characters += text.length() + 20;
      shown.add(text);
    }
    return shown;
  }

  private void printPage() {
    if (!started) {
      console.result(rule());
      print(header);
      console.result(rule());
    }
    started = true;
    rows.forEach(this::print);
    rows.clear();
    characters = 0;
  }

  private void print(List<String> cells) {
    StringBuilder line = new StringBuilder("|");
    for (int i = 0; i < widths.length; i++) {
      line.append(' ')
          .append(cells.get(i))
          .append(" ".repeat(Math.max(0, widths[i] - TextWidth.of(cells.get(i)))))
          .append(" |");
    }
    console.result(line.toString());
  }

  private String rule() {
    return Arrays.stream(widths)
        .mapToObj(width -> "-".repeat(width + 2))
        .collect(joining("+", "+", "+"));
  }
}
