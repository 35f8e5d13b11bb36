package io.mcx.loader.convert;

import io.mcx.client.record.RecordEncoder;
import io.mcx.loader.parquet.ColumnCursor;

/** Writes one column, or one part of a nested one, from the cursors of its leaves. */
abstract class Field {
  private final ColumnCursor[] cursors;
  private final ColumnCursor lead;
  private final int definition;

  Field(ColumnCursor[] cursors, int definition) {
    this.cursors = cursors;
    this.lead = cursors[0];
    this.definition = definition;
  }

  /** Writes the current value, which is not NULL, and moves past it. */
  abstract void write(RecordEncoder out);

  /** The cursor whose levels tell the shape of the value. */
  final ColumnCursor lead() {
    return lead;
  }

  final boolean isNull() {
    return lead.definition() < definition;
  }

  /** Moves past a NULL, or past an empty list that would hold this field. */
  final void skip() {
    for (ColumnCursor cursor : cursors) {
      cursor.skipNull();
    }
  }

  /** Writes the current value, NULL or not, inside an array or a struct. */
  final void writeItem(RecordEncoder out) {
    boolean isNull = isNull();
    out.item(isNull);
    if (isNull) {
      skip();
    } else {
      write(out);
    }
  }
}
