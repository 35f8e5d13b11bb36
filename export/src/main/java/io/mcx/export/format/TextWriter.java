package io.mcx.export.format;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Supplier;

/** Writes a format that is one line after another. */
final class TextWriter implements FormatWriter<Lines> {
  private final Supplier<Lines> batches;
  private final OutputStream out;
  private long guardedCells;

  TextWriter(Supplier<Lines> batches, OutputStream out) throws IOException {
    this.batches = batches;
    this.out = out;
    Lines header = batches.get();
    header.addHeader();
    write(header);
  }

  @Override
  public Lines newBatch() {
    return batches.get();
  }

  @Override
  public void write(Lines batch) throws IOException {
    out.write(batch.out.bytes(), 0, batch.out.size());
    guardedCells += batch.guardedCells;
    batch.guardedCells = 0;
    batch.out.clear();
  }

  @Override
  public long finish() {
    return guardedCells;
  }
}
