package io.mcx.cli;

import com.google.common.base.Strings;
import io.mcx.client.Progress;
import java.time.Duration;

/** A bar on a terminal; a plain line every few seconds in a pipe. */
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final int BAR_CELLS = 16;
  private static final long BAR_NANOS = 200_000_000L;
  private static final long LINE_NANOS = 5_000_000_000L;

  private final Console console;
  private final long start = System.nanoTime();
  private long shownAt = start;
  private int shownWidth;
  private long expected;
  private long rows;
  private long bytes;

  ProgressDisplay(Console console) {
    this.console = console;
  }

  @Override
  public synchronized void expect(long more) {
    expected += more;
  }

  @Override
  public synchronized void advance(long moreRows, long moreBytes) {
    rows += moreRows;
    bytes += moreBytes;
    long now = System.nanoTime();
    if (console.isQuiet()
        || rows <= 0
        || now - shownAt < (console.isTerminal ? BAR_NANOS : LINE_NANOS)) {
      return;
    }
    shownAt = now;
    double share = Math.min(1, (double) rows / expected);
    String line =
        Figures.grouped(rows)
            + " of "
            + Figures.count(expected, "row")
            + ", "
            + Figures.tenths(bytes * 1e3 / (now - start))
            + " MB/s, "
            + Figures.time(Duration.ofNanos((long) ((now - start) * (1 / share - 1))))
            + " left";
    if (console.isTerminal) {
      line =
          "[" + Strings.padEnd("#".repeat((int) (share * BAR_CELLS)), BAR_CELLS, '.') + "] " + line;
      console.err.print("\r" + Strings.padEnd(line, shownWidth, ' '));
      shownWidth = line.length();
    } else {
      console.err.println(line);
    }
  }

  @Override
  public synchronized void notice(String message) {
    close();
    console.notice(message);
  }

  /** Erases the bar. */
  @Override
  public synchronized void close() {
    if (shownWidth > 0) {
      console.err.print("\r" + " ".repeat(shownWidth) + "\r");
    }
    shownWidth = 0;
  }
}
