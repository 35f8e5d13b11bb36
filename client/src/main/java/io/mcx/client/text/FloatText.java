package io.mcx.client.text;

import java.math.BigInteger;

/**
 * The fewest digits that read back as the same float or double, laid out as Python does. The JDK's
 * {@code toString} before version 19 is several times slower, and not always shortest. The method
 * is Raffaello Giulietti's Schubfach.
 */
public final class FloatText {
  private static final long LOW_63 = Long.MAX_VALUE;
  private static final long FIFTEEN_DIGITS = 1_000_000_000_000_000L;
  private static final int LEAST_POWER = -324;

  /** The leading 126 bits of each power of ten, made on first use. */
  private static final Power[] POWERS = new Power[617];

  private FloatText() {}

  public static void write(double value, TextBuffer out) {
    long bits = Double.doubleToRawLongBits(value);
    if (!writeSignOrSpecial(value, out)) {
      return;
    }
    // Most doubles in tables are short decimals. One of up to 15 digits that reads back is
    // shortest.
    long thousandths = (long) (Math.abs(value) * 1000 + 0.5);
    if (thousandths < FIFTEEN_DIGITS && thousandths / 1000.0 == Math.abs(value)) {
      layOut(thousandths, -3, out);
    } else {
      write(bits & (1L << 52) - 1, (int) (bits >>> 52) & 0x7FF, 52, 1075, out);
    }
  }

  public static void writeFloat(float value, TextBuffer out) {
    int bits = Float.floatToRawIntBits(value);
    if (writeSignOrSpecial(value, out)) {
      write(bits & (1 << 23) - 1, bits >>> 23 & 0xFF, 23, 150, out);
    }
  }

  /** Returns whether digits must follow. */
  private static boolean writeSignOrSpecial(double value, TextBuffer out) {
    if (value == 0 || !Double.isFinite(value)) {
      out.put(Double.toString(value));
      return false;
    } else if (value < 0) {
      out.put('-');
    }
    return true;
  }

  private static void write(
      long fraction, int biasedExponent, int fractionBits, int bias, TextBuffer out) {
    long significand = biasedExponent == 0 ? fraction : fraction | 1L << fractionBits;
    int twos = Math.max(biasedExponent, 1) - bias;
    boolean narrowBelow = fraction == 0 && biasedExponent > 1;
    int tens = (int) ((twos * 661_971_961_083L - (narrowBelow ? 274_743_187_321L : 0)) >> 41);
    int shift = twos + floorLog2OfPowerOfTen(-tens) + 2;

    // The value and the ends of the interval that rounds to it, times 4 / 10^tens.
    Power power = power(tens);
    long exact = power.times(significand << 2 << shift);
    long lower =
        power.times(((significand << 2) - (narrowBelow ? 1 : 2)) << shift) + (significand & 1);
    long upper = power.times(((significand << 2) + 2) << shift) - (significand & 1);

    long digits = exact >> 2;
    long shorter = digits / 10 * 10;
    if (digits >= 10 && (lower <= shorter << 2) != ((shorter + 10) << 2 <= upper)) {
      digits = lower <= shorter << 2 ? shorter : shorter + 10;
    } else if ((lower <= digits << 2) != ((digits + 1) << 2 <= upper)) {
      digits += lower <= digits << 2 ? 0 : 1;
    } else {
      long pastHalf = exact - (digits << 2) - 2;
      digits += pastHalf > 0 || (pastHalf == 0 && (digits & 1) == 1) ? 1 : 0;
    }
    layOut(digits, tens, out);
  }

  private static void layOut(long allDigits, int allTens, TextBuffer out) {
    long digits = allDigits;
    int tens = allTens;
    for (; digits % 10_000 == 0; tens += 4) {
      digits /= 10_000;
    }
    for (; digits % 10 == 0; tens++) {
      digits /= 10;
    }
    int count = TextBuffer.digitCount(digits);
    int exponent = count + tens - 1;
    if (exponent < -4 || exponent >= 16) {
      out.putDecimal(digits, count - 1);
      out.put(exponent < 0 ? "e-" : "e+");
      out.putDigits(Math.abs(exponent), Math.abs(exponent) < 100 ? 2 : 3);
    } else if (exponent < 0) {
      out.put('0');
      out.put('.');
      out.putDigits(digits, -tens);
    } else if (tens < 0) {
      out.putDecimal(digits, -tens);
    } else {
      out.putDecimal(digits * TextBuffer.powerOfTen(tens + 1), 1);
    }
  }

  private static int floorLog2OfPowerOfTen(int exponent) {
    return (int) ((exponent * 913_124_641_741L) >> 38);
  }

  private static Power power(int tens) {
    Power power = POWERS[tens - LEAST_POWER];
    if (power == null) {
      power = new Power(tens);
      POWERS[tens - LEAST_POWER] = power; // A race only makes an equal, immutable copy.
    }
    return power;
  }

  /** Ten to the power of {@code -tens}, scaled to 126 bits and rounded up. */
  private static final class Power {
    private final long high;
    private final long low;

    Power(int tens) {
      int shift = 125 - floorLog2OfPowerOfTen(-tens);
      BigInteger scaled =
          BigInteger.TEN
              .pow(Math.max(0, -tens))
              .shiftLeft(shift)
              .divide(BigInteger.TEN.pow(Math.max(0, tens)))
              .add(BigInteger.ONE);
      high = scaled.shiftRight(63).longValue();
      low = scaled.longValue() & LOW_63;
    }

    /** The product's top bits, made odd if any lower bit was set. */
    long times(long factor) {
      long middle = ((high * factor) >>> 1) + Math.multiplyHigh(low, factor);
      long top = Math.multiplyHigh(high, factor) + (middle >>> 63);
      return top | ((middle & LOW_63) + LOW_63) >>> 63;
    }
  }
}
