package io.mcx.local.store;

import java.time.Instant;
import java.util.List;

/** A partition, or all of an unpartitioned table. Immutable. Times are in seconds. */
public final class Part {
  public final List<String> values;
  public final List<Block> blocks;
  public final long created;
  public final long modified;

  public Part(List<String> values, List<Block> blocks) {
    this(values, blocks, Instant.now().getEpochSecond());
  }

  Part(List<String> values, List<Block> blocks, long created) {
    this.values = List.copyOf(values);
    this.blocks = List.copyOf(blocks);
    this.created = created;
    this.modified = Instant.now().getEpochSecond();
  }

  public long rows() {
    return blocks.stream().mapToLong(block -> block.rows).sum();
  }

  /** Zero without rows, as on the service. */
  public long bytes() {
    return blocks.stream().mapToLong(block -> block.rows == 0 ? 0 : block.bytes).sum();
  }
}
