package io.mcx.cli;

import java.time.Duration;

/** Counts, sizes and times as people read them. */
final class Figures {
  private Figures() {}

  /** Such as {@code 1,257 rows}. */
  static String count(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  static String grouped(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  static String bytes(long bytes) {
    return bytes < 100_000 ? count(bytes, "byte") : tenths(bytes / 1e6) + " MB";
  }

  static String time(Duration time) {
    return time.toSeconds() < 100
        ? tenths(time.toMillis() / 1e3) + " s"
        : time.toMinutes() + " min " + time.toSecondsPart() + " s";
  }

  static String tenths(double value) {
    long tenths = Math.round(value * 10);
    return grouped(tenths / 10) + "." + tenths % 10;
  }
}
