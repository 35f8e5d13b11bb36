package io.mcx.loader.parquet;

import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;

/** Where the column chunks of a row group are. */
public final class RowGroup {
  /** A column holds its dictionary and one page, which writers keep near 1 MB each. */
  private static final long USUAL_COLUMN_MEMORY = 3 << 20;

  private static final long MAX_ROWS = 1L << 40;

  private final long firstRow;
  private final long rows;
  private final long[] starts;
  private final long[] valueCounts;
  private final CompressionCodec[] codecs;
  private long bytes;
  private long memory;

  RowGroup(
      org.apache.parquet.format.RowGroup group, List<Leaf> leaves, long firstRow, long dataEnd) {
    this.firstRow = firstRow;
    rows = group.getNum_rows();
    Unreadable.check(
        rows > 0 && rows < MAX_ROWS && group.getColumnsSize() == leaves.size(),
        "a row group does not fit the schema");
    starts = new long[leaves.size()];
    valueCounts = new long[starts.length];
    codecs = new CompressionCodec[starts.length];
    for (int i = 0; i < starts.length; i++) {
      ColumnChunk chunk = group.getColumns().get(i);
      if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
        throw new Unreadable("it only describes other files. Give those files instead.");
      }
      Unreadable.check(chunk.isSetMeta_data(), "a column has no description");
      add(i, chunk.getMeta_data(), leaves.get(i), dataEnd);
    }
  }

  private void add(int index, ColumnMetaData column, Leaf leaf, long dataEnd) {
    long dictionary = column.getDictionary_page_offset();
    // Some writers put 0 for a dictionary that is absent, or that comes first among the pages.
    starts[index] =
        dictionary > 0
            ? Math.min(dictionary, column.getData_page_offset())
            : column.getData_page_offset();
    valueCounts[index] = column.getNum_values();
    codecs[index] = column.getCodec();
    Unreadable.check(starts[index] > 0 && starts[index] < dataEnd, "a column starts outside it");
    Unreadable.check(
        column.getType() == leaf.physical(), "a column's type differs from the schema's");
    Unreadable.check(
        leaf.maxRepetition() == 0 ? valueCounts[index] == rows : valueCounts[index] >= rows,
        "a column's count of values does not fit its row group's rows");
    if (column.getCodec() == CompressionCodec.LZO) {
      throw new Unreadable(
          "LZO compression is not supported. Write the file with snappy, zstd, gzip, brotli or LZ4.");
    }
    long size = Math.min(MAX_ROWS, Math.max(1, column.getTotal_uncompressed_size()));
    bytes += size + Math.min(MAX_ROWS, valueCounts[index]);
    memory += Math.min(size, USUAL_COLUMN_MEMORY);
  }

  /** The number of rows before it in its file. */
  public long firstRow() {
    return firstRow;
  }

  public long rows() {
    return rows;
  }

  /** A measure of the work that it is: its uncompressed size, and a byte for each value. */
  public long bytes() {
    return bytes;
  }

  /** About how much heap it takes to read. */
  public long memory() {
    return memory;
  }

  public List<CompressionCodec> codecs() {
    return Arrays.asList(codecs);
  }

  long start(int leaf) {
    return starts[leaf];
  }

  long valueCount(int leaf) {
    return valueCounts[leaf];
  }
}
