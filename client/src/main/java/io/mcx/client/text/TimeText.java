package io.mcx.client.text;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Writes dates and times in the proleptic Gregorian calendar. For one thread. */
public final class TimeText {
  private static final int DAY = 86_400;

  private final ZoneOffsets offsets;
  private final TextBuffer lastDate = new TextBuffer(24);
  private long lastDay = Long.MIN_VALUE;

  public TimeText(ZoneId zone) {
    offsets = new ZoneOffsets(zone);
  }

  /** {@code 2022-06-01}. */
  public void date(long epochDay, TextBuffer out) {
    if (epochDay != lastDay) {
      remember(epochDay);
    }
    out.put(lastDate.bytes(), 0, lastDate.size());
  }

  private void remember(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    lastDay = epochDay;
    lastDate.clear();
    if (date.getYear() < 0 || date.getYear() > 9999) {
      lastDate.put(date.toString());
      return;
    }
    lastDate.putDigits(date.getYear(), 4);
    lastDate.put('-');
    lastDate.putDigits(date.getMonthValue(), 2);
    lastDate.put('-');
    lastDate.putDigits(date.getDayOfMonth(), 2);
  }

  /**
   * {@code 2022-06-01 13:14:15}, or with {@code iso} {@code 2022-06-01T13:14:15+08:00}. A fraction
   * has three, six or nine digits.
   */
  public void instant(long epochSecond, int nanos, boolean iso, TextBuffer out) {
    int offset = offsets.offsetAt(epochSecond);
    long day = Math.floorDiv(epochSecond + offset, DAY);
    date(day, out);
    out.put(iso ? 'T' : ' ');
    timeOfDay((int) (epochSecond + offset - day * DAY), nanos, 3, out);
    if (iso) {
      out.put(offset == 0 ? "+00:00" : ZoneOffset.ofTotalSeconds(offset).getId());
    }
  }

  /** {@code 13:14:15}, and a fraction of at least {@code leastDigits} digits if there is one. */
  public static void timeOfDay(int second, int nanos, int leastDigits, TextBuffer out) {
    // Eight digits, with a zero where each colon goes.
    long digits =
        TextBuffer.eightDigits(second / 3600 * 1_000_000L + second / 60 % 60 * 1000L + second % 60);
    out.putWord(digits + ((long) (':' - '0') << 16 | (long) (':' - '0') << 40), Long.BYTES);
    if (nanos == 0) {
      return;
    }
    out.put('.');
    if (nanos % 1000 != 0) {
      out.putDigits(nanos, 9);
    } else if (nanos % 1_000_000 != 0 || leastDigits > 3) {
      out.putDigits(nanos / 1000, 6);
    } else {
      out.putDigits(nanos / 1_000_000, 3);
    }
  }
}
