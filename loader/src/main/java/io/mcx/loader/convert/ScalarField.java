package io.mcx.loader.convert;

import io.mcx.client.UnfitValue;
import io.mcx.client.record.RecordEncoder;
import io.mcx.loader.parquet.ColumnCursor;

/** A value that is not nested. */
final class ScalarField extends Field {
  private final Conversion conversion;
  private final Place place;

  ScalarField(ColumnCursor[] cursors, int definition, Conversion conversion, Place place) {
    super(cursors, definition);
    this.conversion = conversion;
    this.place = place;
  }

  @Override
  void write(RecordEncoder out) {
    ColumnCursor cursor = lead();
    try {
      conversion.write(cursor.value(), cursor.bytes(), out);
    } catch (UnfitValue e) {
      place.refuse(String.valueOf(e.getMessage()));
    }
    cursor.nextValue();
  }
}
