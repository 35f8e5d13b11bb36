package io.mcx.client.record;

import io.mcx.client.schema.Column;
import io.mcx.client.schema.DataType;
import java.util.Arrays;
import java.util.List;

/** How a column or a part of one lies in a record, worked out once for the decoder. */
final class Shape {
  final DataType.Kind kind;
  /** One zigzag varint. */
  final boolean isInteger;
  /** A length, then bytes. */
  final boolean hasBytes;

  final int fixedBytes;
  final Shape[] parts;
  /** The encoded tag, low byte first. Two bytes hold that of the 2,047th column, and three any. */
  final int tag;

  final int tagBytes;
  final int tagMask;

  private Shape(int position, DataType type) {
    kind = type.kind();
    hasBytes = type.isText() || kind == DataType.Kind.BINARY || kind == DataType.Kind.DECIMAL;
    fixedBytes =
        kind == DataType.Kind.DOUBLE ? Double.BYTES : kind == DataType.Kind.FLOAT ? Float.BYTES : 0;
    isInteger =
        !hasBytes
            && fixedBytes == 0
            && !type.isNested()
            && kind != DataType.Kind.TIMESTAMP
            && kind != DataType.Kind.BOOLEAN;
    parts = of(type.children());
    int plain = Wire.tag(position, type);
    tagBytes = plain < 1 << 7 ? 1 : plain < 1 << 14 ? 2 : 3;
    tagMask = (1 << (8 * tagBytes)) - 1;
    tag = (int) RecordEncoder.spread(plain) | (0x808080 & (tagMask >>> 8));
  }

  static Shape[] of(List<Column> columns) {
    Shape[] shapes = new Shape[columns.size()];
    Arrays.setAll(shapes, i -> new Shape(i, columns.get(i).type()));
    return shapes;
  }
}
