package io.mcx.loader.parquet;

import java.util.Locale;
import java.util.UUID;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** A primitive column of a file, and what its values mean. */
public final class Leaf {
  /** What the logical or the legacy converted type says, where it suits the physical type. */
  public enum Meaning {
    BOOLEAN,
    INTEGER,
    FLOAT16,
    FLOAT,
    DOUBLE,
    DECIMAL,
    TEXT,
    UUID,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    INT96,
    NULL
  }

  private static final int MAX_DECIMAL_DIGITS = 1000;

  private final int index;
  private final String path;
  private final Type physical;
  private final int width;
  private final int maxDefinition;
  private final int maxRepetition;
  private final Meaning meaning;
  private int precision;
  private int scale;
  private boolean signed = true;
  private boolean utc = true;

  Leaf(SchemaElement element, int index, String path, int maxDefinition, int maxRepetition) {
    this.index = index;
    this.path = path;
    this.physical = element.getType();
    this.width = widthOf(element);
    this.maxDefinition = maxDefinition;
    this.maxRepetition = maxRepetition;
    this.precision = 8 * width;
    LogicalType logical = element.getLogicalType();
    if (logical != null && logical.getSetField() != null) {
      meaning = logical(logical);
    } else if (element.isSetConverted_type()) {
      meaning = converted(element);
    } else {
      // Float16 is newer than parquet-format 2.9, and the only such type that is two bytes wide.
      meaning = logical != null && width == 2 ? Meaning.FLOAT16 : plain();
    }
  }

  private static int widthOf(SchemaElement element) {
    switch (element.getType()) {
      case INT32:
      case FLOAT:
        return 4;
      case INT64:
      case DOUBLE:
        return 8;
      case INT96:
        return 12;
      case FIXED_LEN_BYTE_ARRAY:
        Unreadable.check(element.getType_length() > 0, "a fixed-length column has no length");
        return element.getType_length();
      default:
        return 0;
    }
  }

  private Meaning logical(LogicalType type) {
    switch (type.getSetField()) {
      case STRING:
      case ENUM:
      case JSON:
        return suiting(hasBytes(), Meaning.TEXT);
      case UUID:
        return suiting(width == 16, Meaning.UUID);
      case DECIMAL:
        return decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
      case DATE:
        return suiting(physical == Type.INT32, Meaning.DATE);
      case TIME:
        return timed(Meaning.TIME, digits(type.getTIME().getUnit()));
      case TIMESTAMP:
        utc = type.getTIMESTAMP().isIsAdjustedToUTC();
        return timed(Meaning.TIMESTAMP, digits(type.getTIMESTAMP().getUnit()));
      case INTEGER:
        return integer(type.getINTEGER().getBitWidth(), type.getINTEGER().isIsSigned());
      case UNKNOWN:
        return Meaning.NULL;
      default:
        return plain();
    }
  }

  private Meaning converted(SchemaElement element) {
    String name = element.getConverted_type().name();
    switch (element.getConverted_type()) {
      case UTF8:
      case ENUM:
      case JSON:
        return suiting(hasBytes(), Meaning.TEXT);
      case DECIMAL:
        return decimal(element.getPrecision(), element.getScale());
      case DATE:
        return suiting(physical == Type.INT32, Meaning.DATE);
      case TIME_MILLIS:
      case TIME_MICROS:
      case TIMESTAMP_MILLIS:
      case TIMESTAMP_MICROS:
        return timed(
            name.startsWith("TIME_") ? Meaning.TIME : Meaning.TIMESTAMP,
            name.endsWith("MILLIS") ? 3 : 6);
      default:
        return name.matches("U?INT_\\d+")
            ? integer(
                Integer.parseInt(name.substring(name.indexOf('_') + 1)), name.startsWith("INT"))
            : plain();
    }
  }

  private Meaning plain() {
    if (isInteger()) {
      return Meaning.INTEGER;
    }
    return hasBytes() && physical != Type.INT96 ? Meaning.BINARY : Meaning.valueOf(physical.name());
  }

  private Meaning integer(int bits, boolean isSigned) {
    precision = bits;
    signed = isSigned;
    return suiting(
        isInteger() && Integer.bitCount(bits) == 1 && bits >= 8 && bits <= 8 * width,
        Meaning.INTEGER);
  }

  private Meaning decimal(int digits, int places) {
    precision = Math.max(digits, places);
    scale = places;
    return suiting(
        (isInteger() || hasBytes()) && digits > 0 && places >= 0 && precision <= MAX_DECIMAL_DIGITS,
        Meaning.DECIMAL);
  }

  private Meaning timed(Meaning kind, int fractionDigits) {
    scale = fractionDigits;
    return physical == Type.INT96
        ? Meaning.INT96
        : suiting(isInteger() && fractionDigits > 0, kind);
  }

  private static int digits(TimeUnit unit) {
    return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : unit.isSetNANOS() ? 9 : 0;
  }

  private Meaning suiting(boolean suits, Meaning annotated) {
    Unreadable.check(
        suits, "column " + path + " cannot be " + annotated + " stored as " + physical);
    return annotated;
  }

  private boolean isInteger() {
    return physical == Type.INT32 || physical == Type.INT64;
  }

  /** Whether a value is a range of bytes, and not a number. */
  public boolean hasBytes() {
    return physical == Type.BYTE_ARRAY
        || physical == Type.FIXED_LEN_BYTE_ARRAY
        || physical == Type.INT96;
  }

  public int index() {
    return index;
  }

  String path() {
    return path;
  }

  Type physical() {
    return physical;
  }

  /** The bytes of a stored value; zero where they vary, and for booleans. */
  public int width() {
    return width;
  }

  int maxDefinition() {
    return maxDefinition;
  }

  public int maxRepetition() {
    return maxRepetition;
  }

  public Meaning meaning() {
    return meaning;
  }

  /** The digits of a decimal, or the bits of an integer. */
  public int precision() {
    return precision;
  }

  /** The fraction digits of a decimal, a time or a timestamp. */
  public int scale() {
    return scale;
  }

  public boolean isSigned() {
    return signed;
  }

  /** False for a timestamp that is a wall-clock time in no zone. */
  public boolean isUtc() {
    return utc;
  }

  /** As users know it from Arrow and Spark. */
  @Override
  public String toString() {
    String unit = scale == 3 ? "ms" : scale == 6 ? "us" : "ns";
    switch (meaning) {
      case INTEGER:
        return (signed ? "int" : "uint") + precision;
      case DECIMAL:
        return "decimal(" + precision + "," + scale + ")";
      case TEXT:
        return "string";
      case TIME:
        return "time[" + unit + "]";
      case TIMESTAMP:
        return "timestamp[" + unit + (utc ? ",UTC]" : "]");
      default:
        return meaning.name().toLowerCase(Locale.ROOT);
    }
  }
}
