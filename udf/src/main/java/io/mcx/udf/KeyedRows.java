package io.mcx.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import javax.annotation.Nullable;

/**
 * A cached table, found by its first column.
 *
 * <p>Rows are packed into byte arrays and sorted by hash, so a lookup reads one entry of a small
 * directory and then the row itself. The arrays are many and small: each can grow and be sorted
 * without doubling the table's memory. A row is its length, its key and its other cells; a cell is
 * its length plus one (zero for NULL) and its UTF-8 text. An integer key is eight bytes instead.
 */
final class KeyedRows {
  static final Long DEFAULT_COLUMN = 2L;

  private static final int SHARD_BITS = 10;
  private static final int SHARDS = 1 << SHARD_BITS;

  private final String resource;
  private final byte[][] shards = new byte[SHARDS][0];
  private int columns = Integer.MAX_VALUE;
  private boolean integerKeys;
  private int bucketBits;

  /** For each shard, where each of its buckets starts, then its length. */
  private int[] directory = {};

  // The cursor: the row found last, and the rest of its bucket.
  private byte[] shard = {};
  private int keyStart;
  private int keyEnd;
  private int next;
  private int bucketEnd;

  private KeyedRows(ResourceRows source, boolean unique) {
    resource = source.name();
    int[] used = new int[SHARDS];
    long rows = 0;
    for (Object[] row = source.next(); row != null; row = source.next()) {
      columns = row.length;
      if (row[0] != null) {
        integerKeys = row[0] instanceof Long;
        append(row, used, source);
        rows++;
      }
    }
    bucketBits = 63 - Long.numberOfLeadingZeros(rows / SHARDS | 1);
    int slots = SHARDS * ((1 << bucketBits) + 1);
    source.reserve(4L * slots);
    directory = new int[slots];
    for (int i = 0; i < SHARDS; i++) {
      source.reserve(used[i]);
      sort(i, used[i], unique);
    }
  }

  static KeyedRows unique(ResourceRows source) {
    return new KeyedRows(source, true);
  }

  static KeyedRows repeating(ResourceRows source) {
    return new KeyedRows(source, false);
  }

  /** Checks a column number as SQL gave it. An empty table has any column. */
  int columnIndex(@Nullable Long number) {
    if (number == null || number < 1 || number > columns) {
      throw new IllegalArgumentException(
          "The table resource '"
              + resource
              + "' has no column "
              + number
              + ". Give a number from 1"
              + (columns == Integer.MAX_VALUE ? "." : " to " + columns + "."));
    }
    return number.intValue() - 1;
  }

  boolean find(long key) {
    if (!integerKeys) {
      return find(Long.toString(key));
    }
    enterBucket(hash(key));
    while (nextRow()) {
      if (Packed.readLong(shard, keyStart) == key) {
        return true;
      }
    }
    return false;
  }

  boolean find(String key) {
    if (integerKeys) {
      return isInteger(key) && find(Long.parseLong(key));
    }
    byte[] bytes = key.getBytes(UTF_8);
    enterBucket(hash(bytes, 0, bytes.length));
    return findInBucket(bytes, 0, bytes.length);
  }

  /** Moves to the next row with the same key. */
  boolean findNext() {
    return findInBucket(shard, keyStart, keyEnd);
  }

  /** A cell of the row found last. */
  @Nullable
  String column(int index) {
    if (index == 0) {
      return key();
    }
    int at = keyEnd;
    while (true) {
      int size = Packed.readSize(shard, at);
      at += Packed.sizeBytes(size);
      if (--index == 0) {
        return size == 0 ? null : new String(shard, at, size - 1, UTF_8);
      }
      at += Math.max(0, size - 1);
    }
  }

  private String key() {
    return integerKeys
        ? Long.toString(Packed.readLong(shard, keyStart))
        : new String(shard, keyStart, keyEnd - keyStart, UTF_8);
  }

