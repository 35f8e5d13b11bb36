package io.mcx.local.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Char;
import com.aliyun.odps.type.AbstractCharTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import com.google.common.base.CharMatcher;
import io.mcx.local.model.Refusal;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** CAST between stored values. A value that does not convert fails the query. */
public final class Casts {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd[ HH:mm:ss]")
          .optionalStart()
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");

  private final ZoneId zone;

  public Casts(ZoneId zone) {
    this.zone = zone;
  }

  public static boolean isPossible(TypeInfo from, TypeInfo to) {
    return Coercion.cost(from, to) < Coercion.IMPOSSIBLE
        || (Types.is(from, OdpsType.BINARY) && Types.isText(to))
        || (Types.isText(from) && Types.is(to, OdpsType.BINARY))
        || (Types.is(from, OdpsType.BOOLEAN) && Types.isNumber(to))
        || (Types.isInteger(from) && Types.is(to, OdpsType.BOOLEAN));
  }

  @Nullable
  public Object cast(@Nullable Object value, TypeInfo from, TypeInfo to) {
    return Values.map(value, from, to, this::scalar);
  }

  private Object scalar(Object value, TypeInfo from, TypeInfo to) {
    try {
      Object result = convert(value, from, to);
      Values.check(result, to);
      return result;
    } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
      throw Refusal.atRunTime(
          "Illegal type cast - '"
              + text(value, from)
              + "' is not a value of "
              + Types.name(to)
              + ".");
    }
  }

  private Object convert(Object value, TypeInfo from, TypeInfo to) {
    if (Types.isInteger(to)) {
      return Values.ofLong(number(value, from).toBigInteger().longValueExact(), to);
    } else if (Types.isFloating(to)) {
      Number number = value instanceof Number ? (Number) value : floating(value, from);
      return Types.is(to, OdpsType.FLOAT)
          ? (Object) number.floatValue()
          : (Object) number.doubleValue();
    } else if (Types.is(to, OdpsType.DECIMAL)) {
      return decimal(number(value, from), to);
    } else if (Types.is(to, OdpsType.BOOLEAN)) {
      return number(value, from).signum() != 0;
    } else if (Types.isTime(to)) {
      return time(
          Types.isText(from)
              ? LocalDateTime.parse(text(value, from), TIME).atZone(zone)
              : zoned(value),
          to);
    }
    return characters(value, from, to);
  }

  private Object characters(Object value, TypeInfo from, TypeInfo to) {
    if (to instanceof AbstractCharTypeInfo) {
      int[] kept =
          text(value, from).codePoints().limit(((AbstractCharTypeInfo) to).getLength()).toArray();
      return Values.ofBytes(new String(kept, 0, kept.length).getBytes(UTF_8), to);
    }
    return Values.ofBytes(
        Types.is(from, OdpsType.STRING, OdpsType.BINARY)
            ? Values.bytes(value)
            : text(value, from).getBytes(UTF_8),
        to);
  }

  /** Rounded half up to the type's scale. One of 1.0 keeps no trailing zeros. */
  public static BigDecimal decimal(BigDecimal value, TypeInfo type) {
    BigDecimal rounded = value.setScale(Coercion.scale(type), RoundingMode.HALF_UP);
    return Types.isLegacyDecimal(type) ? rounded.stripTrailingZeros() : rounded;
  }

  private Number floating(Object value, TypeInfo from) {
    String text = text(value, from);
    return Set.of("NaN", "Infinity", "-Infinity").contains(text)
        ? Double.valueOf(text)
        : number(value, from);
  }

  private BigDecimal number(Object value, TypeInfo from) {
    if (value instanceof Boolean) {
      return (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString());
    }
    String text = text(value, from).strip();
    if (!NUMBER.matcher(text).matches()) {
      throw new NumberFormatException();
    }
    return new BigDecimal(text);
  }

  ZonedDateTime zoned(Object time) {
    return time instanceof LocalDate
        ? ((LocalDate) time).atStartOfDay(zone)
        : ((Date) time).toInstant().atZone(zone);
  }

  static Object time(ZonedDateTime time, TypeInfo type) {
    return Types.is(type, OdpsType.DATE)
        ? time.toLocalDate()
        : Types.is(type, OdpsType.DATETIME)
            ? Date.from(time.toInstant())
            : Timestamp.from(time.toInstant());
  }

  ZoneId zone() {
    return zone;
  }

  /** The value as a STRING, or as a result shows it. */
  public String text(@Nullable Object value, TypeInfo type) {
    if (value == null) {
      return "NULL";
    } else if (Types.isNested(type)) {
      return String.valueOf(
          Values.map(value, type, type, (scalar, from, to) -> text(scalar, from)));
    } else if (value instanceof BigDecimal) {
      return ((BigDecimal) value).stripTrailingZeros().toPlainString();
    } else if (value instanceof Date) {
      return (value instanceof Timestamp ? TIME : SECONDS).format(zoned(value));
    } else if (value instanceof Char) {
      return CharMatcher.is(' ').trimTrailingFrom(((Char) value).getValue());
    }
    return Types.isText(type) || value instanceof Binary
        ? new String(Values.bytes(value), UTF_8)
        : value.toString();
  }
}
