package io.mcx.cli;

import io.mcx.client.tunnel.Compression;
import javax.annotation.Nullable;
import picocli.CommandLine.Option;

/** The options that upload and export share. */
final class TransferOptions {
  @Option(
      names = "--threads",
      paramLabel = "N",
      order = 50,
      description = "By default, as many as the cores and the heap allow, up to 8.")
  @Nullable
  Integer threads;

  @Option(
      names = "--compress",
      paramLabel = "CODEC",
      order = 51,
      description = "On the wire: deflate (the default), lz4, snappy or none.")
  @Nullable
  Compression compression;

  /** Inside one machine, compression only costs time. */
  Compression compression(Mcx mcx) {
    return compression != null
        ? compression
        : mcx.local == null ? Compression.DEFLATE : Compression.NONE;
  }
}