  /** Keys match as text, so '007' is not 7. */
  private static boolean isInteger(String text) {
    try {
      return Long.toString(Long.parseLong(text)).equals(text);
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private boolean findInBucket(byte[] key, int from, int to) {
    while (nextRow()) {
      if (keyEnd - keyStart == to - from && Packed.same(shard, keyStart, key, from, to - from)) {
        return true;
      }
    }
    return false;
  }

  private void enterBucket(long hash) {
    int index = shardOf(hash);
    int slot = (int) (hash >>> (64 - SHARD_BITS - bucketBits)) + index;
    enter(shards[index], directory[slot], directory[slot + 1]);
  }

  private void enter(byte[] bytes, int from, int to) {
    shard = bytes;
    next = from;
    bucketEnd = to;
  }

  private boolean nextRow() {
    if (next == bucketEnd) {
      return false;
    }
    int length = Packed.readSize(shard, next);
    keyStart = next + Packed.sizeBytes(length);
    next = keyStart + length;
    int keyLength = Long.BYTES;
    if (!integerKeys) {
      int size = Packed.readSize(shard, keyStart);
      keyStart += Packed.sizeBytes(size);
      keyLength = size - 1;
    }
    keyEnd = keyStart + keyLength;
    return true;
  }

  private void append(Object[] row, int[] used, ResourceRows source) {
    byte[][] cells = new byte[row.length][];
    int firstCell = integerKeys ? 1 : 0;
    int length = integerKeys ? Long.BYTES : 0;
    for (int i = firstCell; i < row.length; i++) {
      cells[i] = row[i] == null ? null : source.text().of(row[i]).getBytes(UTF_8);
      length += Packed.cellBytes(cells[i]);
    }
    int index = shardOf(integerKeys ? hash((Long) row[0]) : hash(cells[0], 0, cells[0].length));
    long needed = (long) used[index] + Packed.sizeBytes(length) + length;
    if (needed > shards[index].length) {
      long capacity = needed + needed / 8;
      if (capacity >= Integer.MAX_VALUE) {
        throw source.tooLarge();
      }
      source.reserve(capacity);
      shards[index] = Arrays.copyOf(shards[index], (int) capacity);
    }
    byte[] bytes = shards[index];
    int at = Packed.writeSize(bytes, used[index], length);
    if (integerKeys) {
      at = Packed.writeLong(bytes, at, (Long) row[0]);
    }
    for (int i = firstCell; i < row.length; i++) {
      at = Packed.writeCell(bytes, at, cells[i]);
    }
    used[index] = at;
  }

  /** A counting sort of one shard by bucket, which keeps the table's order within a key. */
  private void sort(int index, int length, boolean unique) {
    int buckets = 1 << bucketBits;
    int[] starts = new int[buckets + 1];
    byte[] unsorted = shards[index];
    enter(unsorted, 0, length);
    for (int start = 0; nextRow(); start = next) {
      starts[bucketOfRow() + 1] += next - start;
    }
    Arrays.setAll(starts, i -> i == 0 ? 0 : starts[i - 1] + starts[i]);
    int firstSlot = index * starts.length;
    System.arraycopy(starts, 0, directory, firstSlot, starts.length);

    byte[] sorted = new byte[length];
    for (int start = 0, end; start < length; start = end) {
      enter(unsorted, start, length);
      nextRow();
      end = next;
      int bucket = bucketOfRow();
      if (unique) {
        refuseDuplicate(sorted, directory[firstSlot + bucket], starts[bucket]);
      }
      System.arraycopy(unsorted, start, sorted, starts[bucket], end - start);
      starts[bucket] += end - start;
    }
    shards[index] = sorted;
  }

  private void refuseDuplicate(byte[] sorted, int from, int to) {
    byte[] unsorted = shard;
    int start = keyStart;
    int end = keyEnd;
    enter(sorted, from, to);
    if (findInBucket(unsorted, start, end)) {
      throw new IllegalArgumentException(
          "The table resource '"
              + resource
              + "' has the duplicate key '"
              + key()
              + "'."
              + " Make its first column unique, or use table_matches.");
    }
  }

  private int bucketOfRow() {
    long hash =
        integerKeys ? hash(Packed.readLong(shard, keyStart)) : hash(shard, keyStart, keyEnd);
    return (int) (hash >>> (64 - SHARD_BITS - bucketBits)) & ((1 << bucketBits) - 1);
  }

  private static int shardOf(long hash) {
    return (int) (hash >>> (64 - SHARD_BITS));
  }

  private static long hash(long key) {
    return (key ^ key >>> 32) * 0x9E3779B97F4A7C15L;
  }

  private static long hash(byte[] bytes, int from, int to) {
    long hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 257 + bytes[i];
    }
    return hash(hash);
  }
}
