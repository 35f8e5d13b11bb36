package io.mcx.loader.convert;

import io.mcx.client.UnfitValue;
import io.mcx.client.record.RecordEncoder;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.DataType.Kind;
import io.mcx.client.text.TextBuffer;
import io.mcx.client.text.TimeText;
import io.mcx.client.text.ZoneOffsets;
import io.mcx.loader.parquet.Leaf;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import javax.annotation.Nullable;

/** Conversions of dates, times of day and timestamps. */
final class TimeConversions {
  private static final long DAY = 86_400;
  private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * DAY;
  private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * DAY;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final int NANOS = 1_000_000_000;

  private final Leaf leaf;
  private final DataType target;
  private final BytesTarget text;
  private final ZoneOffsets zone;
  private final TimeText times = new TimeText(ZoneOffset.UTC);
  private final long unitsPerSecond;
  private final int nanosPerUnit;

  TimeConversions(Leaf leaf, DataType target, BytesTarget text, ZoneId zone) {
    this.leaf = leaf;
    this.target = target;
    this.text = text;
    this.zone = new ZoneOffsets(zone);
    this.unitsPerSecond = TextBuffer.powerOfTen(leaf.scale());
    this.nanosPerUnit = (int) (NANOS / unitsPerSecond);
  }

  @Nullable
  Conversion conversion() {
    boolean takesInstants =
        target.kind() == Kind.DATETIME || target.kind() == Kind.TIMESTAMP || target.isText();
    switch (leaf.meaning()) {
      case TIME:
        return target.isText() ? (raw, bytes, out) -> putTimeOfDay(raw, out) : null;
      case DATE:
        return takesInstants || target.kind() == Kind.DATE
            ? (raw, bytes, out) -> putDate(raw, out)
            : null;
      case INT96:
        return takesInstants ? this::putInt96 : null;
      default:
        return takesInstants ? (raw, bytes, out) -> putTimestamp(raw, out) : null;
    }
  }

  private void putTimeOfDay(long units, RecordEncoder out) {
    if (units < 0 || units > DAY * unitsPerSecond) {
      throw new UnfitValue(units + " is not a time of day as " + leaf + ". Correct it.");
    }
    TimeText.timeOfDay(
        (int) (units / unitsPerSecond),
        (int) (units % unitsPerSecond) * nanosPerUnit,
        6,
        text.scratch());
    text.putScratch(out);
  }

  private void putDate(long day, RecordEncoder out) {
    if (target.kind() == Kind.DATE) {
      checkYear(day * DAY, "");
      out.putLong(day);
    } else if (target.isText()) {
      times.date(day, text.scratch());
      text.putScratch(out);
    } else {
      put(day * DAY, 0, false, out);
    }
  }

  private void putTimestamp(long units, RecordEncoder out) {
    long second = Math.floorDiv(units, unitsPerSecond);
    put(second, (int) (units - second * unitsPerSecond) * nanosPerUnit, leaf.isUtc(), out);
  }

  private void putInt96(long range, byte[] bytes, RecordEncoder out) {
    long nanos = Wire.getLong(bytes, Wire.offset(range));
    long day = Wire.getInt(bytes, Wire.offset(range) + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
    put(day * DAY + Math.floorDiv(nanos, NANOS), Math.floorMod(nanos, NANOS), true, out);
  }

  private void put(long second, int nanos, boolean utc, RecordEncoder out) {
    if (target.isText()) {
      times.instant(second, nanos, utc, text.scratch());
      text.putScratch(out);
      return;
    }
    if (second < FIRST_SECOND + DAY || second >= END_SECOND - DAY) {
      checkYear(
          second
              + (utc && second > FIRST_SECOND - DAY && second < END_SECOND + DAY
                  ? zone.offsetAt(second)
                  : 0),
          utc ? " in the project's zone or that of --zone" : "");
    }
    long instant = utc ? second : zone.instantOf(second);
    if (target.kind() == Kind.TIMESTAMP) {
      out.putTimestamp(instant, nanos);
    } else if (nanos % 1_000_000 == 0) {
      out.putLong(instant * 1000 + nanos / 1_000_000);
    } else {
      throw new UnfitValue(
          LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC)
              + " is finer than DATETIME's milliseconds. Load the column as TIMESTAMP.");
    }
  }

  private static void checkYear(long wallClockSecond, String where) {
    if (wallClockSecond < FIRST_SECOND || wallClockSecond >= END_SECOND) {
      throw new UnfitValue(
          LocalDate.ofEpochDay(Math.floorDiv(wallClockSecond, DAY))
              + where
              + " is outside MaxCompute's years 0001 to 9999. Correct it, or load the column as STRING with --type.");
    }
  }
}
