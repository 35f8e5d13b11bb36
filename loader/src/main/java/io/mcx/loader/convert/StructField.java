package io.mcx.loader.convert;

import io.mcx.client.record.RecordEncoder;
import io.mcx.loader.parquet.ColumnCursor;

/** A struct, in the order of the column's fields. */
final class StructField extends Field {
  private final Field[] fields;

  /** A field that the file lacks is null in {@code fields}, and is written as NULL. */
  StructField(ColumnCursor[] cursors, int definition, Field[] fields) {
    super(cursors, definition);
    this.fields = fields;
  }

  @Override
  void write(RecordEncoder out) {
    for (Field field : fields) {
      if (field == null) {
        out.item(true);
      } else {
        field.writeItem(out);
      }
    }
  }
}
