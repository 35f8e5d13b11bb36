package io.mcx.loader;

import io.mcx.loader.parquet.RowGroup;

/** Some consecutive rows of one row group. */
final class Slice {
  final InputFile file;
  final RowGroup group;
  final long from;
  final long to;

  Slice(InputFile file, RowGroup group, long from, long to) {
    this.file = file;
    this.group = group;
    this.from = from;
    this.to = to;
  }
}
