package io.mcx.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Char;
import com.aliyun.odps.data.Varchar;
import com.aliyun.odps.io.BigDecimalWritable;
import com.aliyun.odps.io.BooleanWritable;
import com.aliyun.odps.io.ByteWritable;
import com.aliyun.odps.io.BytesWritable;
import com.aliyun.odps.io.DateWritable;
import com.aliyun.odps.io.DatetimeWritable;
import com.aliyun.odps.io.DoubleWritable;
import com.aliyun.odps.io.FloatWritable;
import com.aliyun.odps.io.IntWritable;
import com.aliyun.odps.io.LongWritable;
import com.aliyun.odps.io.NullWritable;
import com.aliyun.odps.io.ShortWritable;
import com.aliyun.odps.io.Text;
import com.aliyun.odps.io.TimestampWritable;
import com.aliyun.odps.io.Writable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.Locale;
import javax.annotation.Nullable;

/** Writes a scalar, given as a Java object or a Writable, whatever the JVM's zone and locale. */
public final class ScalarText {
  /** The setting that names a project's time zone. */
  public static final String ZONE_SETTING = "odps.sql.timezone";

  private static final long DAY_MILLIS = 86_400_000;
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private final ZoneId zone;

  /** Takes the value of {@link #ZONE_SETTING}; the service's default is Shanghai. */
  public ScalarText(@Nullable String zone) {
    this.zone = ZoneId.of(zone == null || zone.isEmpty() ? "Asia/Shanghai" : zone);
  }

  /**
   * One immutable form for each type: Long, Float, Double, Boolean, BigDecimal, String, byte[],
   * LocalDate or Instant. Nothing in it is shared with a Writable that may be reused.
   */
  @Nullable
  @SuppressWarnings("JavaUtilDate") // The SDK delivers DATETIME as java.util.Date.
  public static Object plain(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof Long) {
      return value;
    } else if (value instanceof Writable) {
      return plain(unwrap((Writable) value));
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof java.sql.Date) {
      // Some parts of the SDK build a DATE at midnight GMT, others at midnight in the JVM's zone.
      java.sql.Date date = (java.sql.Date) value;
      return date.getTime() % DAY_MILLIS == 0
          ? LocalDate.ofEpochDay(date.getTime() / DAY_MILLIS)
          : date.toLocalDate();
    } else if (value instanceof Date) {
      return ((Date) value).toInstant();
    } else if (value instanceof ZonedDateTime) {
      return ((ZonedDateTime) value).toInstant();
    } else if (value instanceof Binary) {
      return ((Binary) value).data().clone();
    } else if (value instanceof Char || value instanceof Varchar) {
      return value.toString();
    } else if (value instanceof byte[]) {
      return new String((byte[]) value, UTF_8);
    } else if (value instanceof Number
        || value instanceof Boolean
        || value instanceof LocalDate
        || value instanceof Instant) {
      return value;
    }
    throw notScalar(value);
  }

  @Nullable
  private static Object unwrap(Writable value) {
    if (value instanceof Text) {
      return value.toString();
    } else if (value instanceof DateWritable) {
      return ((DateWritable) value).getDate();
    } else if (value instanceof DatetimeWritable) {
      return ((DatetimeWritable) value).getDatetime();
    } else if (value instanceof TimestampWritable) {
      return ((TimestampWritable) value).getTimestamp();
    } else if (value instanceof LongWritable) {
      return ((LongWritable) value).get();
    } else if (value instanceof IntWritable) {
      return ((IntWritable) value).get();
    } else if (value instanceof ShortWritable) {
      return ((ShortWritable) value).get();
    } else if (value instanceof ByteWritable) {
      return ((ByteWritable) value).get();
    } else if (value instanceof DoubleWritable) {
      return ((DoubleWritable) value).get();
    } else if (value instanceof FloatWritable) {
      return ((FloatWritable) value).get();
    } else if (value instanceof BooleanWritable) {
      return ((BooleanWritable) value).get();
    } else if (value instanceof BigDecimalWritable) {
      return ((BigDecimalWritable) value).get();
    } else if (value instanceof BytesWritable) {
      BytesWritable bytes = (BytesWritable) value;
      return new Binary(Arrays.copyOf(bytes.getBytes(), bytes.getLength()));
    } else if (value instanceof NullWritable) {
      return null;
    }
    throw notScalar(value);
  }

  private static IllegalArgumentException notScalar(Object value) {
    return new IllegalArgumentException(
        "A "
            + value.getClass().getSimpleName()
            + " is not a scalar value."
            + " Use a table without ARRAY, MAP or STRUCT columns.");
  }

  /** The text of a value that {@link #plain} returned. */
  public String of(Object plain) {
    if (plain instanceof BigDecimal) {
      return ((BigDecimal) plain).toPlainString();
    } else if (plain instanceof Double || plain instanceof Float) {
      return floating((Number) plain);
    } else if (plain instanceof byte[]) {
      return Base64.getEncoder().encodeToString((byte[]) plain);
    } else if (plain instanceof Instant) {
      ZonedDateTime time = ((Instant) plain).atZone(zone);
      String fraction = LocalTime.ofNanoOfDay(time.getNano()).toString();
      return SECONDS.format(time) + (time.getNano() == 0 ? "" : fraction.substring(8));
    }
    return plain.toString();
  }

  /** The fewest digits that read back the same, laid out as Python does. */
  private static String floating(Number number) {
    double value = number.doubleValue();
    if (value == 0 || !Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal shortest = shortest(number).stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
    }
    return shortest.scaleByPowerOfTen(-exponent).toPlainString()
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static BigDecimal shortest(Number number) {
    // Before JDK 19, toString reads back the same but can be too long, or not the nearest.
    BigDecimal best = new BigDecimal(number.toString()).stripTrailingZeros();
    if (best.precision() <= (number instanceof Float ? 6 : 15)
        && Math.abs(number.doubleValue()) > Float.MIN_NORMAL) {
      return best;
    }
    BigDecimal exact = new BigDecimal(number.doubleValue());
    for (int digits = best.precision(); digits > 0; digits--) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (!readsBack(rounded, number)) {
        // At a power of two, the gap above is twice the gap below.
        rounded = exact.round(new MathContext(digits, RoundingMode.UP));
        if (!readsBack(rounded, number)) {
          break;
        }
      }
      best = rounded;
    }
    return best;
  }

  private static boolean readsBack(BigDecimal decimal, Number number) {
    return number instanceof Float
        ? Float.parseFloat(decimal.toString()) == number.floatValue()
        : Double.parseDouble(decimal.toString()) == number.doubleValue();
  }
}
