package io.mcx.udf;

import java.nio.ByteBuffer;
import javax.annotation.Nullable;

/** The byte layout of {@link KeyedRows}. A size is one byte, or a marker and four bytes. */
final class Packed {
  private static final int LONG_SIZE_MARKER = 0xFF;

  private Packed() {}

  static int sizeBytes(int size) {
    return size < LONG_SIZE_MARKER ? 1 : 5;
  }

  static int readSize(byte[] bytes, int at) {
    int size = bytes[at] & 0xFF;
    return size < LONG_SIZE_MARKER ? size : ByteBuffer.wrap(bytes).getInt(at + 1);
  }

  static int writeSize(byte[] bytes, int at, int size) {
    bytes[at] = (byte) Math.min(size, LONG_SIZE_MARKER);
    if (size >= LONG_SIZE_MARKER) {
      ByteBuffer.wrap(bytes).putInt(at + 1, size);
    }
    return at + sizeBytes(size);
  }

  static long readLong(byte[] bytes, int at) {
    return ByteBuffer.wrap(bytes).getLong(at);
  }

  static int writeLong(byte[] bytes, int at, long value) {
    ByteBuffer.wrap(bytes).putLong(at, value);
    return at + Long.BYTES;
  }

  static int cellBytes(@Nullable byte[] cell) {
    return cell == null ? 1 : sizeBytes(cell.length + 1) + cell.length;
  }

  static int writeCell(byte[] bytes, int at, @Nullable byte[] cell) {
    if (cell == null) {
      return writeSize(bytes, at, 0);
    }
    int start = writeSize(bytes, at, cell.length + 1);
    System.arraycopy(cell, 0, bytes, start, cell.length);
    return start + cell.length;
  }

  /** Compares from the end, where keys with a common prefix differ. */
  static boolean same(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
    for (int i = length - 1; i >= 0; i--) {
      if (left[leftStart + i] != right[rightStart + i]) {
        return false;
      }
    }
    return true;
  }
}
