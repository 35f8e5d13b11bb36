package io.mcx.client.text;

import io.mcx.client.record.Row;

/** Writes values of one type. It is chosen once for a column, not again for each value. */
public interface ValueWriter {
  /** Writes the value at this place of the row's tape, and returns the place after it. */
  int write(Row row, int at, TextBuffer out);
}
