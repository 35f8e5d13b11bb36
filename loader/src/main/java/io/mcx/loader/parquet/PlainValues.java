package io.mcx.loader.parquet;

import io.mcx.client.record.Wire;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.Type;

/** The PLAIN encoding, in which dictionaries are stored too. */
final class PlainValues implements Values {
  private static final String SHORT_PAGE = "a page has fewer values than it declares";

  private final Leaf leaf;
  private final byte[] bytes;
  private final int end;
  private int at;
  private int booleans;

  PlainValues(Leaf leaf, byte[] bytes, int from, int end) {
    this.leaf = leaf;
    this.bytes = bytes;
    this.at = from;
    this.end = end;
  }

  /** BYTE_STREAM_SPLIT stores the first byte of every value, then the second, and so on. */
  static PlainValues ofStreams(Leaf leaf, byte[] bytes, int from, int end) {
    int width = leaf.width();
    Unreadable.check(width > 0 && (end - from) % width == 0, "a page's streams differ in length");
    int count = (end - from) / width;
    byte[] plain = new byte[end - from];
    for (int stream = 0; stream < width && count > 0; stream++) {
      for (int i = 0; i < count; i++) {
        plain[i * width + stream] = bytes[from + stream * count + i];
      }
    }
    return new PlainValues(leaf, plain, 0, plain.length);
  }

  @Override
  public void read(long[] out, int count) {
    int width = leaf.width();
    Unreadable.check((long) count * width <= end - at, SHORT_PAGE);
    if (leaf.physical() == Type.BOOLEAN) {
      readBooleans(out, count);
    } else if (width == 0) {
      readByteArrays(out, count);
    } else if (leaf.hasBytes()) {
      for (int i = 0; i < count; i++) {
        out[i] = Wire.range(at + i * width, width);
      }
    } else if (width == Long.BYTES) {
      ByteBuffer.wrap(bytes, at, end - at)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(out, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = Wire.getInt(bytes, at + i * Integer.BYTES);
      }
    }
    at += count * width;
  }

  private void readBooleans(long[] out, int count) {
    Unreadable.check((long) booleans + count <= 8L * (end - at), SHORT_PAGE);
    for (int i = 0; i < count; i++, booleans++) {
      out[i] = (bytes[at + (booleans >>> 3)] >> (booleans & 7)) & 1;
    }
  }

  private void readByteArrays(long[] out, int count) {
    int next = at;
    for (int i = 0; i < count; i++) {
      int length = Wire.getInt(bytes, next);
      next += Integer.BYTES;
      Unreadable.check(length >= 0 && length <= end - next, "a value is longer than its page");
      out[i] = Wire.range(next, length);
      next += length;
    }
    at = next;
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }
}
