package io.mcx.loader.parquet;

import io.mcx.client.record.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.annotation.Nullable;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;

/**
 * The three delta encodings. parquet-column decodes their numbers; their bytes stay in the page.
 */
final class DeltaValues implements Values {
  private static final int MAX_BLOCK_VALUES = 1 << 16;
  private static final int BATCH_BYTES = 8 << 20;

  private final Leaf leaf;
  private final byte[] page;
  private final int end;
  private final DeltaBinaryPackingValuesReader numbers;
  @Nullable private final DeltaBinaryPackingValuesReader prefixes;
  private int at;

  // DELTA_BYTE_ARRAY builds each value from the start of the one before.
  private byte[] built = {};
  private long previous;

  DeltaValues(
      Leaf leaf,
      Encoding encoding,
      byte[] page,
      int from,
      int end,
      int count,
      @Nullable Values before)
      throws IOException {
    Unreadable.check(
        leaf.hasBytes()
            ? encoding != Encoding.DELTA_BINARY_PACKED
            : encoding == Encoding.DELTA_BINARY_PACKED,
        "a page's encoding does not suit its type");
    this.leaf = leaf;
    this.page = page;
    this.at = from;
    this.end = end;
    prefixes = encoding == Encoding.DELTA_BYTE_ARRAY ? nextNumbers(count) : null;
    numbers = nextNumbers(count);
    if (before instanceof DeltaValues) {
      // parquet-mr before 1.8 let a page's first value continue the last page's (PARQUET-246).
      built = ((DeltaValues) before).built;
      previous = ((DeltaValues) before).previous;
    }
  }

  private DeltaBinaryPackingValuesReader nextNumbers(int pageValues) throws IOException {
    // The library allocates whatever this header claims. The zeros after it end any number.
    InputStream header =
        new ByteArrayInputStream(Arrays.copyOf(Arrays.copyOfRange(page, at, at + 15), 18));
    int blockValues = headerNumber(header, MAX_BLOCK_VALUES);
    int miniBlocks = headerNumber(header, blockValues);
    Unreadable.check(miniBlocks > 0, "a delta page has no blocks");
    Unreadable.checkSize(
        "a page", (long) Long.BYTES * headerNumber(header, pageValues), PageReader.PAGE_HEAP_SHARE);
    ByteBufferInputStream in =
        ByteBufferInputStream.wrap(ByteBuffer.wrap(page, at, end - at).slice());
    DeltaBinaryPackingValuesReader reader = new DeltaBinaryPackingValuesReader();
    reader.initFromPage(pageValues, in);
    at += (int) in.position();
    return reader;
  }

  private static int headerNumber(InputStream header, int limit) throws IOException {
    int number = BytesUtils.readUnsignedVarInt(header);
    Unreadable.check(number >= 0 && number <= limit, "a delta page's header is impossible");
    return number;
  }

  @Override
  public void read(long[] out, int count) {
    int size = Wire.length(previous);
    if (prefixes != null) {
      System.arraycopy(built, Wire.offset(previous), built, 0, size);
      previous = Wire.range(0, size);
    }
    for (int i = 0; i < count; i++) {
      if (!leaf.hasBytes()) {
        out[i] = leaf.width() == Long.BYTES ? numbers.readLong() : numbers.readInteger();
        continue;
      }
      int length = numbers.readInteger();
      Unreadable.check(length >= 0 && length <= end - at, "a value is longer than its page");
      out[i] = prefixes == null ? Wire.range(at, length) : build(prefixes.readInteger(), length);
      Unreadable.check(
          leaf.width() == 0 || Wire.length(out[i]) == leaf.width(), "a value has the wrong length");
      at += length;
    }
  }

  private long build(int prefix, int suffix) {
    Unreadable.check(
        prefix >= 0 && prefix <= Wire.length(previous), "a value repeats more than came before it");
    int start = Wire.offset(previous) + Wire.length(previous);
    if (start + prefix + suffix > built.length) {
      built = Arrays.copyOf(built, 2 * (start + prefix + suffix));
    }
    System.arraycopy(built, Wire.offset(previous), built, start, prefix);
    System.arraycopy(page, at, built, start + prefix, suffix);
    previous = Wire.range(start, prefix + suffix);
    return previous;
  }

  @Override
  public byte[] bytes() {
    return prefixes == null ? page : built;
  }

  @Override
  public int batchLimit() {
    return prefixes == null ? Integer.MAX_VALUE : Math.max(1, BATCH_BYTES / (end + 1));
  }
}
