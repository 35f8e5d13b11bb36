package io.mcx.client.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mcx.client.record.Wire;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A growing array of UTF-8 bytes. */
public final class TextBuffer {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(19).toArray();
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  /** Room for the longest number, and for writing eight bytes at a time. */
  private static final int SLACK = 48;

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
    return guess + (int) ((POWERS_OF_TEN[guess] - 1 - (value | 1)) >>> 63);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public TextBuffer clear() {
    return truncate(0);
  }

  public TextBuffer truncate(int length) {
    size = length;
    return this;
  }

  /** Adds an ASCII character. */
  public void put(char c) {
    room(0)[size++] = (byte) c;
  }

  public void put(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    put(utf8, 0, utf8.length);
  }

  public void put(byte[] source, int offset, int length) {
    System.arraycopy(source, offset, room(length), size, length);
    size += length;
  }

  /**
   * Adds bytes up to the first control character, {@code one} or {@code other}, and returns where
   * it stopped.
   */
  public int putPlain(byte[] source, int from, int end, char one, char other) {
    byte[] target = room(end - from);
    int shift = size - from;
    int at = from;
    long hits = 0;
    // Eight bytes at a time: subtraction borrows into the high bit of the first byte that matches.
    for (int last = Math.min(end - 1, source.length - Long.BYTES);
        hits == 0 && at <= last;
        at += Long.numberOfTrailingZeros(hits) >>> 3) {
      long word = Wire.getLong(source, at);
      Wire.putLong(target, at + shift, word);
      hits =
          ((word - ONES * ' ') | ((word ^ ONES * one) - ONES) | ((word ^ ONES * other) - ONES))
              & ~word
              & HIGH_BITS;
    }
    for (;
        at < end && (source[at] & 0xFF) >= ' ' && source[at] != one && source[at] != other;
        at++) {
      target[at + shift] = source[at];
    }
    at = Math.min(at, end);
    size = at + shift;
    return at;
  }

  public void putLong(long value) {
    if (value < 0) {
      putDecimal(value, 0);
    } else {
      size = digits(room(0), size, value, digitCount(value));
    }
  }

  /** Adds {@code unscaled / 10^scale} in plain notation, with all its decimal places. */
  public void putDecimal(long unscaled, int scale) {
    if (unscaled == Long.MIN_VALUE || scale >= POWERS_OF_TEN.length) {
      put(BigDecimal.valueOf(unscaled, scale).toPlainString());
      return;
    }
    byte[] target = room(0);
    int at = size;
    target[at] = '-';
    long magnitude = Math.abs(unscaled);
    long whole = magnitude / POWERS_OF_TEN[scale];
    at = digits(target, at + (int) (unscaled >>> 63), whole, digitCount(whole));
    target[at] = '.';
    size =
        scale == 0 ? at : digits(target, at + 1, magnitude - whole * POWERS_OF_TEN[scale], scale);
  }

  /** Adds a value below {@code 10^count} as exactly {@code count} digits. */
  public void putDigits(long value, int count) {
    size = digits(room(0), size, value, count);
  }

  private static int digits(byte[] target, int at, long value, int count) {
    if (count <= 8) {
      Wire.putLong(target, at, eightDigits(value) >>> (64 - 8 * count));
    } else {
      long high = value / 100_000_000;
      Wire.putLong(
          target, digits(target, at, high, count - 8), eightDigits(value - high * 100_000_000));
    }
    return at + count;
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

  /** Adds up to eight bytes, the low one first. */
  void putWord(long word, int count) {
    int at = size;
    Wire.putLong(room(0), at, word);
    size = at + count;
  }

  private byte[] room(int more) {
    if (more + SLACK > bytes.length - size) {
      grow(more);
    }
    return bytes;
  }

  private void grow(int more) {
    bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more + SLACK), size + size / 2));
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
