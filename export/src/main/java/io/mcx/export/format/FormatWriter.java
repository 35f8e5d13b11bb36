package io.mcx.export.format;

import io.mcx.client.record.Row;
import java.io.IOException;

/** Writes one file. Any thread may fill a batch; one thread writes the batches in order. */
public interface FormatWriter<B extends FormatWriter.Batch> {
  B newBatch();

  /** Writes the batch and empties it, so that it can be filled again. */
  void write(B batch) throws IOException;

  /** Ends the file. Returns how many cells got a quote so as not to be formulas. */
  long finish() throws IOException;

  /** Rows that are ready to be written. */
  interface Batch {
    void add(Row row);

    /** About how much memory it holds. */
    int bytes();
  }
}
