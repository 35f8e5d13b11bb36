package io.mcx.loader.convert;

import io.mcx.client.record.RecordEncoder;

/** Writes one Parquet value as a value of a column's type, exactly or not at all. */
interface Conversion {
  /**
   * Takes the value as {@link ColumnCursor#value} gives it.
   *
   * @throws UnfitValue if the column cannot hold it
   */
  void write(long raw, byte[] bytes, RecordEncoder out);
}
