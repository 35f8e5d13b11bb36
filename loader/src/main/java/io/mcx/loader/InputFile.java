package io.mcx.loader;

import io.mcx.client.schema.Partition;
import io.mcx.loader.parquet.ParquetFile;

/** A file of the input, and the partition that its rows go to. */
final class InputFile {
  final ParquetFile parquet;
  final Partition partition;

  InputFile(ParquetFile parquet, Partition partition) {
    this.parquet = parquet;
    this.partition = partition;
  }
}
