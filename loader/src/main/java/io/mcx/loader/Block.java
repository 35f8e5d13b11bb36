package io.mcx.loader;

import io.mcx.client.schema.Partition;
import io.mcx.client.tunnel.UploadSession;
import io.mcx.loader.parquet.RowGroup;
import java.util.ArrayList;
import java.util.List;

/** The rows that one request sends: many small files, or a part of one large row group. */
final class Block {
  /** Tunnel advises 64 MB or more, and a table takes only 500 blocks in five minutes. */
  private static final long LARGEST_BYTES = 256 << 20;

  /** Below this, another thread costs more than it saves. */
  private static final double SMALLEST_BYTES = 1 << 20;

  /** A row group is not split to move less than this share of a block. */
  private static final double TOLERANCE = 0.05;

  final Partition partition;
  final int id;
  final List<Slice> slices = new ArrayList<>();

  private Block(Partition partition, int id) {
    this.partition = partition;
    this.id = id;
  }

  long rows() {
    return slices.stream().mapToLong(slice -> slice.to - slice.from).sum();
  }

  /** Blocks of even size that keep all threads busy. Every partition gets at least one. */
  static List<Block> plan(UploadPlan plan, List<Partition> partitions, int threads) {
    double total = partitions.stream().mapToDouble(partition -> bytes(plan.files(partition))).sum();
    double rounds = Math.max(1, Math.ceil(total / threads / LARGEST_BYTES));
    double blockBytes = Math.max(SMALLEST_BYTES, total / threads / rounds);
    List<Block> blocks = new ArrayList<>();
    for (Partition partition : partitions) {
      double bytes = bytes(plan.files(partition));
      long count = Math.max(1, Math.min(UploadSession.MAX_BLOCKS, Math.round(bytes / blockBytes)));
      blocks.addAll(split(partition, plan.files(partition), (int) count, bytes / count));
    }
    return blocks;
  }

  private static double bytes(List<InputFile> files) {
    return files.stream()
        .flatMap(file -> file.parquet.rowGroups().stream())
        .mapToDouble(RowGroup::bytes)
        .sum();
  }

  private static List<Block> split(
      Partition partition, List<InputFile> files, int count, double blockBytes) {
    List<Block> blocks = new ArrayList<>(List.of(new Block(partition, 0)));
    double room = blockBytes;
    for (InputFile file : files) {
      for (RowGroup group : file.parquet.rowGroups()) {
        double rowBytes = (double) group.bytes() / group.rows();
        for (long from = 0; from < group.rows(); ) {
          if (room < TOLERANCE * blockBytes && blocks.size() < count) {
            blocks.add(new Block(partition, blocks.size()));
            room += blockBytes;
          }
          long left = group.rows() - from;
          boolean fits = blocks.size() == count || left * rowBytes <= room + TOLERANCE * blockBytes;
          long rows = fits ? left : Math.max(1, (long) (room / rowBytes));
          blocks.get(blocks.size() - 1).slices.add(new Slice(file, group, from, from + rows));
          from += rows;
          room -= rows * rowBytes;
        }
      }
    }
    return blocks;
  }
}
