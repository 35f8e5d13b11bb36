package io.mcx.local.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.aliyun.odps.OdpsType;
import com.aliyun.odps.type.DecimalTypeInfo;
import com.aliyun.odps.type.TypeInfo;
import io.mcx.local.function.Casts;
import io.mcx.local.model.RecordStreams;
import io.mcx.local.model.Types;
import io.mcx.local.model.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import javax.annotation.Nullable;
import org.h2.command.Parser;
import org.h2.engine.SessionLocal;
import org.h2.util.HasSQL;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueDouble;
import org.h2.value.ValueNull;
import org.h2.value.ValueNumeric;
import org.h2.value.ValueVarbinary;
import org.h2.value.ValueVarchar;

/**
 * How values look inside H2. Text is one character for each byte, so that it sorts as in MaxCompute
 * and any bytes survive. Times are numbers. Nested values are record streams that H2 never opens.
 */
public final class H2Values {
  private static final int NANO_DIGITS = 9;

  private H2Values() {}

  public static String sqlType(TypeInfo type) {
    if (Types.isNested(type)) {
      return "VARBINARY";
    } else if (Types.isFloating(type)) {
      return "DOUBLE PRECISION";
    } else if (type instanceof DecimalTypeInfo) {
      return "NUMERIC("
          + ((DecimalTypeInfo) type).getPrecision()
          + ","
          + ((DecimalTypeInfo) type).getScale()
          + ")";
    } else if (Types.is(type, OdpsType.TIMESTAMP)) {
      return "NUMERIC(30,9)";
    } else if (Types.is(type, OdpsType.BOOLEAN, OdpsType.VOID)) {
      return "BOOLEAN";
    }
    return Types.isInteger(type) || Types.isTime(type) ? "BIGINT" : "VARCHAR";
  }

  /** The same type as {@link #sqlType}, for a table that is not made by SQL. */
  static org.h2.value.TypeInfo h2Type(TypeInfo type, SessionLocal session) {
    return new Parser(session).parseExpression("CAST(? AS " + sqlType(type) + ")").getType();
  }

  /** A literal, quoted by H2 itself. */
  public static String literal(@Nullable Object value, TypeInfo type) {
    return "CAST("
        + toH2(value, type).getSQL(HasSQL.DEFAULT_SQL_FLAGS)
        + " AS "
        + sqlType(type)
        + ")";
  }

  static Value toH2(@Nullable Object value, TypeInfo type) {
    if (value == null) {
      return ValueNull.INSTANCE;
    }
    switch (type.getOdpsType()) {
      case BOOLEAN:
        return ValueBoolean.get((Boolean) value);
      case FLOAT:
      case DOUBLE:
        return ValueDouble.get(((Number) value).doubleValue());
      case DECIMAL:
        return ValueNumeric.get((BigDecimal) value);
      case DATE:
        return ValueBigint.get(((LocalDate) value).toEpochDay());
      case DATETIME:
        return ValueBigint.get(((Date) value).toInstant().toEpochMilli());
      case TIMESTAMP:
        Instant instant = ((Timestamp) value).toInstant();
        return ValueNumeric.get(
            BigDecimal.valueOf(instant.getNano(), NANO_DIGITS)
                .add(BigDecimal.valueOf(instant.getEpochSecond())));
      case ARRAY:
      case MAP:
      case STRUCT:
        return ValueVarbinary.getNoCopy(pack(value, type));
      default:
        return value instanceof Number
            ? ValueBigint.get(((Number) value).longValue())
            : ValueVarchar.get(new String(Values.bytes(value), ISO_8859_1));
    }
  }

  @Nullable
  static Object fromH2(Value value, TypeInfo type) {
    if (value.getValueType() == Value.NULL) {
      return null;
    } else if (value instanceof ValueArray) {
      return Arrays.stream(((ValueArray) value).getList())
          .map(item -> fromH2(item, Types.parts(type).get(0)))
          .collect(toList());
    }
    switch (type.getOdpsType()) {
      case BOOLEAN:
        return value.getBoolean();
      case FLOAT:
        return (float) value.getDouble();
      case DOUBLE:
        return value.getDouble();
      case DECIMAL:
        return Casts.decimal(value.getBigDecimal(), type);
      case DATE:
        return LocalDate.ofEpochDay(value.getLong());
      case DATETIME:
        return Date.from(Instant.ofEpochMilli(value.getLong()));
      case TIMESTAMP:
        BigDecimal seconds = value.getBigDecimal();
        return Timestamp.from(
            Instant.ofEpochSecond(
                seconds.longValue(),
                seconds
                    .subtract(BigDecimal.valueOf(seconds.longValue()))
                    .movePointRight(NANO_DIGITS)
                    .longValue()));
      case ARRAY:
      case MAP:
      case STRUCT:
        return unpack(value.getBytesNoCopy(), type);
      default:
        return Types.isInteger(type)
            ? Values.ofLong(value.getLong(), type)
            : Values.ofBytes(value.getString().getBytes(ISO_8859_1), type);
    }
  }

  private static byte[] pack(Object value, TypeInfo type) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RecordStreams.Writer writer = new RecordStreams.Writer(List.of(type), bytes, null)) {
      writer.add(new Object[] {value});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Object unpack(byte[] bytes, TypeInfo type) {
    try {
      return requireNonNull(
          new RecordStreams.Reader(List.of(type), new ByteArrayInputStream(bytes)).next())[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
