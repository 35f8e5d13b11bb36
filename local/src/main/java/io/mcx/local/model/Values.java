package io.mcx.local.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.data.AbstractChar;
import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Char;
import com.aliyun.odps.data.SimpleStruct;
import com.aliyun.odps.data.Struct;
import com.aliyun.odps.data.Varchar;
import com.aliyun.odps.type.AbstractCharTypeInfo;
import com.aliyun.odps.type.ArrayTypeInfo;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.MapTypeInfo;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * Stored values: those of the SDK's record reader. A STRING is its bytes, a DATE a LocalDate, a
 * DATETIME a Date.
 */
public final class Values {
  public static final int MAX_FIELD_BYTES = 8 << 20;
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long DAY_MILLIS = 86_400_000;

  private Values() {}

  /** Changes one scalar that is not NULL. */
  public interface ScalarChange {
    Object apply(Object value, TypeInfo from, TypeInfo to);
  }

  /** A copy of the value with each scalar in it changed. The two types have one shape. */
  @Nullable
  public static Object map(
      @Nullable Object value, TypeInfo from, TypeInfo to, ScalarChange change) {
    if (value == null) {
      return null;
    }
    List<TypeInfo> was = Types.parts(from);
    if (was.isEmpty()) {
      return change.apply(value, from, to);
    }
    List<TypeInfo> becomes = Types.parts(to);
    if (value instanceof Map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      ((Map<?, ?>) value)
          .forEach(
              (key, item) ->
                  entries.put(
                      map(key, was.get(0), becomes.get(0), change),
                      map(item, was.get(1), becomes.get(1), change)));
      return entries;
    }
    List<Object> items = new ArrayList<>();
    boolean isStruct = value instanceof Struct;
    for (Object item : isStruct ? ((Struct) value).getFieldValues() : (List<?>) value) {
      int part = isStruct ? items.size() : 0;
      items.add(map(item, was.get(part), becomes.get(part), change));
    }
    return isStruct ? new SimpleStruct((StructTypeInfo) to, items) : items;
  }

  /** Refuses a value that MaxCompute cannot hold. */
  public static void check(@Nullable Object value, TypeInfo type) {
    if (value instanceof List) {
      for (Object item : (List<?>) value) {
        check(item, ((ArrayTypeInfo) type).getElementTypeInfo());
      }
    } else if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        check(entry.getKey(), ((MapTypeInfo) type).getKeyTypeInfo());
        check(entry.getValue(), ((MapTypeInfo) type).getValueTypeInfo());
      }
    } else if (value instanceof Struct) {
      for (int i = 0; i < ((Struct) value).getFieldCount(); i++) {
        check(((Struct) value).getFieldValue(i), Types.parts(type).get(i));
      }
    } else if (value != null && !fits(value, type)) {
      throw Refusal.atRunTime("A value is outside the limits of " + Types.name(type) + ".");
    }
  }

  private static boolean fits(Object value, TypeInfo type) {
    switch (type.getOdpsType()) {
      case BIGINT:
        return (Long) value != Long.MIN_VALUE;
      case STRING:
      case BINARY:
        return bytes(value).length <= MAX_FIELD_BYTES;
      case VARCHAR:
      case CHAR:
        String text = ((AbstractChar) value).getValue();
        return text.codePointCount(0, text.length()) <= ((AbstractCharTypeInfo) type).getLength();
      case DECIMAL:
        return fits((BigDecimal) value, (DecimalTypeInfo) type);
      case DATE:
        return ((LocalDate) value).toEpochDay() >= FIRST_DAY
            && ((LocalDate) value).toEpochDay() <= LAST_DAY;
      case DATETIME:
      case TIMESTAMP:
        // A day's margin, since the years 1 to 9999 are those of some zone.
        long day = Math.floorDiv(((Date) value).toInstant().getEpochSecond(), DAY_MILLIS / 1000);
        return day >= FIRST_DAY - 1 && day <= LAST_DAY + 1;
      default:
        return true;
    }
  }

  private static boolean fits(BigDecimal value, DecimalTypeInfo type) {
    return value.signum() == 0
        || (value.precision() - value.scale() <= type.getPrecision() - type.getScale()
            && (value.scale() <= type.getScale()
                || value.stripTrailingZeros().scale() <= type.getScale()));
  }

  /** The bytes of a STRING, VARCHAR, CHAR or BINARY. */
  public static byte[] bytes(Object value) {
    return value instanceof byte[]
        ? (byte[]) value
        : value instanceof Binary
            ? ((Binary) value).data()
            : ((AbstractChar) value).getValue().getBytes(UTF_8);
  }

  /** The STRING, VARCHAR, CHAR or BINARY with these bytes. */
  public static Object ofBytes(byte[] bytes, TypeInfo type) {
    switch (type.getOdpsType()) {
      case VARCHAR:
        return new Varchar(new String(bytes, UTF_8));
      case CHAR:
        return new Char(new String(bytes, UTF_8));
      case BINARY:
        return new Binary(bytes);
      default:
        return bytes;
    }
  }

  /** The integer of the given type. */
  public static Object ofLong(long value, TypeInfo type) {
    Number narrow;
    switch (type.getOdpsType()) {
      case TINYINT:
        narrow = (byte) value;
        break;
      case SMALLINT:
        narrow = (short) value;
        break;
      case INT:
        narrow = (int) value;
        break;
      default:
        return value;
    }
    if (narrow.longValue() != value) {
      throw Refusal.atRunTime(value + " does not fit " + Types.name(type) + ".");
    }
    return narrow;
  }

  /** As functions take it: a STRING is a String, and a DATE a java.sql.Date at midnight GMT. */
  @Nullable
  public static Object toJava(@Nullable Object value, TypeInfo type) {
    return map(
        value,
        type,
        type,
        (scalar, from, to) ->
            scalar instanceof byte[]
                ? new String((byte[]) scalar, UTF_8)
                : scalar instanceof LocalDate
                    ? new java.sql.Date(((LocalDate) scalar).toEpochDay() * DAY_MILLIS)
                    : scalar);
  }

  @Nullable
  public static Object fromJava(@Nullable Object value, TypeInfo type) {
    return map(
        value,
        type,
        type,
        (scalar, from, to) ->
            scalar instanceof String
                ? ofBytes(((String) scalar).getBytes(UTF_8), to)
                : scalar instanceof java.sql.Date
                    ? LocalDate.ofEpochDay(
                        Math.floorDiv(((java.sql.Date) scalar).getTime(), DAY_MILLIS))
                    : scalar);
  }
}
