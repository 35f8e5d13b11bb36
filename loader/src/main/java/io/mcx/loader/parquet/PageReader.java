package io.mcx.loader.parquet;

import io.mcx.client.record.Wire;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import javax.annotation.Nullable;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/** Walks the pages of one column chunk, holding only its dictionary and the current page. */
final class PageReader {
  static final int PAGE_HEAP_SHARE = 4;

  private static final int SLACK = 16;
  private static final int FIRST_HEADER_GUESS = 256;
  private static final int MAX_HEADER_BYTES = 16 << 20;

  private final Leaf leaf;
  private final FileWindow file;
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private long position;
  private long dataEnd;
  private long valuesLeft;

  private PageHeader header = new PageHeader();
  private int count;
  private byte[] page = {};
  private int at;
  private int end;
  private byte[] dictionaryBytes = {};
  @Nullable private long[] dictionary;

  PageReader(Leaf leaf, FileWindow file) {
    this.leaf = leaf;
    this.file = file;
  }

  void open(ParquetFile parquet, RowGroup group) {
    codec = group.codecs().get(leaf.index());
    position = group.start(leaf.index());
    valuesLeft = group.valueCount(leaf.index());
    // Not the chunk's own size, which old writers understate.
    dataEnd = parquet.dataEnd();
    dictionary = null;
  }

