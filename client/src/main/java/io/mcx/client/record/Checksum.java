package io.mcx.client.record;

import java.util.zip.CRC32C;

/** A CRC32C that gathers its input, since one call for each value would cost more than the sum. */
final class Checksum {
  private static final int CAPACITY = 8 << 10;
  private static final int LONG_INPUT = 512;

  private final CRC32C crc = new CRC32C();
  private final byte[] pending = new byte[CAPACITY + LONG_INPUT];
  private int size;

  /** Adds the low bytes of a value, least significant first. */
  void add(long value, int bytes) {
    int at = size;
    Wire.putLong(pending, at, value);
    size = at + bytes;
    if (size > CAPACITY) {
      drain();
    }
  }

  void add(byte[] bytes, int offset, int length) {
    if (length >= LONG_INPUT) {
      drain();
      crc.update(bytes, offset, length);
      return;
    }
    System.arraycopy(bytes, offset, pending, size, length);
    size += length;
    if (size > CAPACITY) {
      drain();
    }
  }

  /** The sum of what was added, after which it starts again. */
  int finish() {
    drain();
    int value = (int) crc.getValue();
    crc.reset();
    return value;
  }

  private void drain() {
    crc.update(pending, 0, size);
    size = 0;
  }
}
