package io.mcx.loader.parquet;

import io.mcx.client.record.Wire;
import java.util.Arrays;

/** Decodes levels and dictionary ids, stored as a mix of repeated and bit-packed runs. */
final class RunDecoder {
  private final byte[] bytes;
  private final int end;
  private final int bitWidth;
  private int at;
  private int left;
  private boolean packed;
  private int repeated;
  private long bit;

  /** The array must have eight bytes to spare after {@code end}. */
  RunDecoder(byte[] bytes, int from, int end, int bitWidth) {
    Unreadable.check(
        from <= end && bitWidth >= 0 && bitWidth <= 32, "a page's levels or ids are impossible");
    this.bytes = bytes;
    this.at = from;
    this.end = end;
    this.bitWidth = bitWidth;
  }

  void read(int[] out, int count) {
    for (int done = 0; done < count; ) {
      if (left == 0) {
        nextRun();
      }
      int step = Math.min(left, count - done);
      if (packed) {
        unpack(out, done, done + step);
      } else {
        Arrays.fill(out, done, done + step, repeated);
      }
      done += step;
      left -= step;
    }
  }

  /** Reads {@code count} values, through {@code scratch} where they are packed. */
  int countZeros(int count, int[] scratch) {
    int zeros = 0;
    for (int done = 0, step; done < count; done += step, left -= step) {
      if (left == 0) {
        nextRun();
      }
      step = Math.min(Math.min(left, count - done), packed ? scratch.length : count);
      if (packed) {
        unpack(scratch, 0, step);
        for (int i = 0; i < step; i++) {
          zeros += scratch[i] == 0 ? 1 : 0;
        }
      } else if (repeated == 0) {
        zeros += step;
      }
    }
    return zeros;
  }

  private void unpack(int[] out, int from, int to) {
    long position = bit;
    int width = bitWidth;
    long mask = (1L << width) - 1;
    bit += (long) (to - from) * width;
    Unreadable.check(bit <= 8L * end, "a page ends inside its levels or ids");
    for (int i = from; i < to; i++, position += width) {
      out[i] = (int) ((Wire.getLong(bytes, (int) (position >>> 3)) >>> (position & 7)) & mask);
    }
  }

  private void nextRun() {
    long header = 0;
    for (int shift = 0; shift == 0 || bytes[at - 1] < 0; shift += 7) {
      Unreadable.check(at < end && shift < 35, "a page has fewer values than it declares");
      header |= (bytes[at++] & 0x7FL) << shift;
    }
    packed = (header & 1) == 1;
    long length = header >>> 1;
    left = (int) Math.min(Integer.MAX_VALUE, packed ? 8 * length : length);
    if (packed) {
      bit = 8L * at;
      // Some writers leave out the padding of the last run.
      at = (int) Math.min(end, at + length * bitWidth);
    } else {
      repeated = (int) (Wire.getLong(bytes, at) & ((1L << bitWidth) - 1));
      at += (bitWidth + 7) / 8;
      Unreadable.check(at <= end, "a page ends inside its levels or ids");
    }
  }
}
