package io.mcx.client.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.client.record.Wire;
import java.math.BigDecimal;
import java.util.Arrays;

/** A growing array of UTF-8 bytes. */
public final class TextBuffer {
  private static final long[] POWERS_OF_TEN = new long[19];
  private static final int SLACK = 8;

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
    }
  }

  private byte[] bytes;
  private int size;

  public TextBuffer(int capacity) {
    bytes = new byte[capacity];
  }

  /** Ten to a power from 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** The number of digits of a value that is not negative. */
  static int digitCount(long value) {
    int guess = ((64 - Long.numberOfLeadingZeros(value | 1)) * 1233) >>> 12;
    return (value | 1) >= POWERS_OF_TEN[guess] ? guess + 1 : guess;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public TextBuffer clear() {
    size = 0;
    return this;
  }

  /** Adds an ASCII character. */
  public void put(char c) {
    reserve(1);
    bytes[size++] = (byte) c;
  }

  public void put(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    put(utf8, 0, utf8.length);
  }

  public void put(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  public void putLong(long value) {
    putDecimal(value, 0);
  }

  /** Adds {@code unscaled / 10^scale} in plain notation, with all its decimal places. */
  public void putDecimal(long unscaled, int scale) {
    if (unscaled == Long.MIN_VALUE || scale >= POWERS_OF_TEN.length) {
      put(BigDecimal.valueOf(unscaled, scale).toPlainString());
      return;
    }
    if (unscaled < 0) {
      put('-');
    }
    long magnitude = Math.abs(unscaled);
    putDigits(magnitude, Math.max(digitCount(magnitude), scale + 1));
    if (scale > 0) {
      int point = size++ - scale;
      for (int i = size - 1; i > point; i--) {
        bytes[i] = bytes[i - 1];
      }
      bytes[point] = '.';
    }
  }

  /** Adds a value below {@code 10^count} as exactly {@code count} digits. */
  public void putDigits(long value, int count) {
    int rest = count;
    long low = value;
    if (count > 8) {
      long high = value / 100_000_000;
      low -= high * 100_000_000;
      rest = 8;
      putDigits(high, count - 8);
    }
    reserve(rest);
    Wire.putLong(bytes, size, eightDigits(low) >>> (8 * (8 - rest)));
    size += rest;
  }

  /** The ASCII digits of a value below 10^8, first digit in the low byte, by three divisions. */
  static long eightDigits(long value) {
    long high = (value * 109_951_163) >>> 40;
    long fours = high | (value - high * 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long twos = hundreds | (fours - hundreds * 100) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (twos - tens * 10) << 8 | 0x3030303030303030L;
  }

  /** Adds eight bytes, the low one first. */
  void putWord(long word) {
    reserve(Long.BYTES);
    Wire.putLong(bytes, size, word);
    size += Long.BYTES;
  }

  private void reserve(int more) {
    if (more + SLACK > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more + SLACK), size + size / 2));
    }
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
