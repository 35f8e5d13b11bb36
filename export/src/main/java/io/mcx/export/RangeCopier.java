package io.mcx.export;

import static java.util.Objects.requireNonNull;

import io.mcx.client.McxException;
import io.mcx.client.UnfitValue;
import io.mcx.client.Workers;
import io.mcx.client.record.Row;
import io.mcx.client.tunnel.Compression;
import io.mcx.export.format.FormatWriter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** Downloads and formats row ranges in parallel, and writes them in order, in bounded memory. */
final class RangeCopier<B extends FormatWriter.Batch> {
  private static final int BATCH_BYTES = 256 << 10;
  /** The first range runs alone, and shows how large a row is. */
  private static final long FIRST_RANGE_ROWS = 8_192;

  private final Source source;
  private final FormatWriter<B> writer;
  private final Supplier<Masker> maskers;
  private final Compression compression;
  private final Queue<B> spare = new ConcurrentLinkedQueue<>();
  private final Deque<Range> window = new ArrayDeque<>();
  private final int rangeBytes;
  private long writtenRows;
  private long writtenBytes;

  RangeCopier(
      Source source,
      FormatWriter<B> writer,
      Supplier<Masker> maskers,
      Compression compression,
      int rangeBytes) {
    this.source = source;
    this.writer = writer;
    this.maskers = maskers;
    this.compression = compression;
    this.rangeBytes = rangeBytes;
  }

  /** Copies the source's first rows. {@code written} hears the number in each batch. */
  void copy(long total, Workers workers, int threads, LongConsumer written) throws IOException {
    long planned = 0;
    for (Source.Piece piece : source.pieces) {
      for (long start = 0; start < piece.session.rows() && planned < total; ) {
        while (window.size() > (writtenRows == 0 ? 0 : threads)) {
          drain(window.remove(), written);
        }
        long count =
            Math.min(
                rangeRows(total, threads), Math.min(piece.session.rows() - start, total - planned));
        Range range = new Range(piece, start, count, planned);
        window.add(range);
        range.work = workers.submit(range::download);
        start += count;
        planned += count;
      }
    }
    while (!window.isEmpty()) {
      drain(window.remove(), written);
    }
    if (writtenRows != total) {
      throw McxException.failed(writtenRows + " rows arrived of " + total + ". Run it again.");
    }
  }

  /** What fills most of a range's memory, and leaves work for every thread. */
  private long rangeRows(long total, int threads) {
    if (writtenRows == 0) {
      return FIRST_RANGE_ROWS;
    }
    long fitting = Long.highestOneBit(rangeBytes / (1 + writtenBytes / writtenRows) | 1);
    return Math.min(fitting, Math.max(FIRST_RANGE_ROWS, total / threads + 1));
  }

  private void drain(Range range, LongConsumer written) throws IOException {
    try {
      for (Filled<B> filled = range.batches.take();
          filled.batch != null;
          filled = range.batches.take()) {
        int bytes = filled.batch.bytes();
        // Counted first, since a part of the batch may leave before a write fails.
        written.accept(filled.rows);
        writer.write(filled.batch);
        writtenBytes += bytes;
        writtenRows += filled.rows;
        range.room.release(Math.min(bytes, rangeBytes));
        if (bytes < 2 * BATCH_BYTES) {
          spare.add(filled.batch);
        }
      }
    } catch (InterruptedException e) {
      throw McxException.interrupted();
    }
    Workers.await(requireNonNull(range.work));
  }

  private B emptyBatch() {
    return Objects.requireNonNullElseGet(spare.poll(), writer::newBatch);
  }

  /** A batch on its way to the writer. One without a batch ends its range. */
  private static final class Filled<B> {
    @Nullable final B batch;
    final long rows;

    Filled(@Nullable B batch, long rows) {
      this.batch = batch;
      this.rows = rows;
    }
  }

  private final class Range {
    private final Source.Piece piece;
    private final long start;
    private final long count;
    private final BlockingQueue<Filled<B>> batches = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(rangeBytes);
    private B batch = emptyBatch();
    private long rowNumber;
    private long rowsInBatch;
    @Nullable private Future<?> work;

    Range(Source.Piece piece, long start, long count, long rowsBefore) {
      this.piece = piece;
      this.start = start;
      this.count = count;
      rowNumber = rowsBefore;
    }

    Range download() {
      try {
        Row row = new Row(source.all().size());
        Consumer<Row> keys = source.keyFiller(piece);
        Masker masker = maskers.get();
        piece.session.read(
            start,
            count,
            source.downloaded,
            compression,
            row,
            () -> {
              rowNumber++;
              keys.accept(row);
              masker.apply(row);
              batch.add(row);
              rowsInBatch++;
              if (batch.bytes() >= BATCH_BYTES) {
                handOver();
                batch = emptyBatch();
              }
            });
        handOver();
        return this;
      } catch (UnfitValue e) {
        throw McxException.refused("Row " + rowNumber + ", " + e.getMessage());
      } finally {
        batches.add(new Filled<>(null, 0));
      }
    }

    private void handOver() {
      try {
        room.acquire(Math.min(batch.bytes(), rangeBytes));
      } catch (InterruptedException e) {
        throw McxException.interrupted();
      }
      batches.add(new Filled<>(batch, rowsInBatch));
      rowsInBatch = 0;
    }
  }
}
