package io.mcx.loader.convert;

import io.mcx.client.UnfitValue;
import io.mcx.client.record.RecordEncoder;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.DataType;
import io.mcx.client.schema.DataType.Kind;
import io.mcx.client.text.FloatText;
import io.mcx.client.text.TextBuffer;
import io.mcx.loader.parquet.Leaf;
import java.math.BigDecimal;
import java.math.BigInteger;
import javax.annotation.Nullable;

/** Conversions of integers, decimals and floating-point numbers. */
final class NumberConversions {
  private static final int LONG_DIGITS = 18;

  private final Leaf leaf;
  private final DataType target;
  private final BytesTarget text;
  private final long min;
  private final long max;

  NumberConversions(Leaf leaf, DataType target, BytesTarget text) {
    this.leaf = leaf;
    this.target = target;
    this.text = text;
    this.max = largestUnscaled();
    // BIGINT excludes -2^63, which the service keeps for NULL.
    this.min = target.isInteger() && target.kind() != Kind.BIGINT ? -max - 1 : -max;
  }

  /** The bound on a value that can be written as it is; -1 if each needs {@link #putExactly}. */
  private long largestUnscaled() {
    switch (target.kind()) {
      case TINYINT:
        return Byte.MAX_VALUE;
      case SMALLINT:
        return Short.MAX_VALUE;
      case INT:
        return Integer.MAX_VALUE;
      case DECIMAL:
        int digits = target.size() - target.scale() + leaf.scale();
        return leaf.scale() > target.scale()
            ? -1
            : digits > LONG_DIGITS ? Long.MAX_VALUE : TextBuffer.powerOfTen(digits) - 1;
      case FLOAT:
      case DOUBLE:
        return -1;
      default:
        return Long.MAX_VALUE;
    }
  }

  @Nullable
  Conversion fromExact() {
    boolean whole = leaf.scale() == 0;
    if (!(target.kind() == Kind.DECIMAL
        || target.isText()
        || (whole && (target.isInteger() || isFloating())))) {
      return null;
    } else if (leaf.hasBytes()) {
      return this::putBigEndian;
    } else if (!leaf.isSigned()) {
      return this::putUnsigned;
    }
    return target.isInteger()
        ? (raw, bytes, out) -> putInteger(raw, out)
        : (raw, bytes, out) -> putUnscaled(raw, out);
  }

  @Nullable
  Conversion fromFloating() {
    if (target.kind() == Kind.DOUBLE) {
      return (raw, bytes, out) -> out.putDouble(floating(raw, bytes));
    } else if (target.kind() == Kind.FLOAT || target.isInteger() || target.isText()) {
      return (raw, bytes, out) -> putFloating(floating(raw, bytes), out);
    }
    return null;
  }

  private boolean isFloating() {
    return target.kind() == Kind.FLOAT || target.kind() == Kind.DOUBLE;
  }

  private void putInteger(long value, RecordEncoder out) {
    if (value < min || value > max) {
      throw unfit(Long.toString(value));
    }
    out.putLong(value);
  }

  private void putUnsigned(long raw, byte[] unused, RecordEncoder out) {
    if (raw >= 0 || leaf.width() == Integer.BYTES) {
      putUnscaled(raw >= 0 ? raw : Integer.toUnsignedLong((int) raw), out);
    } else {
      putExactly(new BigDecimal(Long.toUnsignedString(raw)), out);
    }
  }

  private void putBigEndian(long range, byte[] bytes, RecordEncoder out) {
    int from = Wire.offset(range);
    int end = from + Wire.length(range);
    int last = end - Long.BYTES;
    if (from == end || from + Long.BYTES > bytes.length) {
      putWide(bytes, from, end, out);
    } else if (from >= last) {
      putUnscaled(Long.reverseBytes(Wire.getLong(bytes, from)) >> (8 * (from - last)), out);
    } else {
      long value = Long.reverseBytes(Wire.getLong(bytes, last));
      int at = from;
      while (at < last && bytes[at] == value >> 63) {
        at++;
      }
      if (at == last) {
        putUnscaled(value, out);
      } else {
        putWide(bytes, from, end, out);
      }
    }
  }

  private void putWide(byte[] bytes, int from, int end, RecordEncoder out) {
    putExactly(
        new BigDecimal(
            from == end ? BigInteger.ZERO : new BigInteger(bytes, from, end - from), leaf.scale()),
        out);
  }

  private void putUnscaled(long unscaled, RecordEncoder out) {
    if (target.isInteger()) {
      putInteger(unscaled, out);
    } else if (unscaled < min || unscaled > max) {
      putExactly(BigDecimal.valueOf(unscaled, leaf.scale()), out);
    } else {
      text.scratch().putDecimal(unscaled, leaf.scale());
      text.putScratch(out);
    }
  }

  private void putExactly(BigDecimal value, RecordEncoder out) {
    try {
      if (target.isInteger()) {
        putInteger(value.longValueExact(), out);
      } else if (isFloating() && new BigDecimal(value.doubleValue()).compareTo(value) == 0) {
        putFloating(value.doubleValue(), out);
      } else if (target.isText()) {
        text.put(value.toPlainString(), out);
      } else if (target.kind() == Kind.DECIMAL
          && (value.signum() == 0
              || value.precision() - value.scale() <= target.size() - target.scale())) {
        text.put(value.setScale(Math.min(value.scale(), target.scale())).toPlainString(), out);
      } else {
        throw unfit(value.toPlainString());
      }
    } catch (ArithmeticException | NumberFormatException wouldRoundOrOverflow) {
      throw unfit(value.toPlainString());
    }
  }

  private void putFloating(double value, RecordEncoder out) {
    if (target.kind() == Kind.DOUBLE) {
      out.putDouble(value);
    } else if (target.kind() == Kind.FLOAT && ((float) value == value || Double.isNaN(value))) {
      out.putFloat((float) value);
    } else if (target.isInteger() && value == Math.rint(value) && Math.abs(value) < 0x1p63) {
      putInteger((long) value, out);
    } else if (target.isText() && leaf.meaning() == Leaf.Meaning.DOUBLE) {
      FloatText.write(value, text.scratch());
      text.putScratch(out);
    } else if (target.isText()) {
      FloatText.writeFloat((float) value, text.scratch());
      text.putScratch(out);
    } else {
      throw unfit(Double.toString(value));
    }
  }

  private double floating(long raw, byte[] bytes) {
    if (leaf.width() == Double.BYTES) {
      return Double.longBitsToDouble(raw);
    } else if (leaf.width() == Float.BYTES) {
      return Float.intBitsToFloat((int) raw);
    }
    int half = (bytes[Wire.offset(raw)] & 0xFF) | (bytes[Wire.offset(raw) + 1] << 8);
    int exponent = (half >> 10) & 0x1F;
    int fraction = half & 0x3FF;
    if (exponent == 0x1F && fraction != 0) {
      return Double.NaN;
    }
    double magnitude =
        exponent == 0x1F
            ? Double.POSITIVE_INFINITY
            : Math.scalb((double) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
    return half < 0 ? -magnitude : magnitude;
  }

  private UnfitValue unfit(String value) {
    return new UnfitValue(
        value
            + " does not fit "
            + target
            + ". Correct it, or load into a wider column: for a new"
            + " one, --type takes DECIMAL(38,0), DOUBLE or STRING.");
  }
}
