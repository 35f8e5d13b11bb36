package io.mcx.loader.convert;

import io.mcx.client.UnfitValue;
import io.mcx.client.record.RecordEncoder;
import io.mcx.client.record.Wire;
import io.mcx.client.schema.DataType;
import io.mcx.client.text.TextBuffer;

/** Writes text or binary within the limits of a column. */
final class BytesTarget implements Conversion {
  private final DataType type;
  private final long maxBytes;
  private final long surelyFits;
  private final TextBuffer scratch = new TextBuffer(48);

  BytesTarget(DataType type, long maxBytes) {
    this.type = type;
    this.maxBytes = maxBytes;
    this.surelyFits = type.isText() && type.size() > 0 ? type.size() : maxBytes;
  }

  @Override
  public void write(long range, byte[] bytes, RecordEncoder out) {
    if (Wire.length(range) > surelyFits) {
      check(bytes, Wire.offset(range), Wire.length(range));
    }
    out.putBytes(bytes, Wire.offset(range), Wire.length(range));
  }

  /** An empty buffer, in which to build the value for {@link #putScratch}. */
  TextBuffer scratch() {
    return scratch.clear();
  }

  void putScratch(RecordEncoder out) {
    write(Wire.range(0, scratch.size()), scratch.bytes(), out);
  }

  void put(String text, RecordEncoder out) {
    scratch().put(text);
    putScratch(out);
  }

  private void check(byte[] bytes, int offset, int length) {
    if (length > maxBytes) {
      throw new UnfitValue(
          "the value has "
              + length
              + " bytes, and MaxCompute holds "
              + maxBytes
              + ". Shorten or split it.");
    }
    int characters = 0;
    for (int i = offset; i < offset + length; i++) {
      characters += (bytes[i] & 0xC0) == 0x80 ? 0 : 1;
    }
    if (characters > type.size()) {
      throw new UnfitValue(
          characters + " characters do not fit " + type + ". Load the column as STRING.");
    }
  }
}
