package io.mcx.local.store;

import java.util.NavigableMap;

/** A file that holds one uncompressed record stream. */
public final class Block {
  /** The distance between the places where a read can start. */
  static final long MARK_BYTES = 256 << 10;

  public final String file;
  public final long rows;
  public final long bytes;
  /** The offset of some records, by their row. */
  final NavigableMap<Long, Long> marks;

  Block(String file, long rows, long bytes, NavigableMap<Long, Long> marks) {
    this.file = file;
    this.rows = rows;
    this.bytes = bytes;
    this.marks = marks;
  }
}
