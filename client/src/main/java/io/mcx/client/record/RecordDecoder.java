package io.mcx.client.record;

import io.mcx.client.McxException;
import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Decodes a record stream. A row is handed out only after its checksum has been verified. */
public final class RecordDecoder {
  /** Kept free at the end, so that a number can be read before the limit is checked. */
  private static final int SLACK = 24;

  private static final int LOOKAHEAD = 4 << 10;

  private final InputStream in;
  private final Shape[] shapes;
  private final Checksum record = new Checksum();
  private final Checksum stream = new Checksum();
  private byte[] buffer = new byte[128 << 10];
  private int at;
  private int limit;
  private boolean ended;
  private long rows;

  public RecordDecoder(InputStream in, List<Column> columns) {
    this.in = in;
    shapes = Shape.of(columns);
  }

  /**
   * Fills the first columns of the row, which is valid until the next call. Returns false after the
   * stream's count and checksum.
   *
   * @throws IOException if the stream is damaged, or ends anywhere else, even between records
   */
  public boolean next(Row row) throws IOException {
    if (limit - at < LOOKAHEAD && !ended) {
      fill(1);
    }
    while (true) {
      int start = at;
      try {
        return decode(row);
      } catch (Underflow e) {
        if (ended) {
          throw new EOFException("the download ended early");
        }
        record.finish();
        at = start;
        // Doubling what is held keeps the repeated decoding of a long record linear.
        fill(Math.max(1, limit - at));
      }
    }
  }

  private boolean decode(Row row) throws IOException {
    row.reset(buffer);
    int start = at;
    for (int column = 0; column < shapes.length; column++) {
      Shape shape = shapes[column];
      // A column that is NULL is left out, so the next tag is then another's.
      if ((Wire.getInt(buffer, at) & shape.tagMask) == shape.tag) {
        at += shape.tagBytes;
        row.begin(column);
        record.add(column + 1, Integer.BYTES);
        value(shape, row);
      } else {
        row.beginNull(column);
      }
    }
    boolean isEmpty = at == start;
    long field = varint() >>> 3;
    if (field != Wire.END_OF_RECORD) {
      check(field == Wire.ROW_COUNT && isEmpty, "it has an unknown field");
      checkTotals();
      return false;
    }
    int checksum = (int) varint();
    check(checksum == record.finish(), "a record's checksum is wrong");
    stream.add(checksum, Integer.BYTES);
    rows++;
    return true;
  }

  private void checkTotals() throws IOException {
    long count = signed();
    check(varint() >>> 3 == Wire.STREAM_CHECKSUM, "it has an unknown field");
    int checksum = (int) varint();
    if (count != rows || checksum != stream.finish()) {
      throw new WrongTotal();
    }
  }

  private void value(Shape shape, Row row) throws IOException {
    if (shape.isInteger) {
      row.add(summed(signed(), Long.BYTES));
    } else if (shape.hasBytes) {
      int length = count();
      int from = at;
      at = from + length;
      row.add(Wire.range(from, length));
      record.add(buffer, from, length);
    } else if (shape.fixedBytes > 0) {
      row.add(summed(fixed(shape.fixedBytes), shape.fixedBytes));
    } else {
      composite(shape, row);
    }
  }

  private void composite(Shape shape, Row row) throws IOException {
    if (shape.kind == DataType.Kind.TIMESTAMP) {
      row.add(summed(signed(), Long.BYTES));
      int nanos = (int) signed();
      row.add(summed(nanos, Integer.BYTES));
    } else if (shape.kind == DataType.Kind.BOOLEAN) {
      row.add(summed(varint() == 0 ? 0 : 1, 1));
    } else if (shape.kind == DataType.Kind.STRUCT) {
      for (Shape field : shape.parts) {
        item(field, row);
      }
    } else if (shape.kind == DataType.Kind.ARRAY) {
      array(shape.parts[0], row);
    } else {
      int head = row.size();
      row.add(0);
      int keys = array(shape.parts[0], row);
      row.set(head, row.size());
      check(array(shape.parts[1], row) == keys, "a map's keys and values differ in number");
    }
  }

  private int array(Shape element, Row row) throws IOException {
    int count = count();
    row.add(count);
    for (int i = 0; i < count; i++) {
      item(element, row);
    }
    return count;
  }

  private void item(Shape type, Row row) throws IOException {
    long isNull = buffer[at];
    advance(1);
    check(isNull >>> 1 == 0, "an item's flag is wrong");
    row.add(isNull);
    if (isNull == 0) {
      value(type, row);
    }
  }

  /** A number of bytes or items, which must have at least as many bytes after it. */
  private int count() throws IOException {
    long count = buffer[at];
    if (count >= 0) {
      at++;
    } else {
      count = varint();
      check(count >>> 31 == 0, "a length is impossible");
    }
    if (count > limit - at) {
      throw new Underflow();
    }
    return (int) count;
  }

  private long summed(long value, int bytes) {
    record.add(value, bytes);
    return value;
  }

  private long signed() throws IOException {
    long zigzag = varint();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  private long fixed(int bytes) {
    long value = Wire.getLong(buffer, at);
    advance(bytes);
    return value;
  }

  private long varint() throws IOException {
    long word = Wire.getLong(buffer, at);

    long stops = ~word & 0x8080808080808080L;
    long x = word & (stops ^ (stops - 1));
    x = (x & 0x007F007F007F007FL) | (x & 0x7F007F007F007F00L) >>> 1;
    x = (x & 0x00003FFF00003FFFL) | (x & 0x3FFF00003FFF0000L) >>> 2;
    x = (x & 0x000000000FFFFFFFL) | (x & 0x0FFFFFFF00000000L) >>> 4;
    if (stops == 0) {
      return x | lastTwoBytes() << 56;
    }
    advance((Long.numberOfTrailingZeros(stops) + 1) >>> 3);
    return x;
  }

  private long lastTwoBytes() throws IOException {
    advance(9);
    int ninth = buffer[at - 1];
    if (ninth >= 0) {
      return ninth;
    }
    advance(1);
    check(buffer[at - 1] >= 0, "a number is too long");
    return (ninth & 0x7F) | buffer[at - 1] << 7;
  }

  private void advance(int bytes) {
    at += bytes;
    if (at > limit) {
      throw new Underflow();
    }
  }

  private void fill(int wanted) throws IOException {
    int held = limit - at;
    if (held >= Wire.MAX_RECORD_BYTES) {
      throw McxException.refused("Cannot read the download: " + Wire.tooLarge());
    }
    byte[] target =
        held + wanted + SLACK > buffer.length ? new byte[held + wanted + SLACK] : buffer;
    System.arraycopy(buffer, at, target, 0, held);
    buffer = target;
    at = 0;
    limit = held;
    while (limit < held + wanted && !ended) {
      int read = in.read(buffer, limit, buffer.length - SLACK - limit);
      ended = read < 0;
      limit += Math.max(0, read);
    }
  }

  private static void check(boolean holds, String otherwise) throws IOException {
    if (!holds) {
      throw new IOException("the download is damaged: " + otherwise);
    }
  }

  /** Each record was whole, but together they are not the stream that was sent. */
  public static final class WrongTotal extends IOException {
    private static final long serialVersionUID = 1;

    WrongTotal() {
      super("its row count or final checksum is wrong");
    }
  }

  /** The record goes on past the bytes that are held. */
  @SuppressWarnings("serial")
  private static final class Underflow extends RuntimeException {
    Underflow() {
      super(null, null, false, false);
    }
  }
}
