package io.mcx.client.record;

import java.util.Arrays;

/**
 * One decoded record, as a tape of numbers that is reused for the next.
 *
 * <p>A boolean, integer, DATE or DATETIME is one entry, and so are the bits of a FLOAT or DOUBLE. A
 * TIMESTAMP is seconds, then nanoseconds. Text, binary and DECIMAL are one {@link Wire#range} of
 * {@link #bytes}. An array is its count, then items; an item is a flag (1 for NULL), then the value
 * if there is one. A struct is one item for each field. A map is the place of its array of values,
 * its array of keys, then that array of values.
 */
public final class Row {
  /** What {@link #start} gives for a NULL column. */
  public static final int NULL = -1;

  private static final long ADDED = Long.MIN_VALUE;

  private final int[] starts;
  private long[] tape = new long[256];
  private int size;
  private byte[] received = {};
  private byte[] added = new byte[256];
  private int addedSize;

  public Row(int columns) {
    starts = new int[columns];
  }

  /** Where the value of a column starts on the tape. */
  public int start(int column) {
    return starts[column];
  }

  public long get(int at) {
    return tape[at];
  }

  /** The array that a range on the tape refers to. */
  public byte[] bytes(long range) {
    return range < 0 ? added : received;
  }

  /** Makes the entries that are added next the value of this column. */
  public void begin(int column) {
    starts[column] = size;
  }

  void beginNull(int column) {
    starts[column] = NULL;
  }

  public int size() {
    return size;
  }

  public void add(long entry) {
    if (size == tape.length) {
      tape = Arrays.copyOf(tape, 2 * size);
    }
    tape[size++] = entry;
  }

  public void set(int at, long entry) {
    tape[at] = entry;
  }

  /** Adds text that was not in the record, such as a partition value. */
  public void addText(byte[] utf8) {
    if (addedSize + utf8.length > added.length) {
      added = Arrays.copyOf(added, 2 * (addedSize + utf8.length));
    }
    System.arraycopy(utf8, 0, added, addedSize, utf8.length);
    add(ADDED | Wire.range(addedSize, utf8.length));
    addedSize += utf8.length;
  }

  void reset(byte[] source) {
    size = 0;
    addedSize = 0;
    received = source;
  }
}
