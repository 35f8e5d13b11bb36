package io.mcx.loader.parquet;

/**
 * Decodes the values of one page into longs: an integer, the bits of a float or double, or a {@link
 * Wire#range} of {@link #bytes}.
 */
interface Values {
  void read(long[] out, int count);

  /** Holds the values of the last {@link #read}. */
  byte[] bytes();

  /** The most values to read at once, where they take much more room decoded than stored. */
  default int batchLimit() {
    return Integer.MAX_VALUE;
  }
}
