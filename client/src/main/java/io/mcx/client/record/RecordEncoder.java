package io.mcx.client.record;

import java.util.Arrays;

/**
 * Encodes records into a buffer. A record is a {@link #column} and a value for each column that is
 * not NULL, then {@link #endRecord}. Inside a nested value, each item starts with {@link #item}.
 * Times are plain epoch values, whatever the session's date transform flag says.
 */
public final class RecordEncoder {
  /** Kept free at the end, so that a number needs one check of the space. */
  private static final int SLACK = 32;

  private static final long END_OF_RECORD = spread(Wire.END_OF_RECORD << 3) | 0x808080;

  private final Checksum record = new Checksum();
  private final Checksum stream = new Checksum();
  private byte[] buffer = new byte[1 << 12];
  private int size;
  private long rows;

  /** Takes a tag from {@link Wire#tag}. */
  public void column(int tag) {
    record.add(tag >>> 3, Integer.BYTES);
    small(tag);
  }

  public void item(boolean isNull) {
    small(isNull ? 1 : 0);
  }

  public void putBoolean(boolean value) {
    record.add(value ? 1 : 0, 1);
    varint(value ? 1 : 0);
  }

  /** Any integer; a DATE in days; a DATETIME in milliseconds. */
  public void putLong(long value) {
    record.add(value, Long.BYTES);
    varint(value << 1 ^ value >> 63);
  }

  public void putTimestamp(long seconds, int nanos) {
    putLong(seconds);
    record.add(nanos, Integer.BYTES);
    varint(nanos << 1);
  }

  public void putFloat(float value) {
    fixed(Float.floatToRawIntBits(value), Float.BYTES);
  }

  public void putDouble(double value) {
    fixed(Double.doubleToRawLongBits(value), Double.BYTES);
  }

  /** Text, binary, or a decimal in plain notation. */
  public void putBytes(byte[] bytes, int offset, int length) {
    small(length);
    if (length + SLACK > buffer.length - size) {
      grow(length);
    }
    System.arraycopy(bytes, offset, buffer, size, length);
    size += length;
    record.add(bytes, offset, length);
  }

  /** Starts an array, or a map's keys or values. Returns the mark that {@link #endArray} needs. */
  public int beginArray() {
    varint(0);
    return size - 1;
  }

  public void endArray(int mark, int count) {
    if (count < 0x80) {
      buffer[mark] = (byte) count;
      return;
    }
    // The count comes first, and needs more than the one byte that was kept for it.
    int end = size;
    varint(count);
    int width = size - end;
    long encoded = Wire.getLong(buffer, end);
    System.arraycopy(buffer, mark + 1, buffer, mark + width, end - mark - 1);
    for (int i = 0; i < width; i++) {
      buffer[mark + i] = (byte) (encoded >>> (8 * i));
    }
    size--;
  }

  public void endRecord() {
    int checksum = record.finish();
    put(END_OF_RECORD, Integer.BYTES);
    if (checksum >>> 28 != 0) {
      // With a length that is known, the next record need not wait for this sum to be finished.
      put(spread(Integer.toUnsignedLong(checksum)) | 0x80808080L, 5);
    } else {
      varint(checksum);
    }
    stream.add(checksum, Integer.BYTES);
    rows++;
  }

  public void endStream() {
    varint(Wire.ROW_COUNT << 3);
    varint(rows << 1);
    varint(Wire.STREAM_CHECKSUM << 3);
    varint(Integer.toUnsignedLong(stream.finish()));
  }

  public long rows() {
    return rows;
  }

  /** Holds the {@link #size} bytes encoded since {@link #clear}. */
  public byte[] buffer() {
    return buffer;
  }

  public int size() {
    return size;
  }

  /** Forgets the buffer's bytes, once they are sent. Call it between records. */
  public void clear() {
    size = 0;
  }

  private void fixed(long bits, int bytes) {
    record.add(bits, bytes);
    put(bits, bytes);
  }

  /** A tag, a flag or a length, which is nearly always one byte. */
  private void small(int value) {
    if (value < 0x80 && size < buffer.length) {
      buffer[size++] = (byte) value;
    } else {
      varint(value);
    }
  }

  private void varint(long value) {
    if (value >>> 56 == 0) {
      int bytes = ((64 - Long.numberOfLeadingZeros(value)) * 9 + 64) >>> 6;
      put(spread(value) | 0x0080808080808080L >>> (64 - 8 * bytes), bytes);
    } else {
      put(spread(value) | 0x8080808080808080L, 8);
      varint(value >>> 56);
    }
  }

  /** Moves each group of seven bits into a byte of its own, without a loop. */
  static long spread(long value) {
    long x = (value & 0x000000000FFFFFFFL) | (value & 0x00FFFFFFF0000000L) << 4;
    x = (x & 0x00003FFF00003FFFL) | (x & 0x0FFFC0000FFFC000L) << 2;
    return (x & 0x007F007F007F007FL) | (x & 0x3F803F803F803F80L) << 1;
  }

  private void put(long littleEndian, int bytes) {
    int at = size;
    if (at + SLACK > buffer.length) {
      grow(0);
    }
    Wire.putLong(buffer, at, littleEndian);
    size = at + bytes;
  }

  private void grow(int more) {
    long needed = (long) size + more + SLACK;
    if (needed > Wire.MAX_RECORD_BYTES) {
      throw new TooLarge();
    }
    buffer =
        Arrays.copyOf(
            buffer, (int) Math.min(Wire.MAX_RECORD_BYTES, Math.max(needed, 2L * buffer.length)));
  }

  /** A record is larger than the heap allows. Whoever catches it knows the row. */
  public static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLarge() {
      super(Wire.tooLarge());
    }
  }
}