  /** Moves to the next data page that has values, without loading it. */
  boolean next() throws IOException {
    while (valuesLeft > 0) {
      readHeader();
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        readDictionary();
      } else if (header.getType() != PageType.INDEX_PAGE) {
        count =
            isVersion2()
                ? header.getData_page_header_v2().getNum_values()
                : header.getData_page_header().getNum_values();
        Unreadable.check(
            count >= 0 && count <= valuesLeft, "a column has more values than it declares");
        valuesLeft -= count;
        if (count > 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** The number of values in the page, NULLs and empty lists included. */
  int count() {
    return count;
  }

  /** Decompresses the page. Its repetition levels, definition levels and values follow in turn. */
  void load() throws IOException {
    page = decompress(page);
    at = 0;
    end = header.getUncompressed_page_size();
  }

  RunDecoder repetitionLevels() {
    return isVersion2()
        ? runs(
            header.getData_page_header_v2().getRepetition_levels_byte_length(),
            leaf.maxRepetition())
        : version1Levels(
            header.getData_page_header().getRepetition_level_encoding(), leaf.maxRepetition());
  }

  RunDecoder definitionLevels() {
    return isVersion2()
        ? runs(
            header.getData_page_header_v2().getDefinition_levels_byte_length(),
            leaf.maxDefinition())
        : version1Levels(
            header.getData_page_header().getDefinition_level_encoding(), leaf.maxDefinition());
  }

  Values values(@Nullable Values before) throws IOException {
    Encoding encoding =
        isVersion2()
            ? header.getData_page_header_v2().getEncoding()
            : header.getData_page_header().getEncoding();
    // A page of only NULLs may have no bytes for its values, whatever its encoding.
    switch (at == end ? Encoding.PLAIN : encoding) {
      case PLAIN:
        return new PlainValues(leaf, page, at, end);
      case PLAIN_DICTIONARY:
      case RLE_DICTIONARY:
        RunDecoder ids = new RunDecoder(page, at + 1, end, page[at]);
        return new DictionaryValues(
            ids, dictionary == null ? new long[0] : dictionary, dictionaryBytes);
      case RLE:
        Unreadable.check(
            leaf.physical() == Type.BOOLEAN, "a page's encoding does not suit its type");
        return DictionaryValues.ofBooleans(version1Levels(Encoding.RLE, 1));
      case BYTE_STREAM_SPLIT:
        return PlainValues.ofStreams(leaf, page, at, end);
      case DELTA_BINARY_PACKED:
      case DELTA_LENGTH_BYTE_ARRAY:
      case DELTA_BYTE_ARRAY:
        return new DeltaValues(leaf, encoding, page, at, end, count, before);
      default:
        throw Unreadable.damaged("values cannot have the encoding " + encoding);
    }
  }

  private boolean isVersion2() {
    return header.getType() == PageType.DATA_PAGE_V2;
  }

  private RunDecoder version1Levels(Encoding encoding, int max) {
    if (max == 0) {
      return runs(0, 0);
    } else if (encoding == Encoding.BIT_PACKED) {
      return legacyLevels(bitWidth(max));
    }
    at += Integer.BYTES;
    return runs(Wire.getInt(page, at - Integer.BYTES), max);
  }

  private RunDecoder runs(int length, int max) {
    Unreadable.check(length >= 0 && length <= end - at, "a page's levels are longer than the page");
    at += length;
    return new RunDecoder(page, at - length, at, bitWidth(max));
  }

  /** The deprecated BIT_PACKED levels, high bit first, rewritten as one packed run. */
  private RunDecoder legacyLevels(int width) {
    long bits = (long) count * width;
    Unreadable.check(bits <= 8L * (end - at), "a page's levels are longer than the page");
    byte[] longestRun = {-1, -1, -1, -1, 0x0F};
    int length = (int) ((bits + 7) / 8);
    byte[] run = Arrays.copyOf(longestRun, longestRun.length + length + SLACK);
    for (long from = 0; from < bits; from++) {
      long to = from - from % width + (width - 1 - from % width);
      int bit = (page[at + (int) (from / 8)] >> (7 - from % 8)) & 1;
      run[longestRun.length + (int) (to / 8)] |= (byte) (bit << (to % 8));
    }
    at += length;
    return new RunDecoder(run, 0, longestRun.length + length, width);
  }

  private static int bitWidth(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max);
  }

  private void readHeader() throws IOException {
    long limit = Math.min(MAX_HEADER_BYTES, dataEnd - position);
    // A header has no stated length, and its statistics can be long.
    for (long guess = FIRST_HEADER_GUESS; ; guess *= 16) {
      int length = (int) Math.min(guess, limit);
      int offset = file.load(position, length);
      header = new PageHeader();
      int used = Thrift.read(header, file.bytes(), offset, length);
      if (used >= 0) {
        int size = header.getCompressed_page_size();
        position += (long) used + size;
        Unreadable.check(
            size >= 0 && position <= dataEnd, "a page claims more bytes than the file has");
        return;
      }
      Unreadable.check(
          length < limit,
          "a page's header cannot be read, or names an encoding newer than Parquet 2.9");
    }
  }

  private void readDictionary() throws IOException {
    int entries = header.getDictionary_page_header().getNum_values();
    int size = header.getUncompressed_page_size();
    Unreadable.check(
        entries >= 0 && entries <= Math.max(2, size),
        "a dictionary claims more values than it has");
    Unreadable.checkSize("a dictionary", (long) Long.BYTES * entries, PAGE_HEAP_SHARE);
    // Numbers are copied out, so only ranges need a buffer that outlives the page's.
    byte[] bytes = decompress(leaf.hasBytes() ? dictionaryBytes : page);
    if (leaf.hasBytes()) {
      dictionaryBytes = bytes;
    } else {
      page = bytes;
    }
    dictionary = new long[entries];
    new PlainValues(leaf, bytes, 0, size).read(dictionary, entries);
  }

  private byte[] decompress(byte[] reusable) throws IOException {
    int stored = Unreadable.checkSize("a page", header.getCompressed_page_size(), PAGE_HEAP_SHARE);
    int size = Unreadable.checkSize("a page", header.getUncompressed_page_size(), PAGE_HEAP_SHARE);
    int from = file.load(position - stored, stored);
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(file.bytes(), from, stored);
      Unreadable.check((int) crc.getValue() == header.getCrc(), "a page's checksum is wrong");
    }
    byte[] out = reusable.length >= size + SLACK ? reusable : new byte[size + size / 16 + SLACK];
    int levels = 0;
    boolean compressed = true;
    if (isVersion2()) {
      DataPageHeaderV2 version2 = header.getData_page_header_v2();
      levels =
          version2.getRepetition_levels_byte_length() + version2.getDefinition_levels_byte_length();
      Unreadable.check(
          levels >= 0 && levels <= Math.min(stored, size),
          "a page's levels are longer than the page");
      System.arraycopy(file.bytes(), from, out, 0, levels);
      compressed = !version2.isSetIs_compressed() || version2.isIs_compressed();
    }
    Codecs.decompress(
        compressed ? codec : CompressionCodec.UNCOMPRESSED,
        file.bytes(),
        from + levels,
        stored - levels,
        out,
        levels,
        size - levels);
    return out;
  }
}
